"""Seeding and starting a bracket, and the results that are not a score sheet: series and play-offs."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from games.errors import GarbageError
from games.scoring import half_wins
from games.seeds import derive, shuffled
from league.clubs.access import Actor, audit
from league.clubs.accounts import lock_account
from league.competitions import finals, progress, shapes
from league.competitions.changes import begin_change, lock
from league.competitions.deciding import decide
from league.competitions.models import SHARE_PARTS, Competition, Entry, Sitting, Table
from league.competitions.registration import require_not_started
from league.competitions.sheets import open_table
from league.competitions.standings import standings
from league.core.errors import RefusedError
from league.planning.elimination import require_field
from league.planning.seating import plan_ahead, round_robin
from league.revisions import new_revision

MAX_GAMES_QUEUED = 10_000_000
#: Gives the ids of rated versions, best first.
Rated = Callable[[], Sequence[int]]


@transaction.atomic
def order_entries(actor: Actor, bracket: Competition, entries: Sequence[int]) -> None:
    """Seed by hand: these entry ids first, and then any others in their present order."""
    begin_change(actor, bracket)
    require_not_started(bracket)
    present = list(bracket.entries.all())
    if len(set(entries)) < len(entries) or set(entries) - {entry.pk for entry in present}:
        raise RefusedError("List only this bracket's entries, and each of them once.")
    _number(_by_order(present, entries, lambda entry: entry.pk))
    bracket.seeding = Competition.Seeding.BY_HAND
    bracket.save(update_fields=["seeding"])
    audit(actor, bracket.club, "entries seeded", competition=bracket.pk, entries=list(entries))


@transaction.atomic
def start_bracket(actor: Actor, bracket: Competition, rated: Rated = tuple) -> None:
    begin_change(actor, bracket)
    _start(actor, bracket, rated)


def due_to_start() -> QuerySet[Competition]:
    return Competition.objects.filter(status=Competition.Status.OPEN, starts_at__lte=timezone.now())


@transaction.atomic
def start_on_time(bracket: Competition, rated: Rated) -> None:
    """Start a bracket whose time has come, or leave it open with the reason."""
    lock(bracket)
    if due_to_start().filter(pk=bracket.pk).exists():
        try:
            with transaction.atomic():
                _start(None, bracket, rated)
        except GarbageError as error:
            Competition.objects.filter(pk=bracket.pk).update(starts_at=None, start_refusal=str(error)[:300])


def _start(actor: Actor | None, bracket: Competition, rated: Rated) -> None:
    require_not_started(bracket)
    entries = finals.enter_qualifiers(bracket) if bracket.follows else _seeded(bracket, rated)
    require_field(len(entries))
    if (tables := shapes.table_count(bracket, len(entries))) > shapes.MAX_TABLES:
        raise RefusedError(
            f"That would take {tables:,} tables, and the limit is {shapes.MAX_TABLES:,}. Plan fewer sittings."
        )
    if bracket.has_bots:
        _require_room_for(bracket, tables * bracket.series_games)
    _number(entries)
    if bracket.format == Competition.Format.ROUND_ROBIN:
        field, room, seed = (
            [entry.pk for entry in entries],
            shapes.room_of(bracket),
            derive(bracket.seed, "seating"),
        )
        count = bracket.planned_sittings
        progress.add_sittings(
            bracket, plan_ahead(field, room, count, seed) if count else round_robin(field, room, seed)
        )
    progress.advance(bracket)
    audit(actor, bracket.club, "bracket started", competition=bracket.pk)


def _require_room_for(bracket: Competition, games: int) -> None:
    """Limit the work that is queued in all the clubs of one owner."""
    owner = lock_account(bracket.club.organisers.get(is_owner=True).user)
    running = Competition.objects.filter(
        club__in=owner.roles.filter(is_owner=True).values("club"), has_bots=True
    )
    queued = sum(
        shapes.table_count(each, each.size) * each.series_games
        for each in running.filter(status=Competition.Status.RUNNING).annotate(size=Count("entries"))
    )
    if queued + games > MAX_GAMES_QUEUED:
        raise RefusedError(
            f"One owner's clubs can have {MAX_GAMES_QUEUED:,} games under way. This bracket could take {games:,}, "
            f"and others {queued:,}. Shorten its series, or wait for one to finish."
        )


def _seeded(bracket: Competition, rated: Rated) -> list[Entry]:
    entries = list(bracket.entries.select_related("version"))
    if bracket.seeding == Competition.Seeding.BY_HAND:
        return entries
    # Those whom the ratings or standings do not know come last, by a draw.
    drawn = [entries[index] for index in shuffled(range(len(entries)), derive(bracket.seed, "draw"))]
    if bracket.seeding == Competition.Seeding.RATINGS:
        return _by_order(drawn, rated(), lambda entry: entry.version_id)
    if bracket.seeding == Competition.Seeding.STANDINGS and bracket.seeded_from:
        ranks: dict[int | None, int] = {}
        for row in standings(bracket.seeded_from):
            ranks.setdefault(_who(row.entry), row.rank)
        return sorted(drawn, key=lambda entry: (_who(entry) not in ranks, ranks.get(_who(entry), 0)))
    return drawn


def _who(entry: Entry) -> int | None:
    """A bot keeps its standing from one version to the next."""
    return entry.version.bot_id if entry.version else entry.player_id


def _by_order(entries: list[Entry], order: Sequence[int], key: Callable[[Entry], int | None]) -> list[Entry]:
    positions: dict[int | None, int] = {each: position for position, each in enumerate(order)}
    return sorted(entries, key=lambda entry: positions.get(key(entry), len(order)))


def _number(entries: list[Entry]) -> None:
    for seeding, entry in enumerate(entries, 1):
        entry.seeding = seeding
    Entry.objects.bulk_update(entries, ["seeding"])


def finish_series(
    table: Table, order: Sequence[int], places: Sequence[int], forfeited: Sequence[int]
) -> None:
    """Place a table of bots, from its entry ids in order and their places. The caller holds the lock."""
    for entry, place, halves in zip(order, places, half_wins(places), strict=True):
        share = 0 if entry in forfeited else SHARE_PARTS * halves // (2 * (len(order) - 1))
        table.seats.filter(entry=entry).update(place=place, share=share)
    Table.objects.filter(pk=table.pk).update(
        status=Table.Status.FINISHED, order=list(order), revision=F("revision") + 1
    )
    Sitting.objects.filter(pk=table.sitting_id).update(revision=new_revision())
    audit(None, table.club, "table finished", table=table.pk, entries=list(order))
    progress.advance(table.competition, changed=table)


@transaction.atomic
def record_play_off(
    actor: Actor, table: Table, through: Sequence[int], played: progress.Played | None = None
) -> None:
    """Say which seats won the play-off among those who were level."""
    seats = open_table(actor, table)
    _, level, places = decide(table, seats)
    if not level:
        raise RefusedError("This table needs no play-off.")
    if len(set(through)) != places or not set(through) <= {seat.number for seat in level}:
        raise RefusedError(f"Choose {places} of {', '.join(seat.entry.name for seat in level)}.")
    table.play_off = sorted(set(through))
    audit(actor, table.club, "play-off recorded", table=table.pk, through=table.play_off)
    progress.save_result(table, seats, played=played)
