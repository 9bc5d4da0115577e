"""A bracket laid out to be drawn: as a tree, as columns of tables, or as a cross table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet

from league.arena import results
from league.competitions import shapes
from league.competitions.models import SHARE_PARTS, Competition, Entry, Seat, Table
from league.competitions.totals import named_seats
from league.planning.elimination import Fixture, Key, Place, Side, Source

Box = dict[str, Any]
_STEPS = ["Final", "Semi-finals", "Quarter-finals"]


def tables_of(bracket: Competition) -> QuerySet[Table]:
    tables = Table.objects.filter(sitting__competition=bracket).select_related("sitting", "series")
    return tables.prefetch_related(named_seats())


def box(bracket: Competition, table: Table, fixture: Fixture | None = None) -> Box:
    through = table.order[: table.advancing]
    lines = {}
    for seat, result in zip(table.seats.all(), results.bot_results(table), strict=True):
        won = (
            seat.entry_id in through if table.advancing else seat.place == 1 and seat.share > SHARE_PARTS // 2
        )
        figure = (
            f"{result.share:.1%}" if result.share is not None else seat.points if table.rounds_played else ""
        )
        lines[seat.number] = {
            "entry": seat.entry,
            "figure": figure,
            "won": won,
            "lost": not won and bool(table.order if table.advancing else (seat.place or 0) > 1),
        }
    if fixture:
        lines = {n: lines.get(n) or {"from": _origin(source)} for n, source in enumerate(fixture.sources, 1)}
    series = results.series_of(table)
    tally = series.tally if series else None
    if tally and tally.verdict:
        foot = results.VERDICT_WORDS[tally.verdict]
    elif table.is_playing:
        foot = "" if bracket.has_bots else f"Playing round {table.rounds_played + 1}"
    elif table.is_finished and table.advancing and not table.order:
        foot = "Play-off needed"
    else:
        foot = table.get_status_display() + ", corrected" * table.is_corrected
    label = "{}.{}".format(*shapes.key_of(table))
    return {
        "table": table,
        "label": label,
        "lines": list(lines.values()),
        "foot": foot,
        "games": tally.games if tally else 0,
    }


def _origin(source: Source) -> str:
    assert isinstance(source, Place)
    return "{} at {}.{}".format(ordinal(source.place), *source.table)


def elimination_picture(bracket: Competition, entries: Sequence[Entry]) -> dict[str, Any]:
    fixtures = {each.key: each for each in shapes.fixtures_of(bracket, len(entries))}
    boxes = {
        (key := shapes.key_of(table)): box(bracket, table, fixtures[key]) for table in tables_of(bracket)
    }
    seeds = {entry.seeding: entry for entry in entries}

    def node(source: Source) -> Box:
        if isinstance(source, int):
            return {"bye": seeds[source]}
        feeders = fixtures[source.table].sources if source.table[0] > 1 else ()
        return boxes[source.table] | {"feeders": [node(feeder) for feeder in feeders]}

    def tree(title: str, top: Key, names: list[str]) -> dict[str, Any]:
        steps = [
            names[top[0] - n] if top[0] - n < len(names) else f"Sitting {n}" for n in range(1, top[0] + 1)
        ]
        return {"title": title, "tree": node(Place(top, 1)), "steps": steps}

    def columns(title: str, chosen: Iterable[Fixture]) -> dict[str, Any]:
        stages = defaultdict(list)
        for fixture in chosen:
            if fixture.key in boxes:
                stages[fixture.stage].append(fixture)
        names = {Side.FINAL: "Final", Side.DECIDER: "Decider"}
        found = [
            (
                names.get(stage[0].side, f"{'Step' if title else 'Sitting'} {number}"),
                [boxes[each.key] for each in stage],
            )
            for number, (_, stage) in enumerate(sorted(stages.items()), 1)
        ]
        return {"title": title, "columns": found}

    def side(*sides: Side) -> list[Fixture]:
        return [each for each in fixtures.values() if each.side in sides]

    if bracket.format == Competition.Format.DOUBLE_ELIMINATION:
        parts = [tree("Unbeaten", side(Side.MAIN)[-1].key, [])]
        parts += [columns("One loss", side(Side.LOSERS))] if side(Side.LOSERS) else []
        return {"parts": [*parts, columns("Final", side(Side.FINAL, Side.DECIDER))]}
    if bracket.advancing > 1:
        return {"parts": [columns("", fixtures.values())]}
    return {
        "parts": [tree("", max(fixtures), _STEPS if shapes.entries_a_table(bracket) == 2 else _STEPS[:1])]
    }


def cross_table(
    bracket: Competition, entries: Sequence[Entry]
) -> list[tuple[Entry, list[list[Seat] | None]]]:
    """For each entry, its seats against each other entry. For tables of two."""
    seats = Seat.objects.filter(table__sitting__competition=bracket)
    at_table = defaultdict(list)
    for seat in seats:
        at_table[seat.table_id].append(seat)
    met = defaultdict(list)
    for one, other in at_table.values():
        met[one.entry_id, other.entry_id].append(one)
        met[other.entry_id, one.entry_id].append(other)
    return [
        (row, [None if row == column else met[row.pk, column.pk] for column in entries]) for row in entries
    ]
