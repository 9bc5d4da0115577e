"""The diagram of a knock-out or a double elimination, as trees and columns of boxes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from league.competitions.formats import format_of
from league.competitions.formats.elimination import EliminationFormat, Section
from league.competitions.models import Competition, Entry
from league.pages.brackets.boxes import Box, box, tables_for_boxes
from league.planning.elimination import Key, Place, Side, Source

_STAGE_NAMES = {Side.FINAL: "Final", Side.DECIDER: "Decider"}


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
        """A box with the boxes that feed it, or a seed's bye."""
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
    """The heading of each level of a tree."""
    last_sitting, _ = section.fixtures[-1].key
    names = dict(zip(range(last_sitting, 0, -1), section.last_steps, strict=False))
    return [names.get(number, f"Stage {number}") for number in range(1, last_sitting + 1)]


def _columns(section: Section, boxes: Mapping[Key, Box]) -> list[tuple[str, list[Box]]]:
    """The heading and the boxes of each stage. A decider has no box until it is needed."""
    stages = defaultdict(list)
    for fixture in section.fixtures:
        if fixture.key in boxes:
            stages[fixture.stage].append(fixture)
    columns = []
    for number, stage in enumerate(sorted(stages), 1):
        fixtures = stages[stage]
        # The stages of a titled part are not the bracket's sittings, so they are not called that.
        numbered = f"Step {number}" if section.title else f"Stage {number}"
        columns.append((_STAGE_NAMES.get(fixtures[0].side, numbered), [boxes[each.key] for each in fixtures]))
    return columns
