"""Results as rows for a spreadsheet. The first row of each is its header."""

from collections.abc import Iterator
from typing import Any

from games.scoring import Row, Sheet
from league.competitions.formats import format_of
from league.competitions.models import Competition, Table
from league.competitions.seating.tables import tables_of
from league.competitions.sheets.loading import clearing_order, named_seats, names_of, sheet_of
from league.competitions.standings.competitions import standings


def standings_rows(competition: Competition) -> Iterator[list[Any]]:
    rows = standings(competition)
    if not format_of(competition).adds_up_points:
        yield ["Rank", "Name", "Played", "Wins"]
        for row in rows:
            yield [row.rank, row.entry.name, row.played, row.wins]
        return
    yield [
        "Rank",
        "Name",
        "Score",
        "Nights",
        "Games",
        "Wins",
        "Tournament points",
        "League points",
        "Tie broken by",
    ]
    for row in rows:
        yield [
            row.rank,
            row.entry.name,
            round(row.score, 1),
            len(row.nights),
            row.played,
            row.wins,
            row.tournament_points,
            round(row.league_points, 1),
            ", ".join(row.separated_by),
        ]


def scored_tables(competition: Competition) -> Iterator[tuple[Table, list[str], Sheet]]:
    """Each table of people that has a round, with its names and its sheet."""
    tables = tables_of(competition).filter(rounds_played__gt=0)
    ordered = tables.select_related("sitting__night").order_by("sitting__night__date", "sitting_id", "number")
    for table in ordered.prefetch_related(named_seats(), "rounds").iterator(500):
        seats = list(table.seats.all())
        yield table, names_of(seats), sheet_of(table, seats)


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
    for table, names, sheet in scored_tables(competition):
        date = table.sitting.night.date if table.sitting.night else None
        for row in sheet.rows:
            order = clearing_order(sheet, row)
            for seat, layout in enumerate(row.layouts):
                if not layout:
                    continue
                cleared = order.get(seat % sheet.sides)
                points = layout if cleared else 0
                where = [date, table.sitting.number, table.number, row.round, seat + 1]
                yield [*where, names[seat], layout, cleared, points, row.points[seat], _note(table, row)]


def _note(table: Table, row: Row) -> str | None:
    if not row.cleared:
        return "blocked"
    if table.is_void:
        return "void"
    return "corrected" if table.is_corrected else None


def owner_rows(competition: Competition) -> Iterator[list[Any]]:
    """Every entrant's results, including those who entered nothing. For organisers only."""
    header = ["Owner", "Bot", "Version", "Trial", "Rank", "Series", "Won"]
    yield header
    results = {row.entry.pk: [row.rank, row.played, row.wins] for row in standings(competition)}
    rows: list[list[Any]] = []
    owners = set()
    for entry in competition.entries.select_related("version__bot__owner", "version__trial"):
        version = entry.version
        if version and version.bot.owner:
            owners.add(version.bot.owner_id)
            about = [version.bot.owner.username, version.bot.name, version.number, version.status.value]
            rows.append([*about, *results.get(entry.pk, [])])
    for entrant in competition.entrants.exclude(user__in=owners).select_related("user"):
        rows.append([entrant.user.username])
    for row in sorted(rows, key=lambda row: row[0].casefold()):
        yield row + [None] * (len(header) - len(row))
