"""Who a key lets in."""

import re
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from league.online.context import Context, context_of, game_with_stamps
from league.online.models import OnlineGame
from league.online.signing import key_to_all_links

#: Both are counted from the last move.
FRIENDLIES_LAST = timedelta(hours=24)
FINISHED_TABLES_LAST = timedelta(days=7)
FRIENDLIES_OFF = "This site has turned friendly games off."
_KEY = re.compile("([0-9]{1,15})-[0-9]{1,15}-[0-9a-f]{24}")
_NOT_VALID = (
    "This link does not work. A friendly ends a day after its last move. "
    "A club's game may have gone back to real cards, so ask its organiser."
)
_REPLACED = "This link does not work now. It or its player may have been replaced. Ask the organiser."


class Visitor(NamedTuple):
    game: OnlineGame
    context: Context
    #: From 0. None for someone who is watching.
    chair: int | None


def is_seat_key(key: str) -> bool:
    return _KEY.fullmatch(key) is not None


def _game_named_in(key: str) -> OnlineGame:
    parts = _KEY.fullmatch(key)
    game = game_with_stamps(int(parts[1])) if parts else None
    if game is None:
        raise PermissionDenied(_NOT_VALID)
    return game


def starter_for_key(key: str) -> Visitor:
    """The holder of a friendly's `key_to_all_links`."""
    game = _game_named_in(key)
    if not game.is_friendly or not constant_time_compare(key, key_to_all_links(game)):
        raise PermissionDenied(_NOT_VALID)
    return visitor_for_key(context_of(game).watch_key)


def visitor_for_key(key: str) -> Visitor:
    game = _game_named_in(key)
    context = context_of(game)
    chairs = [chair for chair, own in enumerate(context.keys) if own and constant_time_compare(key, own)]
    if not chairs and not constant_time_compare(key, context.watch_key):
        raise PermissionDenied(_NOT_VALID if game.is_friendly else _REPLACED)
    idle = timezone.now() - game.moved_at
    if game.is_friendly and not settings.HAS_FRIENDLIES:
        raise PermissionDenied(FRIENDLIES_OFF)
    if game.is_friendly and idle > FRIENDLIES_LAST:
        raise PermissionDenied(_NOT_VALID)
    if context.has_stopped and idle > FINISHED_TABLES_LAST:
        raise PermissionDenied("This link has expired, because its game ended more than a week ago.")
    # A no-show who was merged with a latecomer has two seats, and plays at the later one.
    return Visitor(game, context, chairs[-1] if chairs else None)


def chair_of(visitor: Visitor) -> int:
    if visitor.chair is None:
        raise PermissionDenied("This link is only for watching.")
    return visitor.chair
