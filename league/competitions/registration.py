"""Who takes part in a bracket: joining by code, and entering and withdrawing bots and people."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Max

from games.seeds import derive, shuffled
from league.bots.models import Version
from league.clubs.access import Actor, audit, is_organiser, require_account
from league.clubs.models import Player, User
from league.competitions.changes import begin_change, lock, reread
from league.competitions.models import Competition, Entrant, Entry
from league.core.errors import RefusedError
from league.core.saving import save_valid

MAX_ENTRIES = 256
MAX_ENTRANTS = 500
# Nothing that reads as something else on a whiteboard, and no vowels to spell words with.
_CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ346789"


@transaction.atomic
def open_registration(actor: Actor, competition: Competition) -> None:
    """Make a join code. An earlier one stops working, and those who joined by it stay."""
    begin_change(actor, competition)
    require_not_started(competition)
    _require_bots(competition)
    save_valid(competition, join_code="".join(secrets.choice(_CODE_LETTERS) for _ in range(8)))
    audit(actor, competition.club, "registration opened", competition=competition.pk)


def competition_for_code(code: str) -> Competition:
    code = "".join(filter(_CODE_LETTERS.__contains__, code.upper()))
    if code and (competition := Competition.objects.filter(join_code=code).first()):
        return competition
    raise RefusedError("No competition has this code. Check it with the organiser.")


@transaction.atomic
def join(actor: Actor, code: str) -> Competition:
    user, competition = require_account(actor), competition_for_code(code)
    lock(competition)
    if not competition.entrants.filter(user=user).exists():
        _require_registration_open(competition)
        if competition.entrants.count() >= MAX_ENTRANTS:
            raise RefusedError(f"A competition can have {MAX_ENTRANTS} entrants.")
        Entrant.objects.create(competition=competition, user=user)
        audit(actor, competition.club, "entrant joined", competition=competition.pk)
    return competition


@transaction.atomic
def remove_entrant(actor: Actor, entrant: Entrant) -> None:
    competition = entrant.competition
    begin_change(actor, competition)
    require_not_started(competition)
    competition.entries.filter(version__bot__owner=entrant.user).delete()
    audit(actor, competition.club, "entrant removed", competition=competition.pk, user=entrant.user_id)
    entrant.delete()


@transaction.atomic
def enter_bots(actor: Actor, competition: Competition, versions: Sequence[Version]) -> list[Entry]:
    """Enter house bots, or versions of the actor's own. A version takes the place of another of the same bot."""
    organising = _begin_entry_change(actor, competition)
    _require_bots(competition)
    entries = [_enter(require_account(actor), organising, competition, version) for version in versions]
    if competition.entries.count() > MAX_ENTRIES:
        raise RefusedError(f"A competition can have {MAX_ENTRIES} entries.")
    audit(
        actor,
        competition.club,
        "bots entered",
        competition=competition.pk,
        entries=[each.pk for each in entries],
    )
    return entries


def _enter(user: User, organising: bool, competition: Competition, version: Version) -> Entry:
    bot, entries = version.bot, competition.entries
    if bot.owner_id != user.pk and not (organising and bot.owner_id is None):
        raise PermissionDenied("Only its owner can enter a bot, and only an organiser a house bot.")
    if bot.owner_id:
        if entry := entries.filter(version__bot=bot).first():
            entry.version = version
            entry.save(update_fields=["version"])
            return entry
        limit = competition.entries_per_owner
        if not organising and entries.filter(version__bot__owner=user).count() >= limit:
            raise RefusedError(f"Each entrant can enter {limit} bot{'s' * (limit > 1)}. Withdraw one first.")
    copies = entries.filter(version__bot__name=bot.name).aggregate(last=Max("copy", default=0))["last"]
    return Entry.objects.create(competition=competition, version=version, copy=copies + 1)


@transaction.atomic
def enter_players(actor: Actor, bracket: Competition, players: Sequence[Player]) -> list[Entry]:
    """Enter people. In a team game two make a fixed pair, and more are paired by a draw."""
    begin_change(actor, bracket)
    require_not_started(bracket)
    _require_no_qualifiers(bracket)
    if bracket.has_bots:
        raise RefusedError(f"{bracket.name} is for bots, not people.")
    entered = {player for pair in bracket.entries.values_list("player", "partner") for player in pair}
    for player in players:
        if player.club_id != bracket.club_id:
            raise RefusedError(f"{player} is not on this club's roster.")
        if player.pk in entered:
            raise RefusedError(f"{player} is already entered.")
        entered.add(player.pk)
    ids: list[Any] = [player.pk for player in players]
    partners: list[Any] = [None] * len(ids)
    if bracket.rules.teams:
        if len(ids) % 2:
            raise RefusedError(f"Pairs need an even number of players, not {len(ids)}.")
        ids = shuffled(ids, derive(bracket.seed, "pairs")) if len(ids) > 2 else ids
        ids, partners = ids[::2], ids[1::2]
    if bracket.entries.count() + len(ids) > MAX_ENTRIES:
        raise RefusedError(f"A bracket can have {MAX_ENTRIES} entries.")
    audit(
        actor,
        bracket.club,
        "players entered",
        competition=bracket.pk,
        players=[player.pk for player in players],
    )
    return [
        bracket.entries.create(player_id=pk, partner_id=partner)
        for pk, partner in zip(ids, partners, strict=True)
    ]


@transaction.atomic
def withdraw_entry(actor: Actor, entry: Entry) -> None:
    organising = _begin_entry_change(actor, entry.competition)
    reread(entry)
    if not organising and not (entry.version and entry.version.bot.owner_id == actor.pk):
        raise PermissionDenied("Only its owner or an organiser can withdraw an entry.")
    audit(actor, entry.club, "entry withdrawn", competition=entry.competition_id, entry=entry.pk)
    entry.delete()


def is_entrant(actor: Actor, competition: Competition) -> bool:
    return isinstance(actor, User) and competition.entrants.filter(user=actor).exists()


def require_not_started(competition: Competition) -> None:
    if competition.is_season:
        raise RefusedError(f"{competition.name} is a season. Players enter it by coming to a night.")
    if competition.status != Competition.Status.OPEN:
        raise RefusedError(f"{competition.name} has already started.")


def _begin_entry_change(actor: Actor, competition: Competition) -> bool:
    """Lock a competition whose entries the actor may change, and say whether they organise it."""
    organising = is_organiser(actor, competition.club)
    if not organising and not is_entrant(actor, competition):
        raise PermissionDenied("Join this competition with its code first.")
    lock(competition)
    (require_not_started if organising else _require_registration_open)(competition)
    return organising


def _require_registration_open(competition: Competition) -> None:
    require_not_started(competition)
    if not competition.takes_registrations:
        raise RefusedError(f"Registration for {competition.name} has closed.")


def _require_no_qualifiers(competition: Competition) -> None:
    if competition.follows:
        raise RefusedError(f"{competition.name} takes its entries from {competition.follows.name}.")


def _require_bots(competition: Competition) -> None:
    _require_no_qualifiers(competition)
    if not competition.has_bots:
        raise RefusedError(f"{competition.name} is for people, not bots.")
