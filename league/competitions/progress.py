"""Carrying a bracket's results forward. Everything here runs under the competition's lock."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.scoring import Sheet
from games.seeds import derive
from league.celery import wake_workers
from league.clubs.access import audit
from league.competitions import shapes
from league.competitions.deciding import decide
from league.competitions.models import Competition, Round, Seat, Sitting, Table
from league.competitions.season_ranking import season_ranking
from league.competitions.totals import rounds_of, save_totals
from league.core.errors import QuestionError
from league.planning import elimination
from league.planning.seating import Seating, seat_by_standing
from league.revisions import new_revision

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
    bracket.finished_at = (bracket.finished_at or timezone.now()) if over else None
    bracket.save(update_fields=["status", "finished_at"])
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
        is_needed = fixture.side != elimination.Side.DECIDER or fixture in elimination.needed(
            fixtures, seeds, results
        )
        wanted = elimination.occupants(fixture, seeds, results) if is_needed else []
        table = tables.get(fixture.key) or (
            _new_table(bracket, fixture.key, fixture.advancing) if is_needed else None
        )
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


def _new_table(bracket: Competition, key: elimination.Key, advancing: int) -> Table:
    sitting, _ = Sitting.objects.get_or_create(competition=bracket, number=key[0])
    rules = {"preset": bracket.preset, "options": bracket.options}
    return sitting.tables.create(number=key[1], advancing=advancing, status=Table.Status.WAITING, **rules)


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
    playing = Table.objects.filter(sitting__competition=bracket, status=Table.Status.PLAYING)
    if bracket.format != Competition.Format.SWISS:
        return not playing.exists()
    latest = bracket.sittings.last()
    if (
        latest
        and changed
        and changed.sitting_id != latest.pk
        and not playing.exclude(sitting=latest).exists()
    ):
        _draw_again(bracket, latest)
    if playing.exists():
        return False
    past = history(bracket)
    if len(past) >= shapes.sitting_count(bracket, bracket.entries.count()):
        return True
    field = list(bracket.entries.filter(has_withdrawn=False).values_list("pk", flat=True))
    if len(field) > 1:
        ranks = {row.entry: row.rank for row in season_ranking(bracket).rows}
        add_sittings(bracket, [_by_standing(bracket, field, ranks, past)], first=len(past) + 1)
    return len(field) < 2


def _by_standing(
    bracket: Competition, field: list[int], ranks: Mapping[int, int], past: list[Seating]
) -> Seating:
    """`field` is in the order of seeding, which settles who is level."""
    ranked = sorted(field, key=lambda entry: ranks.get(entry, len(ranks) + 1))
    return seat_by_standing(ranked, shapes.room_of(bracket), past, derive(bracket.seed, "seating", len(past)))


def _draw_again(bracket: Competition, sitting: Sitting) -> None:
    """Carry a changed result into a Swiss sitting that has not begun. A table that comes out the same is left alone."""
    has_begun = Round.objects.filter(table__sitting=sitting).exists()
    if has_begun or Seat.objects.filter(table__sitting=sitting, left_after__isnull=False).exists():
        return
    *past, drawn = history(bracket)
    here = {entry for group in (*drawn.tables, drawn.sitting_out) for entry in group}
    field = [entry for entry in seeds_of(bracket) if entry in here]
    seating = _by_standing(bracket, field, season_ranking(bracket).earlier_ranks, past)
    new = [table for table in seating.tables if set(table) not in map(set, drawn.tables)]
    for table, was in zip(sitting.tables.all(), drawn.tables, strict=True):
        if set(was) not in map(set, seating.tables):
            if new:
                _reseat(table, dict(enumerate(new.pop(0), 1)), is_full=True)
            else:
                table.delete()
    # Wishes can make one draw need a table more than another.
    for entries in new:
        table = _new_table(bracket, (sitting.number, sitting.tables.latest("number").number + 1), 0)
        _reseat(table, dict(enumerate(entries, 1)), is_full=True)
    sitting.sitting_out.set(seating.sitting_out)
    Sitting.objects.filter(pk=sitting.pk).update(revision=new_revision())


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
