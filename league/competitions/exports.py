"""Results as rows for a spreadsheet."""

from collections.abc import Iterator
from typing import Any

from games.scoring import Sheet
from league.competitions.models import Competition, Table
from league.competitions.standings import standings
from league.competitions.totals import named_seats, names_of, sheet_of


def standings_rows(competition: Competition) -> Iterator[list[Any]]:
    rows = standings(competition)
    if competition.is_elimination:
        yield ["Rank", "Name", "Played", "Wins"]
        yield from ([row.rank, row.entry.name, row.played, row.wins] for row in rows)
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
        counts = [len(row.nights), row.played, row.wins, row.tournament_points, round(row.league_points, 1)]
        yield [row.rank, row.entry.name, round(row.score, 1), *counts, ", ".join(row.separated_by)]


def scored_tables(competition: Competition) -> Iterator[tuple[Table, list[str], Sheet]]:
    """Each table of people that has a round, with its names and its sheet."""
    tables = Table.objects.filter(sitting__competition=competition, rounds_played__gt=0)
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
        night = table.sitting.night
        where = [night and night.date, table.sitting.number, table.number]
        note = "void" if table.status == Table.Status.VOID else "corrected" if table.is_corrected else None
        for row in sheet.rows:
            order = {seat % sheet.sides: position for position, seat in enumerate(row.cleared, 1)}
            for seat, layout in enumerate(row.layouts):
                if layout:
                    cleared = order.get(seat % sheet.sides)
                    scores = [layout, cleared, layout if cleared else 0, row.points[seat]]
                    yield [
                        *where,
                        row.round,
                        seat + 1,
                        names[seat],
                        *scores,
                        note if row.cleared else "blocked",
                    ]


def by_owner(competition: Competition) -> Iterator[list[Any]]:
    """Every entrant's results, including those who entered nothing. For organisers only."""
    yield ["Owner", "Bot", "Version", "Trial", "Rank", "Series", "Won"]
    ranked = {row.entry.pk: row for row in standings(competition)}
    rows: list[list[Any]] = []
    entered = set()
    for entry in competition.entries.select_related("version__bot__owner", "version__trial"):
        if (version := entry.version) and (owner := version.bot.owner):
            entered.add(owner.pk)
            result = [row.rank, row.played, row.wins] if (row := ranked.get(entry.pk)) else [None] * 3
            rows.append([owner.username, version.bot.name, version.number, version.status, *result])
    for entrant in competition.entrants.exclude(user__in=entered).select_related("user"):
        rows.append([entrant.user.username, *[None] * 6])
    yield from sorted(rows, key=lambda row: row[0].casefold())
