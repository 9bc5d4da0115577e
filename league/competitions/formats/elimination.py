"""What a knock-out and a double elimination share: results fill later tables, and losers go out."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from django.db import transaction

from games.scoring import shared_places
from league.clubs.audit import Action, audit
from league.competitions.formats.base import IfPlayed, Layout
from league.competitions.formats.bracket import BracketFormat, save_status
from league.competitions.models import Competition, Entry, Seat, Table
from league.competitions.ranking.rows import Standing
from league.competitions.seating.history import seeds_of
from league.competitions.seating.tables import name_tables, new_table, reseat, tables_of
from league.competitions.sheets.advancing import decide
from league.competitions.sheets.loading import rounds_of
from league.core.errors import QuestionError
from league.planning import elimination
from league.planning.elimination import Fixture, Key, Place, Side

_STILL_IN = inf  # a later stage than any at which an entry can go out
_IF_PLAYED = {
    "keep": "Keep them as played. The scores are corrected, but who went through does not change.",
    "replay": "Seat the right people, and play those tables again. Their rounds stay in the audit trail.",
}


class Section(NamedTuple):
    """A part of a bracket's diagram."""

    title: str
    fixtures: Sequence[Fixture]
    is_tree: bool  # otherwise it is drawn in columns
    last_steps: Sequence[str] = ()  # the names of a tree's last steps, from the final backwards


class EliminationFormat(BracketFormat):
    layout = Layout.FIXTURES
    adds_up_points = False
    takes_wishes = False

    @abstractmethod
    def fixtures(self, bracket: Competition, entries: int) -> list[Fixture]:
        """Every table that may be played, in order."""

    @abstractmethod
    def sections(self, bracket: Competition, fixtures: Sequence[Fixture]) -> list[Section]:
        """How the fixtures are grouped in the diagram."""

    def table_count(self, bracket: Competition, entries: int) -> int:
        return len(self.fixtures(bracket, entries))

    def seat_next(self, bracket: Competition, changed: Table | None) -> bool:
        return self._fill_fixtures(bracket, may_replay=False)

    def carry_forward(self, table: Table, seats: Sequence[Seat], played: IfPlayed | None) -> None:
        bracket = table.competition
        row = Table.objects.filter(pk=table.pk)
        order = decide(table, seats).order
        try:
            with transaction.atomic():
                row.update(order=order, order_is_kept=False)
                is_over = self._fill_fixtures(bracket, may_replay=played == "replay")
                save_status(bracket, is_over=is_over)
        except QuestionError:
            if played != "keep":
                raise
            row.update(order_is_kept=True)
        table.refresh_from_db(fields=["order", "order_is_kept"])

    def _fill_fixtures(self, bracket: Competition, *, may_replay: bool) -> bool:
        """Give every table the entries that the results call for, and say whether there is a champion."""
        seeds = seeds_of(bracket)
        fixtures = self.fixtures(bracket, len(seeds))
        saved = tables_of(bracket).select_related("sitting").prefetch_related("seats")
        tables = {table.key: table for table in saved}
        results = {key: table.order for key, table in tables.items() if table.order}
        replayed = []
        for fixture in fixtures:
            is_needed = fixture.side != Side.DECIDER or fixture in elimination.needed(
                fixtures, seeds, results
            )
            if not is_needed and fixture.key not in tables:
                continue
            table = tables.get(fixture.key) or _create_table(bracket, fixture)
            wanted = elimination.occupants(fixture, seeds, results) if is_needed else []
            if not _is_seated_as(table, wanted):
                if table.is_finished or table.rounds.exists():
                    replayed.append(fixture.key)
                    audit(
                        None,
                        bracket.club,
                        Action.TABLE_CLEARED_TO_BE_PLAYED_AGAIN,
                        table=table.pk,
                        before=rounds_of(table),
                    )
                results.pop(fixture.key, None)
                reseat(table, wanted)
            if not is_needed:
                table.sitting.delete()
        if replayed and not may_replay:
            names = name_tables(replayed)
            question = f"This changes who went through, and later tables have been played: {names}."
            raise QuestionError(question, _IF_PLAYED, field="played")
        return elimination.champion(fixtures, seeds, results) is not None

    def waiting_for(self, table: Table) -> list[Key]:
        bracket = table.competition
        fixtures = {fixture.key: fixture for fixture in self.fixtures(bracket, bracket.entries.count())}
        feeders = {source.table for source in fixtures[table.key].sources if isinstance(source, Place)}
        undecided = tables_of(bracket).filter(order=[]).values_list("sitting__number", "number")
        return sorted(feeders.intersection(undecided))

    def standings(self, competition: Competition) -> Sequence[Standing]:
        if competition.is_open:
            return []
        entries = list(competition.entries.with_names())
        seeds = [entry.pk for entry in entries]
        orders = tables_of(competition).values_list("sitting__number", "number", "order")
        results = {(sitting, number): order for sitting, number, order in orders if order}
        seats = defaultdict(list)
        for seat in Seat.objects.filter(entry__competition=competition).order_by("table_id"):
            seats[seat.entry_id].append(seat)

        progress: dict[int, tuple[float, int]] = dict.fromkeys(seeds, (_STILL_IN, 0))
        for pk, fixture in elimination.exits(self.fixtures(competition, len(entries)), seeds, results):
            # Only at the final table does the place among those who lost count.
            place = seats[pk][-1].place if fixture.side == Side.FINAL else None
            progress[pk] = (fixture.stage, -place if place else 0)
        ranks = shared_places(list(progress.values()))
        wins = Counter(order[0] for order in results.values())
        rows = [
            _standing(rank, entry, seats[entry.pk], wins[entry.pk])
            for rank, entry in zip(ranks, entries, strict=True)
        ]
        return sorted(rows, key=lambda row: row.rank)

    def how_it_ranks(self, competition: Competition) -> str:
        return "Ranked by how far each entry got; those who went out at the same step share a rank."

    def small_print(self, competition: Competition) -> list[str]:
        return []


def _create_table(bracket: Competition, fixture: Fixture) -> Table:
    sitting_number, number = fixture.key
    sitting, _ = bracket.sittings.get_or_create(number=sitting_number)
    table = new_table(sitting, number, advancing=fixture.advancing, status=Table.Status.WAITING)
    table.save()
    return table


def _is_seated_as(table: Table, entries: Sequence[int | None]) -> bool:
    wanted = {number: entry for number, entry in enumerate(entries, 1) if entry}
    return wanted == {seat.number: seat.entry_id for seat in table.seats.all()}


def _standing(rank: int, entry: Entry, seats: list[Seat], wins: int) -> Standing:
    return Standing(
        rank=rank,
        entry=entry,
        played=len([seat for seat in seats if seat.place]),
        wins=wins,
        tournament_points=sum(seat.points for seat in seats),
        league_points=sum(seat.league_points for seat in seats),
    )
