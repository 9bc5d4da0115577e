"""Choosing a player from the roster, or adding somebody new at the door."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from league.clubs.models import Player
from league.competitions.models import Night
from league.competitions.nights.attendance import add_walk_in
from league.core.errors import RefusedError
from league.core.saving import max_length
from league.core.words import with_single_stops
from league.pages.clubs.names import lookalike_of, what_the_public_sees
from league.pages.common.forms import NumberField
from league.pages.common.lookups import find


class WalkInForm(forms.Form):
    # The service checks the length, so that its message can quote the name.
    walk_in = forms.CharField(
        required=False,
        widget=forms.TextInput(
            {"maxlength": max_length(Player, "name"), "autocomplete": "off", "data-name-part": "name"}
        ),
    )
    namesake = forms.CharField(required=False)  # the answer, if a member has that name


class PlayerChoiceForm(WalkInForm):
    """parts/choose_player.html lays it out."""

    player = NumberField(required=False)


def walk_in(request: HttpRequest, night: Night, data: dict[str, Any]) -> Player:
    """Tick off the person whose name is typed in a `WalkInForm`."""
    player, was_here, is_new = add_walk_in(request.user, night, data["walk_in"], data["namesake"])
    if was_here:
        messages.warning(
            request,
            _("%(name)s is already ticked off. To add someone else of that name, type more of it.")
            % {"name": player.name_for_organisers},
        )
        return player
    if not is_new:
        messages.success(request, _("%(name)s is ticked off.") % {"name": player.name_for_organisers})
        return player
    added = _("%(name)s is added.") % {"name": player.name}
    messages.success(request, f"{added} {what_the_public_sees(night.club, player)}")
    if like := lookalike_of(night.club, player):
        warning = _("There was already a %(name)s. If this is the same person, merge the two later.")
        messages.warning(request, with_single_stops(warning % {"name": like}))
    return player


def chosen_player(request: HttpRequest, night: Night, data: dict[str, Any]) -> Player:
    """The player that a `PlayerChoiceForm` names: one on the roster, or a walk-in."""
    if data["walk_in"]:
        return walk_in(request, night, data)
    if data["player"] is None:
        raise RefusedError(_("Choose a player, or type a new name."))
    return find(request, night.club.players.all(), data["player"])
