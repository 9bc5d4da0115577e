"""Checking the keys in a player's own link and in a sign-up link."""

from re import Match

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext_lazy as _

from league.clubs.access import Actor
from league.clubs.models import Player, PlayerLink
from league.competitions.models import SignUpLink, Table
from league.keys.grants import PlayerGrant, SignUpGrant
from league.online.loading import load

_REPLACED = _("This link does not work. It may have been replaced: ask the organiser for a new one.")


def check_player(key: Match[str], actor: Actor | None) -> PlayerGrant:
    link = PlayerLink.objects.select_related("player__club").filter(secret=key["secret"]).first()
    if link is None:
        raise PermissionDenied(_REPLACED)
    if not link.player.is_active and not link.player.is_visitor:
        raise PermissionDenied(_("This link is for someone who no longer plays here. Ask the organiser."))
    return PlayerGrant(link.player)


def check_sign_up(key: Match[str], actor: Actor | None) -> SignUpGrant:
    link = SignUpLink.objects.select_related("club", "competition").filter(secret=key["secret"]).first()
    if link is None:
        raise PermissionDenied(_REPLACED)
    return SignUpGrant(link)


def seat_key(player: Player, table: Table) -> str | None:
    """Return the key to a player's seat at an online table, if their club lets their own link lead there."""
    if not (table.is_online and table.is_playing and player.club.players_can_open_tables):
        return None
    _game, info = load(table=table)
    # A no-show who was merged with a latecomer has two seats, and plays at the later one.
    return dict(zip(info.players, info.keys, strict=True)).get(player.pk)
