"""Ticking off who is here, and adding somebody new at the door."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.clubs.models import Player
from league.clubs.services import add_players
from league.competitions.models import Night
from league.competitions.nights.attendance import change_attendance, players_here
from league.competitions.nights.drafts import draw_draft, set_draft
from league.core.errors import RefusedError
from league.core.fields import max_length
from league.pages.common.actions import refusals_shown
from league.pages.common.finding import find, find_own
from league.pages.common.forms import NumberField, NumberListField, posted
from league.pages.nights.night import NIGHTS, show_night


class WalkInForm(forms.Form):
    # The service checks the length, so that its message can quote the name.
    walk_in = forms.CharField(
        required=False,
        widget=forms.TextInput({"maxlength": max_length(Player, "name"), "autocomplete": "off"}),
    )


class AttendanceForm(WalkInForm):
    here = NumberListField()
    was_here = NumberListField()  # when the page was opened


class PlayerChoiceForm(WalkInForm):
    """parts/choose_player.html lays it out."""

    player = NumberField(required=False)


@login_required
def attendance(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    if request.method == "POST":
        with refusals_shown(request):
            return _save_attendance(request, night)
        return redirect("attendance", pk)
    here = players_here(night)
    entered = set(night.competition.entries.values_list("player", flat=True))
    players = night.club.players.filter(Q(is_active=True) | Q(pk__in=here)).order_by("name", "pk")
    in_season = [player for player in players if player.pk in entered]
    others = [player for player in players if player.pk not in entered]
    groups = [group for group in (in_season, others) if group]
    form = AttendanceForm(auto_id=True)
    return show_night(request, "nights/attendance.html", night, form=form, groups=groups, here=here)


def _save_attendance(request: HttpRequest, night: Night) -> HttpResponse:
    data = posted(request, AttendanceForm)
    ticked = set(data["here"])
    was_ticked = set(data["was_here"])
    change_attendance(request.user, night, arrived=ticked - was_ticked, gone=was_ticked - ticked)
    if data["walk_in"]:
        change_attendance(request.user, night, arrived=[_walk_in(request, night, data["walk_in"]).pk])
    if "seat" in request.POST:
        draw_draft(request.user, night)
        return redirect("draft", night.pk)
    if "by_hand" in request.POST:
        set_draft(request.user, night, [])
        return redirect("draft", night.pk)
    if "save" in request.POST:
        return redirect(night)
    return redirect("attendance", night.pk)


def _walk_in(request: HttpRequest, night: Night, name: str) -> Player:
    [player] = add_players(request.user, night.club, [name])
    if night.club.players.filter(name__iexact=player.name).count() > 1:
        messages.warning(
            request, f"There was already a {player.name}. If this is the same person, merge the two later."
        )
    return player


def chosen_player(request: HttpRequest, night: Night, data: dict[str, Any]) -> Player:
    """The player that a `PlayerChoiceForm` names: one on the roster, or a walk-in."""
    if data["walk_in"]:
        return _walk_in(request, night, data["walk_in"])
    if data["player"] is None:
        raise RefusedError("Choose a player, or type a new name.")
    return find(request, night.club.players.all(), data["player"])
