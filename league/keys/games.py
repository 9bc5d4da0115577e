"""Checking the keys to online games and to friendlies' pads. Their models make the keys, in `online/models.py`."""

from datetime import timedelta
from re import Match

from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clubs.access import Actor
from league.keys.grants import GameGrant, PadGrant
from league.online.friendlies import FRIENDLY_LIFETIME, require_friendlies
from league.online.friendly_pad import FriendlyPad
from league.online.loading import Viewer, find_game, info_of
from league.online.models import FriendlySheet

# This is counted from the last move.
_FINISHED_TABLE_LIFETIME = timedelta(days=7)
_NO_GAME = gettext_lazy(
    "This link does not work. A friendly ends a day after its last move. "
    "A club's game may have gone back to real cards, so ask its organiser."
)
_REPLACED = gettext_lazy(
    "This link does not work now. It or its player may have been replaced. Ask the organiser."
)


def play_path(key: str) -> str:
    return reverse("play", fragment=key)


def check_online_game(key: Match[str], actor: Actor | None) -> GameGrant:
    """Check the key of a seat, of a watcher, of someone who sits out, or of whoever started a friendly."""
    game = find_game(int(key["id"]))
    if game is None:
        raise PermissionDenied(_NO_GAME)
    info = info_of(game)
    chairs = [chair for chair, own in enumerate(info.keys) if own and constant_time_compare(key[0], own)]
    is_watcher = constant_time_compare(key[0], info.watch_key)
    sitter = next((each.player for each in info.sitters if constant_time_compare(key[0], each.key)), None)
    is_starter = game.is_friendly and not chairs and constant_time_compare(key[0], game.starter_key)
    if not (chairs or is_watcher or sitter or is_starter):
        raise PermissionDenied(_NO_GAME if game.is_friendly else _REPLACED)
    idle = timezone.now() - game.moved_at
    if game.is_friendly:
        require_friendlies()
        if idle > FRIENDLY_LIFETIME:
            raise PermissionDenied(_NO_GAME)
    elif info.has_stopped and idle > _FINISHED_TABLE_LIFETIME:
        raise PermissionDenied(_("This link has expired, because its game ended more than a week ago."))
    # A no-show who was merged with a latecomer has two seats, and plays at the later one.
    return GameGrant(Viewer(game, info, chairs[-1] if chairs else None, sitter), is_starter)


def check_friendly_pad(key: Match[str], actor: Actor | None) -> PadGrant:
    require_friendlies()
    sheet = FriendlySheet.objects.filter(
        pk=key["id"], changed_at__gte=timezone.now() - FRIENDLY_LIFETIME
    ).first()
    if sheet is None or not constant_time_compare(key[0], sheet.key):
        raise PermissionDenied(
            _(
                "This link does not work. Check that you have all of it. A pad is deleted a day after its last round."
            )
        )
    return PadGrant(FriendlyPad(sheet))
