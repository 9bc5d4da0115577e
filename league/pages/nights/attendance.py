"""Ticking off who is here."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.competitions.models import Night
from league.competitions.nights.attendance import change_attendance, players_here
from league.competitions.nights.drafts import draft_of, draw_draft, set_draft
from league.core.errors import QuestionError
from league.pages.common.actions import refusals_shown
from league.pages.common.forms import NumberListField, posted
from league.pages.common.lookups import find_own
from league.pages.nights.night import NIGHTS, ask_at_night, show_night
from league.pages.nights.walk_ins import WalkInForm, walk_in

_REPLACE_DRAFT = {"replace": "Throw it away, and start again", "keep": "Keep it, and open it"}


class AttendanceForm(WalkInForm):
    here = NumberListField()
    was_here = NumberListField()  # when the page was opened
    draft = forms.CharField(required=False)  # an answer from `_REPLACE_DRAFT`


@login_required
def attendance(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    if request.method == "POST":
        with refusals_shown(request):
            try:
                _save_ticks(request, night)
            except QuestionError as question:
                return ask_at_night(request, question, night, back=request.path)
            return _go_on(request, night)
        return redirect("attendance", pk)
    here = players_here(night)
    has_withdrawn = dict(night.competition.entries.values_list("player", "has_withdrawn"))
    players = night.club.players.filter(Q(is_active=True) | Q(pk__in=here)).by_full_name()
    in_season = [player for player in players if player.pk in has_withdrawn and not has_withdrawn[player.pk]]
    others = [player for player in players if player.pk not in has_withdrawn]
    context = {
        "form": AttendanceForm(auto_id=True),
        "groups": [group for group in (in_season, others) if group],
        "here": here,
        "withdrawn": [player.name_for_organisers for player in players if has_withdrawn.get(player.pk)],
    }
    return show_night(request, "nights/attendance.html", night, **context)


def _save_ticks(request: HttpRequest, night: Night) -> None:
    data = posted(request, AttendanceForm)
    # With an answer, this is the second posting of a form whose ticks have been saved.
    if data["draft"]:
        return
    if not data["namesake"]:
        ticked = set(data["here"])
        was_ticked = set(data["was_here"])
        change_attendance(request.user, night, arrived=ticked - was_ticked, gone=was_ticked - ticked)
    if data["walk_in"]:
        walk_in(request, night, data)


def _go_on(request: HttpRequest, night: Night) -> HttpResponse:
    """Do what the button asks. The ticks and any walk-in stay saved even if this is refused."""
    if "seat" in request.POST or "by_hand" in request.POST:
        with refusals_shown(request):
            return _start_draft(request, night, request.POST.get("draft", ""))
    if "save" in request.POST:
        return redirect(night)
    return redirect("attendance", night.pk)


def _start_draft(request: HttpRequest, night: Night, answer: str) -> HttpResponse:
    if draft_of(night) and answer != "replace":
        if answer == "keep":
            return redirect("draft", night.pk)
        question = QuestionError(
            "The ticks are saved. There is already a draft of the seating.", _REPLACE_DRAFT, "draft"
        )
        return ask_at_night(request, question, night, back=reverse("attendance", args=[night.pk]))
    if "seat" in request.POST:
        draw_draft(request.user, night)
    else:
        set_draft(request.user, night, [])
    return redirect("draft", night.pk)
