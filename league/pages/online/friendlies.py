"""Starting a friendly, online or with real cards, and giving out its seats."""

from functools import partial
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.rules import Rules
from league.arena import practices
from league.bots.models import Version
from league.clubs import rate_limits
from league.core.errors import RefusedError
from league.online import friendlies, pads
from league.online.signing import key_to_all_links, play_path
from league.online.visitors import starter_for_key, visitor_for_key
from league.pages.common.actions import form_page, refusals_shown
from league.pages.common.forms import NumberField, posted
from league.pages.online.common import shared_link, visitor_at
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
            return reverse("friendly_links", args=[key_to_all_links(visitor_for_key(own_key).game)])
        if "hints" in request.POST:
            return reverse("play", query={"hints": "on"}, fragment=own_key)
        return play_path(own_key)

    return form_page(
        request,
        partial(FriendlyForm, label_suffix=""),
        start,
        initial={"preset": "classic", "seat_2": "greedy"},
        template="online/new_friendly.html",
        title="Play a friendly",
        button="Deal",
    )


@require_safe
@never_cache
def links(request: HttpRequest, key: str) -> HttpResponse:
    _, context, _ = visitor_at(request, starter_for_key, key)
    [own, *others] = [(name, key) for name, key in zip(context.names, context.keys, strict=True) if key]
    own_name, own_key = own
    return render(
        request,
        "online/links.html",
        {
            "own_name": own_name,
            "own_path": reverse("play", query={"links": key}, fragment=own_key),
            "others": [shared_link(request, name, seat_key, with_qr=True) for name, seat_key in others],
        },
    )


@rate_limits.limited(rate_limits.FRIENDLIES, "POST")
def new_pad(request: HttpRequest) -> HttpResponse:
    friendlies.require_friendlies()
    return form_page(
        request,
        partial(PadForm, label_suffix=""),
        lambda data: pads.pad_path(pads.open_pad(data["preset"], _rules_of(data), data["seats"])),
        initial={"preset": "classic"},
        template="online/new_pad.html",
        title="Keep score with real cards",
        button="Open the score pad",
    )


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
            raise RefusedError("That contest is no longer there. Choose again.")
        return redirect(play_path(friendlies.play_own_bot(request.user, version, preset, rules, players)))
    return redirect(version)
