"""Carrying a bracket's results forward. Everything here runs under the competition's lock."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from django.db import transaction
from django.db.models import F

from games.scoring import Sheet
from games.seeds import derive
from league.celery import wake_workers
from league.clubs.access import audit
from league.competitions import shapes
from league.competitions.changes import lock
from league.competitions.deciding import decide
from league.competitions.models import Competition, Round, Seat, Sitting, Table
from league.competitions.season_ranking import season_ranking
from league.competitions.totals import rounds_of, save_totals
from league.errors import QuestionError
from league.planning import elimination
from league.planning.seating import Seating, seat_by_standing

#: What to do when a changed result would put someone else at a table that has been played:
#: "keep" who went through, or "replay" those tables.
Played = Literal["keep", "replay"]


def save_result(
    table: Table, seats: Sequence[Seat], sheet: Sheet | None = None, played: Played | None = None
) -> None:
    """Save a table of people, and carry any change in its result forward."""
    bracket = table.competition
    was_playing = bracket.is_season or Table.objects.filter(pk=table.pk, status=Table.Status.PLAYING).exists()
    save_totals(table, seats, sheet)
    if bracket.is_season or (was_playing and table.is_playing):
        return
    if not bracket.is_elimination:
        advance(bracket, changed=table)
        return
    order = decide(table, seats).order
    try:
        with transaction.atomic():
            Table.objects.filter(pk=table.pk).update(order=order, order_is_kept=False)
            advance(bracket, replay=played == "replay")
    except QuestionError:
        if played != "keep":
            raise
        Table.objects.filter(pk=table.pk).update(order_is_kept=True)
    table.refresh_from_db(fields=["order", "order_is_kept"])


def advance(bracket: Competition, *, changed: Table | None = None, replay: bool = False) -> None:
    """Seat whatever the results now allow, and finish the bracket if nothing is left."""
    over = _fill_fixtures(bracket, replay) if bracket.is_elimination else _continue_league(bracket, changed)
    bracket.status = Competition.Status.FINISHED if over else Competition.Status.RUNNING
    bracket.save(update_fields=["status"])
    if bracket.has_bots and not over:
        wake_workers()


def seeds_of(bracket: Competition) -> list[int]:
    return list(bracket.entries.order_by("seeding").values_list("pk", flat=True))


def _fill_fixtures(bracket: Competition, replay: bool) -> bool:
    seeds = seeds_of(bracket)
    fixtures = shapes.fixtures_of(bracket, len(seeds))
    rows = (
        Table.objects.filter(sitting__competition=bracket).select_related("sitting").prefetch_related("seats")
    )
    tables = {shapes.key_of(table): table for table in rows}
    results = {key: table.order for key, table in tables.items() if table.order}
    replayed = []
    for fixture in fixtures:
        is_needed = fixture in elimination.needed(fixtures, seeds, results)
        wanted = elimination.occupants(fixture, seeds, results) if is_needed else []
        table = tables.get(fixture.key) or (_new_table(bracket, fixture) if is_needed else None)
        if table is None:
            continue
        seated = {number: entry for number, entry in enumerate(wanted, 1) if entry}
        if seated != {seat.number: seat.entry_id for seat in table.seats.all()}:
            if table.is_finished or table.rounds.exists():
                replayed.append(fixture.key)
                audit(
                    None,
                    bracket.club,
                    "table cleared to be played again",
                    table=table.pk,
                    before=rounds_of(table),
                )
            results.pop(fixture.key, None)
            _reseat(table, seated, is_full=len(seated) == len(wanted))
        if not is_needed:
            table.sitting.delete()
    if replayed and not replay:
        answers = {
            "keep": "Keep them as played. The scores are corrected, but who went through does not change.",
            "replay": "Seat the right people, and play those tables again. Their rounds stay in the audit trail.",
        }
        question = f"This changes who went through, and later tables have been played: {shapes.name_tables(replayed)}."
        raise QuestionError(question, answers, field="played")
    return elimination.champion(fixtures, seeds, results) is not None


def _new_table(bracket: Competition, fixture: elimination.Fixture) -> Table:
    sitting, _ = Sitting.objects.get_or_create(competition=bracket, number=fixture.key[0])
    rules = {"preset": bracket.preset, "options": bracket.options}
    return sitting.tables.create(
        number=fixture.key[1], advancing=fixture.advancing, status=Table.Status.WAITING, **rules
    )


def _reseat(table: Table, seated: dict[int, int], *, is_full: bool) -> None:
    for rows in (table.seats, table.rounds, table.conflicts):
        rows.all().delete()
    Seat.objects.bulk_create(
        Seat(table=table, number=number, entry_id=entry) for number, entry in seated.items()
    )
    Table.objects.filter(pk=table.pk).update(
        status=Table.Status.PLAYING if is_full else Table.Status.WAITING,
        rounds_played=0,
        order=[],
        play_off=[],
        order_is_kept=False,
        stopped_early=False,
        is_corrected=False,
        # Rounds still waiting on a phone were played by other people.
        link_number=F("link_number") + 1,
        revision=F("revision") + 1,
    )


def _continue_league(bracket: Competition, changed: Table | None) -> bool:
    tables = Table.objects.filter(sitting__competition=bracket)
    if bracket.format != Competition.Format.SWISS:
        return not tables.filter(status=Table.Status.PLAYING).exists()
    latest = bracket.sittings.last()
    unplayed = latest and not (
        Round.objects.filter(table__sitting=latest).exists()
        or latest.tables.exclude(status=Table.Status.PLAYING).exists()
    )
    if latest and unplayed and (changed is None or changed.sitting_id != latest.pk) and not bracket.has_bots:
        # It was drawn from standings or a field that have now changed. If it comes out the same, its codes stay good.
        with transaction.atomic():
            before = history(bracket)
            Sitting.objects.filter(pk=latest.pk).delete()
            over = _next_swiss_sitting(bracket)
            transaction.set_rollback(history(bracket) == before)
        return over
    return _next_swiss_sitting(bracket)


def _next_swiss_sitting(bracket: Competition) -> bool:
    if Table.objects.filter(sitting__competition=bracket, status=Table.Status.PLAYING).exists():
        return False
    past, seeds = history(bracket), seeds_of(bracket)
    playing = set(bracket.entries.filter(has_withdrawn=False).values_list("pk", flat=True))
    if len(past) >= shapes.sitting_count(bracket, len(seeds)) or len(playing) < 2:
        return True
    lock(bracket)
    ranks = {row.entry: row.rank for row in season_ranking(bracket).rows}
    ranked = sorted(
        (entry for entry in seeds if entry in playing), key=lambda entry: ranks.get(entry, len(seeds))
    )
    seed = derive(bracket.seed, "seating", len(past))
    add_sittings(
        bracket, [seat_by_standing(ranked, shapes.room_of(bracket), past, seed)], first=len(past) + 1
    )
    # The ranking just read is cached under that revision, and the new sitting changes it.
    lock(bracket)
    return False


def add_sittings(bracket: Competition, seatings: Sequence[Seating], first: int = 1) -> None:
    for number, seating in enumerate(seatings, first):
        create_tables(Sitting.objects.create(competition=bracket, number=number), seating)


def create_tables(sitting: Sitting, seating: Seating) -> None:
    """Seat a sitting, from entry ids."""
    competition, last_round = sitting.competition, sitting.night.last_round if sitting.night else None
    sitting.sitting_out.set(seating.sitting_out)
    tables = Table.objects.bulk_create(
        Table(
            sitting=sitting,
            number=index + 1,
            preset=competition.preset,
            options=competition.options,
            last_round=last_round,
        )
        for index in range(len(seating.tables))
    )
    Seat.objects.bulk_create(
        Seat(table=table, number=number, entry_id=entry)
        for table, entries in zip(tables, seating.tables, strict=True)
        for number, entry in enumerate(entries, 1)
    )


def history(competition: Competition, **only: int) -> list[Seating]:
    """The sittings so far: as player ids in a season, and as entry ids in a bracket."""
    who = "__player" if competition.is_season else "__pk"
    sittings = competition.sittings.filter(**only)
    tables: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    seats = Seat.objects.filter(table__sitting__in=sittings).order_by("table_id", "number")
    for sitting, table, seated in seats.values_list("table__sitting", "table", f"entry{who}"):
        tables[sitting][table].append(seated)
    sat_out = defaultdict(list)
    resting = sittings.filter(sitting_out__isnull=False).order_by("sitting_out__pk")
    for sitting, rested in resting.values_list("pk", f"sitting_out{who}"):
        sat_out[sitting].append(rested)
    return [Seating(list(seated.values()), sat_out[sitting]) for sitting, seated in tables.items()]
