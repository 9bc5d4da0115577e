"""Starting a friendly, online or with real cards, and giving out its seats."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.rules import PRESETS, Rules
from league.arena import practices
from league.bots.models import Version
from league.clubs import rate_limits
from league.core.errors import RefusedError
from league.keys.authentication import require_grant
from league.keys.games import play_path
from league.keys.grants import GameGrant, PadGrant
from league.online import friendlies, friendly_pad
from league.online.loading import info_of
from league.online.models import FriendlySheet
from league.pages.common.actions import form_page, refusals_shown
from league.pages.common.forms import NumberField, posted
from league.pages.common.links import shared_link
from league.pages.online.forms import FriendlyForm, PadForm


class OwnBotForm(forms.Form):
    contest = NumberField(required=False)


def _rules_of(data: dict[str, Any]) -> Rules:
    return Rules.preset(data["preset"]).with_options(data["options"])


@rate_limits.limited(rate_limits.FRIENDLIES, "POST")
def new_friendly(request: HttpRequest) -> HttpResponse:
    """The one-tap buttons on other pages post this form too."""
    friendlies.require_friendlies()

    def start(data: dict[str, Any]) -> str:
        [own_key, *other_keys] = friendlies.start_friendly(data["preset"], _rules_of(data), data["seats"])
        assert own_key
        if any(other_keys):
            return reverse(
                "friendly_links", args=[require_grant(request, own_key, GameGrant).viewer.game.starter_key]
            )
        if "hints" in request.POST:
            return reverse("play", query={"hints": "on"}, fragment=own_key)
        return play_path(own_key)

    return form_page(
        request,
        partial(FriendlyForm, label_suffix=""),
        start,
        initial={"preset": "classic", "seat_2": "greedy"},
        template="online/new_friendly.html",
        title=_("Play a friendly"),
        button=pgettext("button", "Deal"),
    )


@require_safe
@never_cache
def links(request: HttpRequest, key: str) -> HttpResponse:
    grant = require_grant(request, key, GameGrant)
    if not grant.is_starter:
        raise PermissionDenied(_("Only whoever started this friendly can see all its links."))
    game = friendlies.latest_rematch(grant.viewer.game)
    info = info_of(game)
    people = [(chair, info.names[chair], own) for chair, own in enumerate(info.keys) if own]
    [(own_chair, own_name, own_key), *others] = people
    sides = game.rules.sides(len(info.names))
    context = {
        "own_name": own_name,
        "own_path": reverse("play", query={"links": game.starter_key}, fragment=own_key),
        "has_pairs": game.rules.teams,
        "others": [
            shared_link(request, name, play_path(seat_key))
            | {"is_partner": chair % sides == own_chair % sides}
            for chair, name, seat_key in others
        ],
    }
    return render(request, "online/links.html", context)


@rate_limits.limited(rate_limits.FRIENDLIES, "POST")
def new_pad(request: HttpRequest, key: str = "") -> HttpResponse:
    """With the key to an earlier pad, the form starts with that game's names and rules."""
    friendlies.require_friendlies()
    initial = {"preset": "classic"}
    if key:
        try:
            initial = _as_initial(_friendly_sheet(request, key))
        except PermissionDenied:
            if request.method == "GET":
                messages.info(request, _("The earlier game was not found, so type the names again."))
    return form_page(
        request,
        partial(PadForm, label_suffix=""),
        lambda data: friendly_pad.open_pad(data["preset"], _rules_of(data), data["seats"]),
        initial=initial,
        template="online/new_pad.html",
        title=_("Keep score with real cards"),
        button=_("Open the score pad"),
    )


def _friendly_sheet(request: HttpRequest, key: str) -> FriendlySheet:
    game = require_grant(request, key, PadGrant).pad.game
    if not isinstance(game, FriendlySheet):
        raise PermissionDenied(_("This link is not for a friendly's pad."))
    return game


def _as_initial(sheet: FriendlySheet) -> dict[str, Any]:
    seats = {f"seat_{number}": name for number, name in enumerate(sheet.names, 1)}
    return {"preset": sheet.preset, "changes": sheet.rules.changes_from(PRESETS[sheet.preset]), **seats}


@require_safe
@never_cache
def pad_link(request: HttpRequest, key: str) -> HttpResponse:
    path = _friendly_sheet(request, key).get_absolute_url()
    link = shared_link(request, pgettext("what a link is for", "this pad"), path)
    return render(request, "online/pad_link.html", {"path": path, "link": link})


@login_required
@require_POST
@rate_limits.limited(rate_limits.FRIENDLIES)
def play_own_bot(request: HttpRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(Version, pk=pk, bot__owner=request.user)
    with refusals_shown(request):
        contest_id = posted(request, OwnBotForm)["contest"]
        if contest_id is None:
            preset, rules, players = "classic", Rules.preset("classic"), practices.USUAL_TABLE_SIZE
        elif contest := practices.contests_of(request.user).filter(pk=contest_id).first():  # type: ignore[arg-type]
            preset, rules, players = contest.preset, contest.rules, contest.table_size
        else:
            raise RefusedError(_("That contest is no longer there. Choose again."))
        return redirect(play_path(friendlies.play_own_bot(request.user, version, preset, rules, players)))
    return redirect(version)
