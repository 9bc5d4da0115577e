"""Ranking on points: best nights, minimum attendance, sit-outs and tie-breaks. All of it is exact."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, groupby
from math import comb
from typing import Any, NamedTuple

Score = int | Fraction
TIE_BREAKS = ("wins", "head_to_head", "other_points", "best_night", "nights", "opponents")


class NightResult(NamedTuple):
    """What one entry did at one night, or at one sitting of a bracket."""

    score: Score = 0  # in the points that are ranked on, games in play included
    other: Score = 0  # in the other kind of points
    games: int = 0  # finished ones, walkovers included
    finished_score: Score = 0
    wins: int = 0
    finished_other: Score = 0
    absences: int = 0  # only a bracket counts them
    walkovers: int = 0
    sit_outs: int = 0
    imported: int = 0  # scores for a whole night, whose games are not known

    @property
    def has_a_result(self) -> bool:
        return self.games > 0 or self.imported > 0


class Average(NamedTuple):
    """An average game, in every measure."""

    score: Score = 0
    other: Score = 0
    wins: Score = 0


#: For an entry, the worth of each night's sit-outs until it has a game of its own.
Provisional = Mapping[int, Sequence[Average]]


class Extra(NamedTuple):
    """What an entry has been given besides its results. It always counts, whatever the best nights are."""

    score: Score = 0
    nights: int = 0


@dataclass(frozen=True)
class Policy:
    best_nights: int | None = None
    min_nights: int = 0
    tie_breaks: Sequence[str] = ()


@dataclass
class Ranked:
    """Scores, `wins` and `other` include what sit-outs are worth."""

    entry: int
    score: Score
    nights: dict[int, Score]
    counted: Sequence[int]  # the nights that make up `score`
    wins: Score
    other: Score
    attended: int
    total: NightResult
    qualified: bool
    is_provisional: bool  # its sit-outs are worth their sittings' averages for now
    rank: int = 0
    shares_rank: bool = False
    #: Its figure in each tie-break that parted it from entries with the same score.
    tie_breaks: dict[str, Score] = field(default_factory=dict)

    @property
    def separated_by(self) -> list[str]:
        return [] if self.shares_rank else list(self.tie_breaks)

    @property
    def never_came(self) -> bool:
        return self.total.absences > 0 and self.total.games == 0


#: Given some entries, the finished tables at which they sat, each as their places by entry.
Meetings = Callable[[list[int]], Iterable[Mapping[int, int]]]


def rank(
    results: Mapping[int, Mapping[int, NightResult]],
    policy: Policy,
    meetings: Meetings,
    nights_left: Collection[int] = (),
    provisional: Mapping[int, Provisional] | None = None,
    extras: Mapping[int, Extra] | None = None,
    ranked_last: Collection[int] = (),
    strengths: Mapping[int, Score] | None = None,
) -> list[Ranked]:
    """Rank entries, from their results by night. Those who cannot reach the minimum attendance follow the rest.

    `nights_left` are those that can still be attended. `provisional` leaves out any entry that can no longer play.
    The entries in `ranked_last` come behind all others, whatever their scores.
    `strengths` come from `strengths_of_opponents`, and only that tie-break needs them.
    """
    provisional = provisional or {}
    extras = extras or {}
    entries = [*results, *(entry for entry in extras if entry not in results)]
    rows = [
        _row(
            entry,
            results.get(entry, {}),
            policy,
            nights_left,
            provisional.get(entry, {}),
            extras.get(entry, Extra()),
        )
        for entry in entries
    ]
    groups = _split(
        rows, lambda row: (row.entry not in ranked_last, row.qualified, row.score, not row.never_came)
    )
    keys = {**_KEYS, "opponents": lambda row: (strengths or {}).get(row.entry, 0)}
    for tie_break in policy.tie_breaks:
        key = _head_to_head(groups, meetings) if tie_break == "head_to_head" else keys[tie_break]
        groups = [part for group in groups for part in _break_tie(group, key, tie_break)]
    ranked: list[Ranked] = []
    for group in groups:
        for row in group:
            row.rank = len(ranked) + 1
            row.shares_rank = len(group) > 1
        ranked += group
    return ranked


def _row(
    entry: int,
    nights: Mapping[int, NightResult],
    policy: Policy,
    nights_left: Collection[int],
    provisional: Provisional,
    extra: Extra,
) -> Ranked:
    total = added_up(nights.values())
    scores = {night: result.score for night, result in nights.items()}
    wins: Score = total.wins
    other = total.other
    has_own_average = total.games > 0 or total.absences > 0
    sit_outs = _own_sit_outs(nights, total) if has_own_average else provisional
    for night, averages in sit_outs.items():
        for average in averages:
            scores[night] += average.score
            wins += average.wins
            other += average.other

    attended = len(nights) - total.absences + extra.nights
    could_still_attend = [night for night in nights_left if night not in nights]
    counted = best_of(scores, policy.best_nights)
    return Ranked(
        entry=entry,
        score=sum(scores[night] for night in counted) + extra.score,
        nights=scores,
        counted=counted,
        wins=wins,
        other=other,
        attended=attended,
        total=total,
        qualified=attended + len(could_still_attend) >= policy.min_nights,
        is_provisional=bool(provisional) and not has_own_average,
    )


def score_of_one_night(result: NightResult) -> Score:
    """Return what a night that has ended is worth in its own results, sit-outs included."""
    if not result.sit_outs:
        return result.score
    return _row(0, {0: result}, Policy(), (), {}, Extra()).score


def _own_sit_outs(nights: Mapping[int, NightResult], total: NightResult) -> Mapping[int, Sequence[Average]]:
    """A sit-out is worth the entry's own average game, so that it neither costs nor pays."""
    if not total.sit_outs:
        return {}
    average = average_game(total)
    return {night: [average] * result.sit_outs for night, result in nights.items()}


