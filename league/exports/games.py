"""Reading every game of a competition, a sitting at a time, so that a large one never fills the memory."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from league.competitions.models import Competition, Round, Seat, Sitting, Table
from league.competitions.models.tables import HAS_SCORES
from league.competitions.seating.tables import tables_of
from league.competitions.sheets.grid import ScoredSheet, scored
from league.competitions.sheets.loading import names_of

#: With more, an export is sent as it is made, and the results page leaves out the rounds.
MANY_GAMES = 300


class PlayedTable(NamedTuple):
    table: Table
    seats: list[Seat]


def game_count(competition: Competition) -> int:
    return tables_of(competition).filter(HAS_SCORES).count()


def played_sittings(competition: Competition) -> Iterator[tuple[Sitting, list[PlayedTable]]]:
    """Each sitting that has any, with its tables of people that have a score."""
    entries = competition.entries.with_names().in_bulk()
    for sitting in competition.sittings.select_related("night").order_by("night__date", "pk"):
        seats = defaultdict(list)
        for seat in Seat.objects.filter(table__sitting=sitting):
            # Someone who has been entered since the export began is looked up by themselves.
            seat.entry = entries.get(seat.entry_id) or seat.entry
            seats[seat.table_id].append(seat)
        tables = sitting.tables.filter(HAS_SCORES).order_by("number")
        if played := [PlayedTable(table, seats[table.pk]) for table in tables]:
            yield sitting, played


def with_sheets(
    sitting: Sitting, played: list[PlayedTable]
) -> Iterator[tuple[Table, list[str], ScoredSheet]]:
    rounds = defaultdict(list)
    for table_id, cleared in Round.objects.filter(table__sitting=sitting).values_list("table", "cleared"):
        rounds[table_id].append(cleared)
    for table, seats in played:
        yield table, names_of(seats), scored(table, seats, rounds[table.pk])
