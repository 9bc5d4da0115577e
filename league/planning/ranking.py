"""A season's ranking: best nights, minimum attendance, sit-outs and tie-breaks. All of it is exact."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, permutations
from typing import NamedTuple

Score = int | Fraction
TIE_BREAKS = ("wins", "head_to_head", "other_points", "best_night", "nights")


class NightResult(NamedTuple):
    """What one entry did at one night."""

    score: int = 0  # in the points that the season ranks on, games in play included
    other: int = 0  # in the other kind of points
    games: int = 0  # finished ones
    finished_score: int = 0
    wins: int = 0
    sit_outs: int = 0


@dataclass(frozen=True)
class Policy:
    best_nights: int | None = None
    min_nights: int = 0
    tie_breaks: Sequence[str] = ()


@dataclass
class Ranked:
    entry: int
    score: Score
    nights: dict[int, Score]  # with sit-outs made good
    counted: Sequence[int]  # the nights that make up `score`
    games: int
    wins: int
    other: int
    qualified: bool
    rank: int = 0
    separated_by: list[str] = field(default_factory=list)  # the tie-breaks that parted it from level entries


#: Given some entries, the finished tables at which they sat, each as their places by entry.
Meetings = Callable[[list[int]], Iterable[Mapping[int, int]]]


def rank(
    results: Mapping[int, Mapping[int, NightResult]],
    policy: Policy,
    meetings: Meetings,
    nights_to_come: int = 0,
) -> list[Ranked]:
    """Rank entries, from their results by night. Those who cannot reach the minimum attendance come last."""
    totals = {entry: _added_up(nights.values()) for entry, nights in results.items()}
    everyone = _added_up(totals.values())
    rows = []
    for entry, nights in results.items():
        total = totals[entry]
        scores: dict[int, Score] = {night: result.score for night, result in nights.items()}
        if total.sit_outs:
            # A forced sit-out is worth the player's own average game, so that it neither costs nor pays.
            average = _average_game(total if total.games else everyone)
            for night, result in nights.items():
                scores[night] += result.sit_outs * average
        counted = best_of(scores, policy.best_nights)
        qualified = len(nights) + nights_to_come >= policy.min_nights
        score = sum(scores[night] for night in counted)
        rows.append(Ranked(entry, score, scores, counted, total.games, total.wins, total.other, qualified))

    groups = _split(rows, lambda row: (row.qualified, row.score))
    for tie_break in policy.tie_breaks:
        key = _head_to_head(groups, meetings) if tie_break == "head_to_head" else _KEYS[tie_break]
        groups = [part for group in groups for part in _break_tie(group, key, tie_break)]
    ranked: list[Ranked] = []
    for group in groups:
        for row in group:
            row.rank = len(ranked) + 1
        ranked += group
    return ranked


def _added_up(results: Iterable[NightResult]) -> NightResult:
    columns = zip(*results, strict=True)
    return NightResult(*(sum(column) for column in columns))


def _average_game(total: NightResult) -> Score:
    return Fraction(total.finished_score, total.games) if total.games else 0


def best_of(scores: Mapping[int, Score], count: int | None) -> list[int]:
    """The nights that count. Among equals, the ones given first."""
    if not count:
        return list(scores)
    return sorted(scores, key=lambda night: scores[night], reverse=True)[:count]


_Key = Callable[[Ranked], Score | tuple[bool, Score]]
_KEYS: Mapping[str, _Key] = {
    "wins": lambda row: row.wins,
    "other_points": lambda row: row.other,
    "best_night": lambda row: max(row.nights.values()),
    "nights": lambda row: len(row.nights),
}


def _split(rows: list[Ranked], key: _Key) -> list[list[Ranked]]:
    """Groups of rows with equal keys, highest first."""
    return [list(group) for _, group in groupby(sorted(rows, key=key, reverse=True), key)]


def _break_tie(group: list[Ranked], key: _Key, tie_break: str) -> list[list[Ranked]]:
    parts = _split(group, key) if len(group) > 1 else [group]
    if len(parts) > 1:
        for row in group:
            row.separated_by.append(tie_break)
    return parts


def _head_to_head(groups: list[list[Ranked]], meetings: Meetings) -> _Key:
    """Times ahead less times behind, against the others who are level."""
    group_of = {row.entry: index for index, group in enumerate(groups) if len(group) > 1 for row in group}
    balance: Counter[int] = Counter()
    for places in meetings(list(group_of)):
        for one, other in permutations(places, 2):
            if group_of[one] == group_of[other] and places[one] < places[other]:
                balance[one] += 1
                balance[other] -= 1
    return lambda row: balance[row.entry]
