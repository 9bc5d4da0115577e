"""The table of the kinds of key. Keys have been printed as QR codes, so no pattern here can ever change."""

import re
from collections.abc import Callable
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext_lazy as _

from league.clubs.access import Actor
from league.keys import games, players, tables
from league.keys.grants import Grant

NOT_A_KEY = _("This link does not work. Check that you have all of it, or ask for a new one.")
_ID = "(?P<id>[0-9]{1,15})"
_SIGNATURE = "[0-9a-f]{24}"
_SECRET = r"(?P<secret>[\w-]{1,32})"
_CARD = r"card-(?P<card>[\w-]+)"


class Kind(NamedTuple):
    #: No key may match the patterns of two kinds.
    pattern: str
    #: It is given the match and whoever is signed in. It returns the grant, or raises PermissionDenied to say why not.
    check: Callable[[re.Match[str], Actor | None], Grant]


KINDS = {
    "table link": Kind(f"{_ID}-{_SIGNATURE}", tables.check_table),
    "table card": Kind(_CARD, tables.check_card),
    "one game at a table card": Kind(f"{_ID}-{_CARD}", tables.check_table),
    "room key": Kind(f"room-{_ID}-{_SIGNATURE}", tables.check_room),
    "one game in a room": Kind(f"{_ID}-(?P<room>room-[0-9]{{1,15}}-{_SIGNATURE})", tables.check_table),
    "organiser's own pad": Kind(f"{_ID}-organiser", tables.check_organiser),
    "online game": Kind(f"{_ID}-[0-9]{{1,15}}-{_SIGNATURE}", games.check_online_game),
    "friendly's pad": Kind(rf"friendly-{_ID}-\w+", games.check_friendly_pad),
    "player's own link": Kind(f"player-{_SECRET}", players.check_player),
    "sign-up link": Kind(f"signup-{_SECRET}", players.check_sign_up),
}


def resolve(key: str, actor: Actor | None = None) -> Grant:
    """Return what a key allows. If it allows nothing, raise PermissionDenied with words for its holder.

    Those words should be lazy, because the API gives them to a score pad in every language.
    """
    for kind in KINDS.values():
        if match := re.fullmatch(kind.pattern, key, re.ASCII):
            return kind.check(match, actor)
    raise PermissionDenied(NOT_A_KEY)
