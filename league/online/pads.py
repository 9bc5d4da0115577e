"""The score pad of a friendly that is played with real cards."""

import json
import re
from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.changes import Changes
from games.rules import PRESETS, Rules
from games.scoring import Sheet
from league.clubs.names import tidy
from league.competitions.limits import MAX_DEALS
from league.competitions.sheets.loading import add_deal
from league.core.errors import ConflictError, RefusedError
from league.online.friendlies import require_friendlies
from league.online.models import FriendlyPad
from league.online.visitors import FRIENDLIES_LAST

MAX_NAME = 30
KEY_START = "friendly-"
_KEY = re.compile(rf"{KEY_START}([0-9]{{1,15}})-\w+", re.ASCII)
_MOST_RECEIPTS = 2 * MAX_DEALS


def open_pad(preset: str, rules: Rules, names: Sequence[str]) -> FriendlyPad:
    require_friendlies()
    names = [tidy(name) for name in names]
    rules.sides(len(names))
    for name in names:
        if len(name) > MAX_NAME:
            raise RefusedError(f"A name can have {MAX_NAME} characters, and “{name[:MAX_NAME]}…” has more.")
        if [each.casefold() for each in names].count(name.casefold()) > 1:
            raise RefusedError(
                f"Two players are called {name}. Add an initial, so that the pad can tell them apart."
            )
    return FriendlyPad.objects.create(preset=preset, options=rules.as_dict(), names=names)


def key_of(pad: FriendlyPad) -> str:
    return f"{KEY_START}{pad.pk}-{pad.secret[:24]}"


def pad_path(pad: FriendlyPad) -> str:
    return f"{reverse('pad')}#{key_of(pad)}"


def rules_path(pad: FriendlyPad) -> str:
    changes = pad.rules.changes_from(PRESETS[pad.preset])
    return reverse("friendly_rules", query={"preset": pad.preset, "options": json.dumps(changes)})


def pad_for_key(key: str) -> FriendlyPad:
    require_friendlies()
    parts = _KEY.fullmatch(key)
    in_use = FriendlyPad.objects.filter(changed_at__gte=timezone.now() - FRIENDLIES_LAST)
    pad = in_use.filter(pk=parts[1]).first() if parts else None
    if pad is None or not constant_time_compare(key, key_of(pad)):
        raise PermissionDenied(
            "This link does not work. A friendly's pad is deleted a day after its last round."
        )
    return pad


def sheet_of_pad(pad: FriendlyPad) -> Sheet:
    sheet = Sheet(pad.rules, len(pad.names), names=pad.names)
    for cleared in pad.rounds:
        add_deal(sheet, Changes(), cleared)
    return sheet


@transaction.atomic
def record_round(pad: FriendlyPad, deal: int, cleared: list[int], *, blocked: bool, key: str = "") -> None:
    """The same result again changes nothing. With no organiser to settle it, a different one is refused."""
    pad.refresh_from_db(from_queryset=FriendlyPad.objects.select_for_update())
    if blocked == bool(cleared):
        raise RefusedError("Say either who cleared, or that the deal was blocked.")
    if key in pad.receipts:
        return
    if deal == len(pad.rounds) + 1:
        if deal > MAX_DEALS:
            raise RefusedError(f"A game can have {MAX_DEALS} deals.")
        add_deal(sheet_of_pad(pad), Changes(), cleared)
        pad.rounds.append(cleared)
    elif not 1 <= deal <= len(pad.rounds):
        raise ConflictError(f"This is deal {deal}, but the next is {len(pad.rounds) + 1}. It was not saved.")
    elif pad.rounds[deal - 1] != cleared:
        raise ConflictError(
            "Another phone has already saved this round differently. If that is wrong, undo it."
        )
    _save(pad, key)


@transaction.atomic
def undo_round(pad: FriendlyPad, deal: int, cleared: list[int], key: str = "") -> None:
    pad.refresh_from_db(from_queryset=FriendlyPad.objects.select_for_update())
    if key in pad.receipts:
        return
    if deal != len(pad.rounds) or pad.rounds[-1:] != [cleared]:
        raise ConflictError("Only the latest round can be undone, and this is not it. Nothing was changed.")
    pad.rounds.pop()
    _save(pad, key)


def _save(pad: FriendlyPad, key: str) -> None:
    if key:
        pad.receipts = [*pad.receipts, key][-_MOST_RECEIPTS:]
    pad.revision += 1
    pad.changed_at = timezone.now()
    pad.save()