def added_up(results: Iterable[NightResult]) -> NightResult:
    columns = zip(*results, strict=True)
    return NightResult(*(sum(column) for column in columns))


def average_game(total: NightResult) -> Average:
    """An absence counts as a game that scored nothing."""
    games = total.games + total.absences
    if not games:
        return Average()
    return Average(
        Fraction(total.finished_score, games),
        Fraction(total.finished_other, games),
        Fraction(total.wins, games),
    )


def strengths_of_opponents(
    results: Mapping[int, Mapping[int, NightResult]], pairings: Iterable[tuple[int, int]]
) -> dict[int, Score]:
    """Return the mean of each entry's opponents' average games. `pairings` has each meeting both ways round.

    A mean, unlike a sum, is not lowered by a short table or a sit-out.
    """
    averages = {entry: average_game(added_up(nights.values())).score for entry, nights in results.items()}
    met = defaultdict(list)
    for entry, opponent in pairings:
        met[entry].append(averages[opponent])
    return {entry: Fraction(sum(scores), len(scores)) for entry, scores in met.items()}


def best_of(scores: Mapping[int, Score], count: int | None) -> list[int]:
    """The nights that count. Among equals, the ones given first."""
    if not count:
        return list(scores)
    return sorted(scores, key=lambda night: scores[night], reverse=True)[:count]


_Key = Callable[[Ranked], Score]
_KEYS: Mapping[str, _Key] = {
    "wins": lambda row: row.wins,
    "other_points": lambda row: row.other,
    "best_night": lambda row: max(row.nights.values(), default=0),
    "nights": lambda row: row.attended,
}


def _split(rows: list[Ranked], key: Callable[[Ranked], Any]) -> list[list[Ranked]]:
    """Groups of rows with equal keys, highest first."""
    return [list(group) for _, group in groupby(sorted(rows, key=key, reverse=True), key)]


def _break_tie(group: list[Ranked], key: _Key, tie_break: str) -> list[list[Ranked]]:
    parts = _split(group, key) if len(group) > 1 else [group]
    if len(parts) > 1:
        for row in group:
            row.tie_breaks[tie_break] = key(row)
    return parts


def _head_to_head(groups: list[list[Ranked]], meetings: Meetings) -> _Key:
    """Times ahead less times behind, against the others who are level. It applies only if all of them have met."""
    group_of = {row.entry: index for index, group in enumerate(groups) if len(group) > 1 for row in group}
    balance: Counter[int] = Counter()
    pairs_met = defaultdict(set)
    for places in meetings(list(group_of)):
        for ahead, behind in combinations(sorted(places, key=places.__getitem__), 2):
            if group_of[ahead] != group_of[behind]:
                continue
            pairs_met[group_of[ahead]].add(frozenset((ahead, behind)))
            if places[ahead] < places[behind]:
                balance[ahead] += 1
                balance[behind] -= 1
    all_met = {index for index, pairs in pairs_met.items() if len(pairs) == comb(len(groups[index]), 2)}
    return lambda row: balance[row.entry] if group_of[row.entry] in all_met else 0
