"""Reading a competition's games, and laying its results out as rows. The first row of each kind is its header."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from games.scoring import Row, Sheet
from league.bots.models import Version
from league.clubs.models import Club
from league.competitions.formats import format_of
from league.competitions.formats.base import Layout
from league.competitions.models import Competition, Round, Seat, Sitting, Table
from league.competitions.models.tables import HAS_SCORES
from league.competitions.ranking.rows import Standing
from league.competitions.seating.tables import tables_of
from league.competitions.sheets.grid import ScoredSheet, scored
from league.competitions.sheets.loading import clearing_order, names_of
from league.competitions.standings.competitions import standings

#: With more, an export is sent as it is made, and the results page leaves out the rounds.
MANY_GAMES = 300


class PlayedTable(NamedTuple):
    table: Table
    seats: list[Seat]


def has_many_games(club: Club) -> bool:
    return Table.objects.filter(sitting__competition__club=club).count() > MANY_GAMES


def game_count(competition: Competition) -> int:
    return tables_of(competition).filter(HAS_SCORES).count()


def played_sittings(competition: Competition) -> Iterator[tuple[Sitting, list[PlayedTable]]]:
    """Yield the tables of people that have a score, a sitting at a time, so that they never fill the memory."""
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


def _notes(row: Standing) -> str:
    return "; ".join(["Champion", *row.notes] if row.is_champion else row.notes)


_PROGRESS_COLUMNS: dict[str, Callable[[Standing], Any]] = {
    "Rank": lambda row: row.rank,
    "Name": lambda row: row.entry.name,
    "Played": lambda row: row.played,
    "Wins": lambda row: row.wins,
    "Note": _notes,
}
_POINTS_COLUMNS: dict[str, Callable[[Standing], Any]] = {
    "Rank": lambda row: row.rank,
    "Name": lambda row: row.entry.name,
    "Score": lambda row: round(row.score, 1),
    "Nights": lambda row: len(row.nights),
    "Games": lambda row: row.played,
    "Wins": lambda row: row.wins,
    "Tournament points": lambda row: row.tournament_points,
    "League points": lambda row: round(row.league_points, 1),
    "Tie broken by": lambda row: ", ".join(row.separated_by),
    "Note": _notes,
}


_LADDER_COLUMNS: dict[str, Callable[[Standing], Any]] = {
    "Rank": lambda row: row.rank if row.has_medal else None,
    "Name": lambda row: row.entry.name,
    "Rating": lambda row: round(row.score, 2) if row.interval else None,
    "At least": lambda row: round(row.interval[0], 2) if row.interval else None,
    "At most": lambda row: round(row.interval[1], 2) if row.interval else None,
    "Games": lambda row: row.played,
    "Note": _notes,
}
_COLUMNS = {
    Layout.NIGHTS: _POINTS_COLUMNS,
    Layout.SITTINGS: _POINTS_COLUMNS,
    Layout.FIXTURES: _PROGRESS_COLUMNS,
    Layout.LADDER: _LADDER_COLUMNS,
}


def standings_rows(competition: Competition) -> Iterator[list[Any]]:
    format = format_of(competition)
    columns = _COLUMNS[format.layout]
    headings = [heading for heading in columns if heading != "Nights" or format.has_nights]
    yield headings
    for row in standings(competition):
        yield [columns[heading](row) for heading in headings]


def round_rows(competition: Competition) -> Iterator[list[Any]]:
    """A row for each player in each deal."""
    yield [
        "Date",
        "Sitting",
        "Table",
        "Round",
        "Seat",
        "Name",
        "Layout",
        "Cleared",
        "Points",
        "Total",
        "Note",
    ]
    for sitting, played in played_sittings(competition):
        date = sitting.night.date if sitting.night else None
        for table, names, game in with_sheets(sitting, played):
            rows_of = _rows_of_totals if table.typed_totals else _rows_of_game
            for row in rows_of(table, names, game.sheet):
                yield [date, sitting.number, table.number, *row]


def _rows_of_totals(table: Table, names: list[str], sheet: Sheet) -> Iterator[list[Any]]:
    for seat, name in enumerate(names):
        total = table.typed_totals[seat % sheet.sides]
        if total is not None:
            yield [None, seat + 1, name, None, None, total, total, "void" if table.is_void else "totals only"]


def _rows_of_game(table: Table, names: list[str], sheet: Sheet) -> Iterator[list[Any]]:
    for row in sheet.rows:
        order = clearing_order(sheet, row)
        note = _note(table, row)
        for seat, layout in enumerate(row.layouts):
            if layout:
                cleared = order.get(seat % sheet.sides)
                points = layout if cleared else 0
                yield [row.round, seat + 1, names[seat], layout, cleared, points, row.points[seat], note]


def _note(table: Table, row: Row) -> str | None:
    if not row.cleared:
        return "blocked"
    if table.is_void:
        return "void"
    return "corrected" if table.is_corrected else None


def owner_rows(competition: Competition) -> Iterator[list[Any]]:
    """The mark sheet: every entrant's results here and in each final, even if they entered nothing. For organisers."""
    if format_of(competition).layout == Layout.LADDER:
        figures = {heading: _LADDER_COLUMNS[heading] for heading in ("Rank", "Games", "Rating")}
    else:
        figures = {
            "Rank": lambda row: row.rank,
            "Series": lambda row: row.played,
            "Won": lambda row: row.wins,
        }
    header = ["Owner", "Bot", "Version", "Trial", *figures, "Name in the standings", "Note"]
    finals = list(competition.fed_competitions.order_by("pk"))
    header += [f"Rank in {final.name}" for final in finals]
    ranks_in_finals = [_ranks_by_bot(final) for final in finals]
    yield header
    by_entry = {row.entry.pk: row for row in standings(competition)}
    table = competition.trial_table
    rows: list[list[Any]] = []
    owners = set()
    for entry in competition.entries.select_related("version__bot__owner", "version__trial"):
        version = entry.version
        if version is None or version.bot.owner is None:
            continue
        owners.add(version.bot.owner_id)
        status = version.status_at(table)
        # Once a contest has stopped taking entries, nothing more is tried for it.
        if status == Version.Status.TESTING and not competition.takes_entries:
            status = version.status
        about = [version.bot.owner.username, version.bot.name, version.number, status.value]
        standing = by_entry.get(entry.pk)
        results = [column(standing) if standing else None for column in figures.values()]
        in_finals = [ranks.get(version.bot_id) for ranks in ranks_in_finals]
        rows.append([*about, *results, entry.name, _notes(standing) if standing else None, *in_finals])
    for entrant in competition.entrants.exclude(user__in=owners).select_related("user"):
        rows.append([entrant.user.username])
    for row in sorted(rows, key=lambda row: row[0].casefold()):
        yield row + [None] * (len(header) - len(row))


def _ranks_by_bot(final: Competition) -> dict[int, int]:
    """A rank is a mark only once the final has finished."""
    rows = standings(final) if final.is_finished else []
    return {row.entry.version.bot_id: row.rank for row in rows if row.entry.version}
