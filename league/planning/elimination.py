"""Knock-out and double-elimination brackets.

A bracket is a list of fixtures: tables whose seats are filled by seeds, or by places at earlier tables. It
depends only on the number of entries and the table size. The functions at the end combine it with the results
so far, to say who sits where and who has won.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import ceil
from typing import NamedTuple

from games.errors import GarbageError
from games.messages import Wording

_NO_ENTRIES = Wording("bracket_no_entries", "A bracket needs at least two entries, and this one has none.")
_ONE_ENTRY = Wording("bracket_one_entry", "A bracket needs at least two entries, and this one has 1.")
_TOO_MANY_ADVANCE = Wording(
    "bracket_too_many_advance", "From a table of %(size)s, 1 to %(most)s can advance, not %(advancing)s."
)

#: A sitting's number and a table's, both from 1.
Key = tuple[int, int]


class Result(NamedTuple):
    """A decided table. `through` is shorter than `advancing` if too few stayed, and longer for joint champions."""

    order: Sequence[int]  # every entry, best first
    through: Sequence[int]
    advancing: int = 1


Results = Mapping[Key, Result]


class Place(NamedTuple):
    """Whoever finishes in this place, counted from 1, at this table."""

    table: Key
    place: int


#: A seed's number, from 1, or a place at an earlier table.
Source = int | Place


class Side(StrEnum):
    """The part of a bracket that a fixture belongs to."""

    MAIN = "main"
    LOSERS = "losers"
    FINAL = "final"
    DECIDER = "decider"  # This is played only if the unbeaten finalist loses the final.
    THIRD_PLACE = "third_place"
    PLATE = "plate"
    PLATE_FINAL = "plate_final"

    @property
    def is_extra(self) -> bool:
        """Whether it is played by entries that can no longer be champion."""
        return self in (Side.THIRD_PLACE, Side.PLATE, Side.PLATE_FINAL)


@dataclass(frozen=True)
class Fixture:
    """One table of a bracket. `sources` says who fills each seat, and the best `advancing` of them go on."""

    key: Key
    sources: Sequence[Source]
    advancing: int
    side: Side
    stage: int  # Entries that go out at the same stage share a rank.


def require_field(entries: int) -> None:
    if entries == 0:
        raise GarbageError(_NO_ENTRIES())
    if entries < 2:
        raise GarbageError(_ONE_ENTRY())


def knockout(entries: int, size: int, advancing: int = 1) -> list[Fixture]:
    """The fewest tables that leave no byes for later sittings. The top seeds get the byes and the short tables."""
    require_field(entries)
    if not 1 <= advancing < size:
        raise GarbageError(_TOO_MANY_ADVANCE(size=size, most=size - 1, advancing=advancing))

    fixtures: list[Fixture] = []
    field: list[Source] = list(range(1, entries + 1))
    sitting = 1
    while len(field) > size:
        table_count = _table_count(len(field), size, advancing)
        # A table that would put nobody out is not played, and its seats are byes.
        going_out = len(field) - table_count * advancing
        tables_played = min(table_count, going_out)
        at_unplayed_tables = (table_count - tables_played) * advancing
        without_a_seat = len(field) - tables_played * size
        byes = max(at_unplayed_tables, without_a_seat)

        keys = [(sitting, number) for number in range(1, tables_played + 1)]
        tables = _snake_seeding(field[byes:], tables_played)
        for key, sources in zip(keys, tables, strict=True):
            fixtures.append(Fixture(key, sources, advancing, Side.MAIN, stage=sitting))
        qualifiers = [Place(key, place) for place in range(1, advancing + 1) for key in keys]
        field = [*field[:byes], *qualifiers]
        sitting += 1

    final = Fixture(key=(sitting, 1), sources=field, advancing=1, side=Side.FINAL, stage=sitting)
    return [*fixtures, final]


def _table_count(entries: int, size: int, advancing: int) -> int:
    """The fewest tables for this sitting after which no later sitting needs a bye."""
    fewest = ceil(entries / size)
    # With this many tables, every entry would advance.
    too_many = ceil(entries / advancing)
    for table_count in range(fewest, too_many):
        if _needs_no_byes(table_count * advancing, size, advancing):
            return table_count
    # So many advance that only full tables put anyone out. The seeds left over wait.
    return entries // size


@cache
def _needs_no_byes(entries: int, size: int, advancing: int) -> bool:
    """Whether this many entries can play down to a final, with every table putting someone out."""
    table_count = ceil(entries / size)
    if table_count == 1:
        return True
    smallest_table = entries // table_count
    if smallest_table <= advancing:
        return False
    return _needs_no_byes(table_count * advancing, size, advancing)


def _snake_seeding(field: list[Source], table_count: int) -> list[list[Source]]:
    """Deal the field out in rows, to and fro, so that the tables are equally strong."""
    tables: list[list[Source]] = [[] for _ in range(table_count)]
    for row_index, start in enumerate(range(0, len(field), table_count)):
        row = field[start : start + table_count]
        # A row that is not full also runs backwards, which leaves the short tables to the top seeds.
        runs_backwards = row_index % 2 == 1 or len(row) < table_count
        tables_in_order = tables[::-1] if runs_backwards else tables
        receiving = tables_in_order[: len(row)]
        for source, table in zip(_rotated_to_avoid_rematches(row, receiving), receiving, strict=True):
            table.append(source)
    return tables


def _rotated_to_avoid_rematches(row: list[Source], tables: list[list[Source]]) -> list[Source]:
    """The first rotation of the row that seats the fewest with someone from the table that they just left."""

    def rematch_count(rotation: list[Source]) -> int:
        seats = zip(rotation, tables, strict=True)
        rematches = [source for source, table in seats if _has_just_met(source, table)]
        return len(rematches)

    rotations = (row[shift:] + row[:shift] for shift in range(len(row)))
    return min(rotations, key=rematch_count)


def _has_just_met(source: Source, table: list[Source]) -> bool:
    if not isinstance(source, Place):
        return False
    return any(isinstance(seated, Place) and seated.table == source.table for seated in table)


#: A position in a double-elimination bracket. It is None where there are too few entries to fill it.
_Slot = Source | None


class _WinnerAndLoser(NamedTuple):
    winner: _Slot
    loser: _Slot


class _TablesOfTwo:
    """Collects the fixtures of a double-elimination bracket, and gives each its sitting and table number."""

    def __init__(self) -> None:
        self.fixtures: list[Fixture] = []
        self._tables_by_sitting: Counter[int] = Counter()

    def add(self, one: _Slot, other: _Slot, side: Side, stage: int) -> _WinnerAndLoser:
        """Add a table for these two. If either slot is empty, there is no table and no loser."""
        if one is None:
            return _WinnerAndLoser(winner=other, loser=None)
        if other is None:
            return _WinnerAndLoser(winner=one, loser=None)

        # The main side plays a stage each sitting. Any other table is played as soon as its seats are known.
        earliest_sitting = max(_sitting_that_decides(one), _sitting_that_decides(other)) + 1
        sitting = stage if side == Side.MAIN else earliest_sitting
        self._tables_by_sitting[sitting] += 1
        key = (sitting, self._tables_by_sitting[sitting])
        self.fixtures.append(Fixture(key, [one, other], advancing=1, side=side, stage=stage))
        return _WinnerAndLoser(winner=Place(key, 1), loser=Place(key, 2))

    def add_neighbours(self, field: list[_Slot], side: Side, stage: int) -> list[_WinnerAndLoser]:
        """Add tables for the first and second slots, the third and fourth, and so on."""
        neighbours = zip(field[::2], field[1::2], strict=True)
        return [self.add(one, other, side, stage) for one, other in neighbours]


def _sitting_that_decides(source: Source) -> int:
    """The sitting after which this source is known. A seed is known from the start, which counts as 0."""
    if not isinstance(source, Place):
        return 0
    sitting, _ = source.table
    return sitting


def double_elimination(entries: int) -> list[Fixture]:
    """Tables of two. Nobody is out until their second loss."""
    require_field(entries)
    tables = _TablesOfTwo()
    unbeaten: list[_Slot] = [seed if seed <= entries else None for seed in _seeds_in_bracket_order(entries)]
    beaten_once: list[_Slot] = []
    main_stage = 0
    losers_stage = 0
    while len(unbeaten) > 1:
        main_stage += 1
        main_tables = tables.add_neighbours(unbeaten, Side.MAIN, main_stage)
        unbeaten = [table.winner for table in main_tables]
        dropping = [table.loser for table in main_tables]
        if main_stage == 1:
            beaten_once = dropping
            continue

        # Those already on the losers' side play each other.
        losers_stage += 1
        losers_tables = tables.add_neighbours(beaten_once, Side.LOSERS, losers_stage)
        survivors = [table.winner for table in losers_tables]

        # The survivors then play those who drop. These come in at alternate ends, which puts off rematches.
        losers_stage += 1
        if main_stage % 2 == 0:
            dropping.reverse()
        beaten_once = [
            tables.add(dropped, survivor, Side.LOSERS, losers_stage).winner
            for dropped, survivor in zip(dropping, survivors, strict=True)
        ]

    final = tables.add(unbeaten[0], beaten_once[0], Side.FINAL, losers_stage + 1)
    tables.add(final.winner, final.loser, Side.DECIDER, losers_stage + 2)
    return sorted(tables.fixtures, key=lambda fixture: fixture.key)


def _seeds_in_bracket_order(entries: int) -> list[int]:
    """The seeds up to the next power of two, ordered so that the best meet last, such as 1, 4, 2, 3."""
    seeds = [1]
    while len(seeds) < entries:
        bracket_size = 2 * len(seeds)
        doubled = []
        for seed in seeds:
            opponent = bracket_size + 1 - seed
            doubled += [seed, opponent]
        seeds = doubled
    return seeds


def occupants(fixture: Fixture, seeds: Sequence[int], results: Results) -> list[int | None]:
    """The entries at a table, with None for each that depends on a missing result. Unearned places are left out."""
    return [
        entry for source in fixture.sources for entry in _entries_from(source, fixture.side, seeds, results)
    ]


def _entries_from(source: Source, side: Side, seeds: Sequence[int], results: Results) -> Sequence[int | None]:
    if isinstance(source, int):
        return [seeds[source - 1]]
    if source.table not in results:
        return [None]
    result = results[source.table]
    if source.place <= result.advancing:
        return result.through[source.place - 1 : source.place]
    losers = [entry for entry in result.order if entry not in result.through]
    if side.is_extra:
        index = source.place - result.advancing - 1
        return losers[index : index + 1]
    # This is the loser's place in a double elimination. If neither entry stayed, both have lost once.
    return losers


def needed(fixtures: Sequence[Fixture], seeds: Sequence[int], results: Results) -> Sequence[Fixture]:
    """The fixtures, without a decider unless someone has beaten the unbeaten finalist."""
    if fixtures[-1].side != Side.DECIDER:
        return fixtures
    without_decider = fixtures[:-1]
    final = without_decider[-1]
    winners = results[final.key].through if final.key in results else ()
    unbeaten = _entries_from(final.sources[0], final.side, seeds, results)
    if winners and unbeaten and unbeaten[0] not in winners:
        return fixtures
    return without_decider


def champions(fixtures: Sequence[Fixture], seeds: Sequence[int], results: Results) -> Sequence[int] | None:
    """None until every table that is needed is decided. There is no champion if nobody stayed for the final."""
    to_play = needed(fixtures, seeds, results)
    *_, final = (fixture for fixture in to_play if not fixture.side.is_extra)
    extras = [fixture for fixture in to_play if fixture.side.is_extra]
    if any(fixture.key not in results for fixture in (final, *extras)):
        return None
    return results[final.key].through
