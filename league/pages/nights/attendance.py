"""Ticking off who is here."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.errors import GarbageError
from league.competitions.models import Entry, Night
from league.competitions.nights.attendance import change_attendance, players_here, players_in_the_room
from league.competitions.nights.drafts import draft_of, draw_draft, set_draft
from league.competitions.nights.tiers import open_in_the_room
from league.competitions.seating.tables import open_tables
from league.competitions.standings.tiers import tier_by_player
from league.core.errors import QuestionError
from league.pages.common.actions import refusals_shown
from league.pages.common.forms import NumberListField, posted
from league.pages.common.lookups import find_own
from league.pages.nights.night import NIGHTS, answers_context, ask_at_night, show_night
from league.pages.nights.walk_ins import WalkInForm, walk_in


class AttendanceForm(WalkInForm):
    here = NumberListField()
    was_here = NumberListField()  # when the page was opened
    draft = forms.CharField(required=False)  # "replace" or "keep", if there is a draft already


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
    here = players_in_the_room(night)
    tiers = [each.competition for each in open_in_the_room(night)]
    withdrawn = set(
        Entry.objects.filter(competition__in=tiers, has_withdrawn=True).values_list("player", flat=True)
    )
    players = list(night.club.players.filter(Q(is_active=True) | Q(pk__in=here)).by_full_name())
    tier_of = tier_by_player(tiers)
    groups = [
        (
            tier,
            [player for player in players if tier_of.get(player.pk) == tier and player.pk not in withdrawn],
        )
        for tier in [*tiers, None]
    ]
    context = {
        "form": AttendanceForm(auto_id=True),
        "groups": [(tier, members) for tier, members in groups if members],
        "here": here,
        **answers_context(night),
        "withdrawn": [player.name_for_organisers for player in players if player.pk in withdrawn],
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
        answers = {"replace": _("Throw it away, and start again"), "keep": _("Keep it, and open it")}
        question = QuestionError(
            _("The ticks are saved. There is already a draft of the seating."), answers, "draft"
        )
        return ask_at_night(request, question, night, back=reverse("attendance", args=[night.pk]))
    if "seat" not in request.POST:
        set_draft(request.user, night, [])
    elif night.competition.is_tier:
        return _draw_for_each_tier(request, night)
    else:
        draw_draft(request.user, night)
    return redirect("draft", night.pk)


def _draw_for_each_tier(request: HttpRequest, night: Night) -> HttpResponse:
    """Draw this tier's next game, and that of any other which is free and is not ahead of it."""
    games = night.sittings.count()
    drawn = []
    for each in open_in_the_room(night):
        is_free = not open_tables(each).exists() and each.sittings.count() <= games and not draft_of(each)
        if each != night and not (is_free and players_here(each)):
            continue
        try:
            draw_draft(request.user, each)
            drawn.append(each)
        except GarbageError as refusal:
            not_seated = _("%(competition)s was not seated.") % {"competition": each.competition}
            messages.warning(request, f"{not_seated} {refusal}")
    return redirect("draft", drawn[0].pk) if drawn else redirect("attendance", night.pk)
