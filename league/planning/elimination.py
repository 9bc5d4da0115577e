"""Knock-outs and double elimination, as tables whose seats are filled by seeds or by places at earlier tables."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from games.errors import GarbageError

#: A sitting's number and a table's, both from 1.
Key = tuple[int, int]
#: For each table that is decided, its entries from best to worst.
Results = Mapping[Key, Sequence[int]]


class Place(NamedTuple):
    table: Key
    place: int


#: A seed's number, from 1, or a place at an earlier table.
Source = int | Place


class Side(StrEnum):
    MAIN = "main"
    LOSERS = "losers"
    FINAL = "final"
    DECIDER = "decider"  # played only if the unbeaten finalist loses


@dataclass(frozen=True)
class Fixture:
    key: Key
    sources: Sequence[Source]
    advancing: int
    side: Side
    stage: int  # those who go out at the same stage share a rank


def require_field(entries: int) -> None:
    if entries < 2:
        raise GarbageError(f"A bracket needs at least two entries, and this one has {entries or 'none'}.")


def knockout(entries: int, size: int, advancing: int = 1) -> list[Fixture]:
    """The fewest tables that leave no byes for later sittings. The top seeds get the byes and the short tables."""
    require_field(entries)
    if not 1 <= advancing < size:
        raise GarbageError(f"From a table of {size}, 1 to {size - 1} can advance, not {advancing}.")
    fixtures: list[Fixture] = []
    field: list[Source] = [*range(1, entries + 1)]
    sitting = 1
    while len(field) > size:
        count = _table_count(len(field), size, advancing)
        # A table that would put nobody out is not played, and its seats are byes.
        playing = min(count, len(field) - count * advancing)
        byes = max((count - playing) * advancing, len(field) - playing * size)
        keys = [(sitting, table + 1) for table in range(playing)]
        for key, seats in zip(keys, _snake(field[byes:], playing), strict=True):
            fixtures.append(Fixture(key, seats, advancing, Side.MAIN, sitting))
        field = field[:byes] + [Place(key, place + 1) for place in range(advancing) for key in keys]
        sitting += 1
    return [*fixtures, Fixture((sitting, 1), field, 1, Side.FINAL, sitting)]


def _table_count(field: int, size: int, advancing: int) -> int:
    for count in range(-(-field // size), -(-field // advancing)):
        if _needs_no_byes(count * advancing, size, advancing):
            return count
    # So many advance that only full tables put anyone out. The seeds left over wait.
    return field // size


@cache
def _needs_no_byes(field: int, size: int, advancing: int) -> bool:
    count = -(-field // size)
    return count == 1 or (field // count > advancing and _needs_no_byes(count * advancing, size, advancing))


def _snake(field: list[Source], count: int) -> list[list[Source]]:
    """Deal the field out to and fro, so that the tables are equally strong."""
    tables: list[list[Source]] = [[] for _ in range(count)]
    for row, start in enumerate(range(0, len(field), count)):
        sources = field[start : start + count]
        # A row that is not full fills from the lowest seed's table.
        order = (tables[::-1] if row % 2 or len(sources) < count else tables)[: len(sources)]
        turns = (sources[turn:] + sources[:turn] for turn in range(len(sources)))
        best = min(turns, key=lambda turned: sum(map(_has_just_met, turned, order)))
        for source, table in zip(best, order, strict=True):
            table.append(source)
    return tables


def _has_just_met(source: Source, table: list[Source]) -> bool:
    return isinstance(source, Place) and any(
        isinstance(each, Place) and each.table == source.table for each in table
    )


def double_elimination(entries: int) -> list[Fixture]:
    """Tables of two. Nobody is out until their second loss."""
    require_field(entries)
    fixtures: list[Fixture] = []
    tables_in: Counter[int] = Counter()

    def meet(
        one: Source | None, other: Source | None, side: Side, stage: int
    ) -> tuple[Source | None, Source | None]:
        """The winner and the loser. Against nobody, there is no table and no loser."""
        if one is None or other is None:
            return one or other, None
        sitting = 1 + max(each.table[0] if isinstance(each, Place) else 0 for each in (one, other))
        sitting = stage if side == Side.MAIN else sitting
        tables_in[sitting] += 1
        fixtures.append(Fixture(key := (sitting, tables_in[sitting]), [one, other], 1, side, stage))
        return Place(key, 1), Place(key, 2)

    def halve(
        field: list[Source | None], side: Side, stage: int
    ) -> list[tuple[Source | None, Source | None]]:
        return [meet(one, other, side, stage) for one, other in zip(field[::2], field[1::2], strict=True)]

    seeds = [1]
    while len(seeds) < entries:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    winners: list[Source | None] = [seed if seed <= entries else None for seed in seeds]
    losers: list[Source | None] = []
    step = stage = 0
    while len(winners) > 1:
        step += 1
        met = halve(winners, Side.MAIN, step)
        winners, dropped = [winner for winner, _ in met], [loser for _, loser in met]
        if step > 1:
            stage += 1
            losers = [winner for winner, _ in halve(losers, Side.LOSERS, stage)]
            # Those who drop come in at the far end, in turn, which puts off rematches.
            facing = dropped[::-1] if step % 2 == 0 else dropped
            stage += 1
            dropped = [
                meet(one, other, Side.LOSERS, stage)[0] for one, other in zip(facing, losers, strict=True)
            ]
        losers = dropped
    meet(*meet(winners[0], losers[0], Side.FINAL, stage + 1), Side.DECIDER, stage + 2)
    return sorted(fixtures, key=lambda fixture: fixture.key)


def occupants(fixture: Fixture, seeds: Sequence[int], results: Results) -> list[int | None]:
    """The entry in each seat, or None where it depends on a result that is missing."""

    def entry(source: Source) -> int | None:
        if isinstance(source, int):
            return seeds[source - 1]
        return results[source.table][source.place - 1] if source.table in results else None

    return list(map(entry, fixture.sources))


def needed(fixtures: Sequence[Fixture], seeds: Sequence[int], results: Results) -> Sequence[Fixture]:
    """The fixtures, without a decider unless the final's result calls for one."""
    if fixtures[-1].side != Side.DECIDER:
        return fixtures
    final = fixtures[-2]
    upset = final.key in results and results[final.key][0] != occupants(final, seeds, results)[0]
    return fixtures if upset else fixtures[:-1]


def champion(fixtures: Sequence[Fixture], seeds: Sequence[int], results: Results) -> int | None:
    last = needed(fixtures, seeds, results)[-1]
    return results[last.key][0] if last.key in results else None


def exits(
    fixtures: Sequence[Fixture], seeds: Sequence[int], results: Results
) -> Iterator[tuple[int, Fixture]]:
    """Each entry that is out, and where it went out."""
    fixtures = needed(fixtures, seeds, results)
    onward = {source for fixture in fixtures for source in fixture.sources} | {Place(fixtures[-1].key, 1)}
    for fixture in fixtures:
        for place, entry in enumerate(results.get(fixture.key, ()), 1):
            if Place(fixture.key, place) not in onward:
                yield entry, fixture
