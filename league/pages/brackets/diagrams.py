"""A bracket as a picture: a box for each table, laid out as a tree or in columns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from games.series.judging import Tally
from league.arena import results
from league.competitions.formats import format_of
from league.competitions.formats.elimination import EliminationFormat, Section
from league.competitions.models import SHARE_PARTS, Competition, Entry, Seat, Table
from league.competitions.modes import mode_of
from league.competitions.seating.tables import tables_of
from league.competitions.sheets.advancing import out_on_a_tie_break
from league.competitions.sheets.loading import named_seats
from league.core.words import ordinal, percent
from league.planning.elimination import Key, Place, Side, Source

Box = dict[str, Any]
_FINAL = pgettext_lazy("stage of a bracket", "Final")
_STAGE_NAMES = {
    Side.FINAL: _FINAL,
    Side.DECIDER: pgettext_lazy("stage of a bracket", "Decider"),
    Side.PLATE_FINAL: _FINAL,
}


def tables_for_boxes(bracket: Competition) -> QuerySet[Table]:
    return tables_of(bracket).select_related("sitting", "series").prefetch_related(named_seats())


def box(table: Table, undecided: Sequence[Source] = ()) -> Box:
    """Return a table's box. A seat that waits for one of the `undecided` places says where it will be filled from."""
    seats = list(table.seats.all())
    by_seat = {
        seat.number: _line(table, seat, result)
        for seat, result in zip(seats, results.bot_results(table), strict=True)
    }
    origins = iter(undecided)
    lines = [
        by_seat.get(number) or _origin(next(origins)) for number in range(1, len(seats) + len(undecided) + 1)
    ]
    if table.is_bye:
        lines.append({"from": _("Nobody else") if seats else _("Nobody")})
    tally = results.tally_of(table)
    return {
        "table": table,
        "lines": lines,
        "foot": _foot(table, seats, tally),
        "games": tally.games if tally else 0,
    }


def _line(table: Table, seat: Seat, result: results.BotResult) -> dict[str, Any]:
    if table.advancing:
        won = table.sends_through(seat.entry_id)
        lost = seat.entry.is_guest or (table.is_decided and not won)
    else:
        won = seat.won and seat.share > SHARE_PARTS // 2
        lost = seat.is_absent or (seat.place is not None and seat.place > 1)
    if result.forfeited:
        figure = pgettext("in a bracket's box", "forfeited")
    elif result.share is not None:
        figure = percent(result.share)
    elif seat.has_left and seat.remark:
        figure = str(seat.remark)
    elif table.rounds_played:
        figure = str(seat.points)
    else:
        figure = ""
    return {"entry": seat.entry, "figure": figure, "won": won, "lost": lost}


def _origin(source: Source) -> dict[str, Any]:
    assert isinstance(source, Place)
    sitting, table = source.table
    # Translators: The place is an ordinal, such as “1st”.
    origin = _("%(place)s at stage %(stage)s, table %(table)s")
    return {"from": origin % {"place": ordinal(source.place), "stage": sitting, "table": table}}


def _foot(table: Table, seats: Sequence[Seat], tally: Tally | None) -> str:
    """Return the table's state in words. A series in play has none, and shows a progress bar."""
    if tally and tally.verdict:
        return str(results.VERDICT_WORDS[tally.verdict])
    if table.is_playing:
        playing = _("Playing round %(number)s") % {"number": table.rounds_played + 1}
        return playing if mode_of(table).has_sheet else ""
    if table.is_finished and table.advancing and not table.is_decided:
        return _("Play-off needed")
    if any(seat.outcome == Seat.Outcome.WALKOVER for seat in seats):
        return pgettext("in a bracket's box", "Walkover")
    if table.is_finished and all(seat.is_absent for seat in seats):
        return pgettext("in a bracket's box", "Not played")
    if out_on_a_tie_break(table, seats):
        return _("After a play-off") if table.play_off else _("On rounds cleared first")
    status = table.get_status_display()
    # Translators: The status is a table's, such as “Finished”.
    return _("%(status)s, corrected") % {"status": status} if table.is_corrected else status


def fixtures_diagram(bracket: Competition, entries: Sequence[Entry]) -> dict[str, Any]:
    format = format_of(bracket)
    assert isinstance(format, EliminationFormat)
    in_order = format.fixtures(bracket, len(entries))
    fixtures = {fixture.key: fixture for fixture in in_order}
    tables = {table.key: table for table in tables_for_boxes(bracket)}
    boxes = {}
    for key, table in tables.items():
        places = [source for source in fixtures[key].sources if isinstance(source, Place)]
        boxes[key] = box(table, [place for place in places if not tables[place.table].is_decided])
    seeds = {entry.seeding: entry for entry in entries}

    def node(source: Source) -> Box:
        """Return a box with the boxes that feed it, or a seed's bye."""
        if isinstance(source, int):
            return {"bye": seeds[source]}
        sitting, _ = source.table
        feeders = fixtures[source.table].sources if sitting > 1 else ()
        return boxes[source.table] | {"feeders": [node(feeder) for feeder in feeders]}

    parts: list[dict[str, Any]] = []
    for section in format.sections(bracket, in_order):
        if section.is_tree:
            top = section.fixtures[-1].key
            parts.append({"title": section.title, "tree": node(Place(top, 1)), "steps": _steps(section)})
        else:
            parts.append({"title": section.title, "columns": _columns(section, boxes)})
    return {"parts": parts}


def _steps(section: Section) -> list[str]:
    """Return the heading of each level of a tree."""
    last_sitting, _ = section.fixtures[-1].key
    names = dict(zip(range(last_sitting, 0, -1), section.last_steps, strict=False))
    return [names.get(number) or _stage_title(number) for number in range(1, last_sitting + 1)]


def _stage_title(number: int) -> str:
    return _("Stage %(number)s") % {"number": number}


def _columns(section: Section, boxes: Mapping[Key, Box]) -> list[tuple[str, list[Box]]]:
    """Return the heading and the boxes of each stage. A decider has no box until it is needed."""
    stages = defaultdict(list)
    for fixture in section.fixtures:
        if fixture.key in boxes:
            stages[fixture.stage].append(fixture)
    columns = []
    for number, stage in enumerate(sorted(stages), 1):
        fixtures = stages[stage]
        side = fixtures[0].side
        if side in _STAGE_NAMES:
            heading = str(_STAGE_NAMES[side])
        elif section.title and not side.is_extra:
            # The stages of a double elimination's parts are not its sittings, so they are not called that.
            heading = pgettext("of one part of a bracket", "Step %(number)s") % {"number": number}
        else:
            heading = _stage_title(stage)
        columns.append((heading, [boxes[each.key] for each in fixtures]))
    return columns
