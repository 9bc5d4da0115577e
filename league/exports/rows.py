"""Reading a competition's games, and laying its results out as rows. The first row of each kind is its header."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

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
from league.competitions.standings.titles import Kind, Title

#: With more, an export is sent as it is made, and the results page leaves out the rounds.
MANY_GAMES = 300
_TRIAL_STATUSES = {
    Version.Status.TESTING: pgettext_lazy("a bot in a spreadsheet", "testing"),
    Version.Status.WORKING: pgettext_lazy("a bot in a spreadsheet", "working"),
    Version.Status.FAULTY: pgettext_lazy("a bot in a spreadsheet", "faulty"),
}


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
    notes = [Title(Kind.CHAMPION), *row.notes] if row.is_champion else row.notes
    return pgettext("between a row's notes", "; ").join(map(str, notes))


#: Each column's heading, with the function that gives a row's cell.
_Columns = dict[str, Callable[[Standing], Any]]


def _progress_columns() -> _Columns:
    return {
        pgettext("spreadsheet heading", "Rank"): lambda row: row.rank,
        pgettext("spreadsheet heading", "Name"): lambda row: row.entry.name,
        pgettext("spreadsheet heading", "Played"): lambda row: row.played,
        pgettext("spreadsheet heading", "Wins"): lambda row: row.wins,
        pgettext("spreadsheet heading", "Note"): _notes,
    }


def _points_columns(*, has_nights: bool) -> _Columns:
    nights: _Columns = (
        {pgettext("spreadsheet heading", "Nights"): lambda row: len(row.nights)} if has_nights else {}
    )
    return {
        pgettext("spreadsheet heading", "Rank"): lambda row: row.rank,
        pgettext("spreadsheet heading", "Name"): lambda row: row.entry.name,
        pgettext("spreadsheet heading", "Score"): lambda row: round(row.score, 1),
        **nights,
        pgettext("spreadsheet heading", "Games"): lambda row: row.played,
        pgettext("spreadsheet heading", "Wins"): lambda row: row.wins,
        _("Tournament points"): lambda row: row.tournament_points,
        _("League points"): lambda row: round(row.league_points, 1),
        pgettext("spreadsheet heading", "Tie broken by"): lambda row: ", ".join(map(str, row.separated_by)),
        pgettext("spreadsheet heading", "Note"): _notes,
    }


def _ladder_rank(row: Standing) -> int | None:
    return row.rank if row.has_medal else None


def _rating(row: Standing) -> float | None:
    return round(row.score, 2) if row.interval else None


def _ladder_columns() -> _Columns:
    return {
        pgettext("spreadsheet heading", "Rank"): _ladder_rank,
        pgettext("spreadsheet heading", "Name"): lambda row: row.entry.name,
        pgettext("spreadsheet heading", "Rating"): _rating,
        pgettext("spreadsheet heading", "At least"): lambda row: (
            round(row.interval[0], 2) if row.interval else None
        ),
        pgettext("spreadsheet heading", "At most"): lambda row: (
            round(row.interval[1], 2) if row.interval else None
        ),
        pgettext("spreadsheet heading", "Games"): lambda row: row.played,
        pgettext("spreadsheet heading", "Note"): _notes,
    }


def standings_rows(competition: Competition) -> Iterator[list[Any]]:
    format = format_of(competition)
    if format.layout == Layout.LADDER:
        columns = _ladder_columns()
    elif format.layout == Layout.FIXTURES:
        columns = _progress_columns()
    else:
        columns = _points_columns(has_nights=format.has_nights)
    yield list(columns)
    for row in standings(competition):
        yield [cell(row) for cell in columns.values()]


def round_rows(competition: Competition) -> Iterator[list[Any]]:
    """A row for each player in each deal."""
    yield [
        pgettext("spreadsheet heading", "Date"),
        pgettext("spreadsheet heading", "Sitting"),
        pgettext("spreadsheet heading", "Table"),
        pgettext("spreadsheet heading", "Round"),
        pgettext("spreadsheet heading", "Seat"),
        pgettext("spreadsheet heading", "Name"),
        pgettext("spreadsheet heading", "Layout"),
        pgettext("spreadsheet heading", "Cleared"),
        pgettext("spreadsheet heading", "Points"),
        pgettext("spreadsheet heading", "Total"),
        pgettext("spreadsheet heading", "Note"),
    ]
    for sitting, played in played_sittings(competition):
        date = sitting.night.date if sitting.night else None
        for table, names, game in with_sheets(sitting, played):
            rows_of = _rows_of_totals if table.typed_totals else _rows_of_game
            for row in rows_of(table, names, game.sheet):
                yield [date, sitting.number, table.number, *row]


def _rows_of_totals(table: Table, names: list[str], sheet: Sheet) -> Iterator[list[Any]]:
    note = (
        pgettext("note on a round", "void") if table.is_void else pgettext("note on a round", "totals only")
    )
    for seat, name in enumerate(names):
        total = table.typed_totals[seat % sheet.sides]
        if total is not None:
            yield [None, seat + 1, name, None, None, total, total, note]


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
        return pgettext("note on a round", "blocked")
    if table.is_void:
        return pgettext("note on a round", "void")
    return pgettext("note on a round", "corrected") if table.is_corrected else None


def owner_rows(competition: Competition) -> Iterator[list[Any]]:
    """The mark sheet: every entrant's results here and in each final, even if they entered nothing. For organisers."""
    figures: _Columns
    if format_of(competition).layout == Layout.LADDER:
        figures = {
            pgettext("spreadsheet heading", "Rank"): _ladder_rank,
            pgettext("spreadsheet heading", "Games"): lambda row: row.played,
            pgettext("spreadsheet heading", "Rating"): _rating,
        }
    else:
        figures = {
            pgettext("spreadsheet heading", "Rank"): lambda row: row.rank,
            pgettext("spreadsheet heading", "Series"): lambda row: row.played,
            pgettext("spreadsheet heading", "Won"): lambda row: row.wins,
        }
    header = [
        pgettext("spreadsheet heading", "Owner"),
        pgettext("spreadsheet heading", "Bot"),
        pgettext("spreadsheet heading", "Version"),
        pgettext("spreadsheet heading", "Trial"),
        *figures,
        pgettext("spreadsheet heading", "Name in the standings"),
        pgettext("spreadsheet heading", "Note"),
    ]
    finals = list(competition.fed_competitions.order_by("pk"))
    header += [pgettext("spreadsheet heading", "Rank in %(final)s") % {"final": final} for final in finals]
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
        about = [str(version.bot.owner), str(version.bot), version.number, str(_TRIAL_STATUSES[status])]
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
