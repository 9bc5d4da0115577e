"""Making and changing clubs and their rosters."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.db.models import Q

from league.clubs.access import Actor, require_account, require_organiser, require_owner
from league.clubs.accounts import lock_account
from league.clubs.audit import Action, audit
from league.clubs.models import Club, Organiser, Player
from league.clubs.names import refresh_public_names, tidy
from league.core.errors import RefusedError
from league.core.saving import save_valid

MAX_CLUBS = 20
MAX_PLAYERS = 25_000


@transaction.atomic
def create_club(actor: Actor, **fields: Any) -> Club:
    owner = lock_account(require_account(actor))
    if owner.roles.filter(is_owner=True).count() >= MAX_CLUBS:
        raise RefusedError(f"An account can own {MAX_CLUBS} clubs.")
    club = save_valid(Club(**fields))
    Organiser.objects.create(club=club, user=owner, is_owner=True)
    audit(actor, club, Action.CLUB_CREATED)
    return club


@transaction.atomic
def update_club(actor: Actor, club: Club, **changes: Any) -> Club:
    require_owner(actor, club)
    audit(actor, club, Action.CLUB_CHANGED, fields=sorted(changes))
    save_valid(club, **changes)
    refresh_public_names(club)
    return club


@transaction.atomic
def add_players(actor: Actor, club: Club, names: Sequence[str], emails: Sequence[str] = ()) -> list[Player]:
    """Add everyone named, or nobody. Two people may share a name."""
    require_organiser(actor, club)
    if club.players.count() + len(names) > MAX_PLAYERS:
        raise RefusedError(f"A club can have {MAX_PLAYERS:,} players.")
    players = [Player(club=club, name=_required(name)) for name in names]
    for player, email in zip(players, emails, strict=False):
        player.email = email
    # Ids are public, so they must not follow a list that was sorted by surname.
    scrambled = sorted(players, key=lambda player: sha256(player.name.encode()).digest())
    Player.objects.bulk_create(scrambled)
    refresh_public_names(club)
    audit(actor, club, Action.PLAYERS_ADDED, players=sorted(player.pk for player in players))
    saved = club.players.in_bulk([player.pk for player in players])
    return [saved[player.pk] for player in players]


@transaction.atomic
def update_player(actor: Actor, player: Player, **changes: Any) -> Player:
    require_organiser(actor, player.club)
    if player.is_erased:
        raise RefusedError("This player has been erased.")
    if "name" in changes:
        changes["name"] = _required(changes["name"])
    if "alias" in changes:
        changes["alias"] = tidy(changes["alias"])
    audit(actor, player.club, Action.PLAYER_CHANGED, player=player.pk, fields=sorted(changes))
    save_valid(player, **changes)
    refresh_public_names(player.club)
    player.refresh_from_db()
    return player


@transaction.atomic
def remove_player(actor: Actor, player: Player) -> None:
    require_organiser(actor, player.club)
    audit(actor, player.club, Action.PLAYER_REMOVED, player=player.pk)
    entries = player.entries.all() | player.partner_entries.all()
    if entries.filter(Q(seats__isnull=False) | Q(sit_outs__isnull=False) | Q(partner__isnull=False)).exists():
        raise RefusedError(
            f"{player} is part of other people's results. Mark them as no longer playing, or erase them."
        )
    player.delete()
    refresh_public_names(player.club)


def _required(name: str) -> str:
    name = tidy(name)
    if not name:
        raise RefusedError("A player needs a name.")
    return name
