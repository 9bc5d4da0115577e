"""One table of a bracket as a box, with a line for each seat. brackets/box.html draws it."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet

from games.series.judging import Tally
from league.arena import results
from league.competitions.models import SHARE_PARTS, Competition, Seat, Table
from league.competitions.modes import mode_of
from league.competitions.seating.tables import tables_of
from league.competitions.sheets.loading import named_seats
from league.planning.elimination import Fixture, Key, Place, Source

Box = dict[str, Any]


def tables_for_boxes(bracket: Competition) -> QuerySet[Table]:
    return tables_of(bracket).select_related("sitting", "series").prefetch_related(named_seats())


def box(table: Table, fixture: Fixture | None = None) -> Box:
    """With its fixture, a seat that is still empty says where it will be filled from."""
    by_seat = {
        seat.number: _line(table, seat, result)
        for seat, result in zip(table.seats.all(), results.bot_results(table), strict=True)
    }
    if fixture:
        lines = [by_seat.get(number) or _origin(source) for number, source in enumerate(fixture.sources, 1)]
    else:
        lines = list(by_seat.values())
    tally = results.tally_of(table)
    return {
        "table": table,
        "label": _label(table.key),
        "lines": lines,
        "foot": _foot(table, tally),
        "games": tally.games if tally else 0,
    }


def _line(table: Table, seat: Seat, result: results.BotResult) -> dict[str, Any]:
    if table.advancing:
        won = seat.entry_id in table.through
        lost = bool(table.order) and not won
    else:
        won = seat.place == 1 and seat.share > SHARE_PARTS // 2
        lost = seat.place is not None and seat.place > 1
    if result.share is not None:
        figure = f"{result.share:.1%}"
    elif table.rounds_played:
        figure = str(seat.points)
    else:
        figure = ""
    return {"entry": seat.entry, "figure": figure, "won": won, "lost": lost}


def _origin(source: Source) -> dict[str, Any]:
    assert isinstance(source, Place)
    return {"from": f"{ordinal(source.place)} at {_label(source.table)}"}


def _label(key: Key) -> str:
    sitting, table = key
    return f"{sitting}.{table}"


def _foot(table: Table, tally: Tally | None) -> str:
    """The table's state in words. A series in play has none, and shows a progress bar."""
    if tally and tally.verdict:
        return results.VERDICT_WORDS[tally.verdict]
    if table.is_playing:
        return f"Playing round {table.rounds_played + 1}" if mode_of(table).is_scored_by_hand else ""
    if table.is_finished and table.advancing and not table.order:
        return "Play-off needed"
    status = table.get_status_display()
    return f"{status}, corrected" if table.is_corrected else status
