"""Making and changing clubs and their rosters."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import ProtectedError

from league.clubs.access import Actor, audit, require_account, require_organiser
from league.clubs.models import Club, Organiser, Player
from league.errors import RefusedError
from league.saving import save_valid

MAX_NAMES_AT_ONCE = 500


@transaction.atomic
def create_club(actor: Actor, **fields: Any) -> Club:
    club = save_valid(Club(**fields))
    Organiser.objects.create(club=club, user=require_account(actor), is_owner=True)
    audit(actor, club, "club created")
    return club


@transaction.atomic
def update_club(actor: Actor, club: Club, **changes: Any) -> Club:
    require_organiser(actor, club)
    audit(actor, club, "club changed", fields=sorted(changes))
    return save_valid(club, **changes)


@transaction.atomic
def add_players(actor: Actor, club: Club, names: Sequence[str]) -> list[Player]:
    """Add everyone named, or nobody. Two people may share a name."""
    require_organiser(actor, club)
    if len(names) > MAX_NAMES_AT_ONCE:
        raise RefusedError(f"Add up to {MAX_NAMES_AT_ONCE} players at a time; this list has {len(names):,}.")
    players = [Player(club=club, name=_clean_name(name)) for name in names]
    Player.objects.bulk_create(players)
    audit(actor, club, "players added", players=[player.pk for player in players])
    return players


@transaction.atomic
def update_player(actor: Actor, player: Player, **changes: Any) -> Player:
    require_organiser(actor, player.club)
    if "name" in changes:
        changes["name"] = _clean_name(changes["name"])
    audit(actor, player.club, "player changed", player=player.pk, fields=sorted(changes))
    return save_valid(player, **changes)


@transaction.atomic
def remove_player(actor: Actor, player: Player) -> None:
    require_organiser(actor, player.club)
    audit(actor, player.club, "player removed", player=player.pk)
    try:
        player.delete()
    except ProtectedError:
        raise RefusedError(
            f"{player.name} is part of other people's results. Mark them as no longer playing instead."
        ) from None


def _clean_name(name: str) -> str:
    name = " ".join(name.split())
    limit = Player._meta.get_field("name").max_length or 0
    if not name:
        raise RefusedError("A player needs a name.")
    if "\0" in name:
        raise RefusedError("A name cannot hold a null character.")
    if len(name) > limit:
        raise RefusedError(f"A name can have {limit} characters, and “{name[:30]}…” has {len(name):,}.")
    return name
