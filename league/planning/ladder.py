"""A ladder's arithmetic: ratings from who finished ahead of whom, who is level, and who should play next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, hypot, sqrt
from random import Random
from typing import NamedTuple

import numpy as np

#: With fewer games than this, a place is provisional.
PROVISIONAL_GAMES = 1000
#: More games than this would narrow an interval by too little to matter.
ENOUGH_GAMES = 50_000
INTERVAL_ERRORS = 1.96
# Many pairs are compared at once, so a gap must be larger than one interval would ask.
_ERRORS_APART = 2.58
# Each contestant is given this many drawn games against an average one, so that a clean sweep has a finite rating.
_PRIOR_GAMES = 2.0
_MOST_NEWTON_STEPS = 30
# Bots that play identically tie on every deal, which would otherwise claim a perfect measurement.
_LEAST_DISPERSION = 0.25
_NO_DOUBT = 0.001
_TINY = 1e-9  # keeps a divisor from being 0


class Record(NamedTuple):
    """Everything that a rating needs of one contestant. It is all sums, so the order of results cannot matter."""

    #: By rival: the games that they played together, and its half wins in them.
    against: Mapping[int, Sequence[float]]
    #: The games that it has played with each rival, added up, including rivals that have since been forgotten.
    meetings: int
    #: The variance of its total wins, as measured from deal to deal.
    variance: float


class Rating(NamedTuple):
    share: float  # how often it finishes ahead of the anchor
    error: float  # one standard error of that
    #: The same without the anchor's part, which is common to all and cannot change their order.
    own_error: float

    @property
    def interval(self) -> tuple[float, float]:
        margin = INTERVAL_ERRORS * self.error
        return max(0.0, self.share - margin), min(1.0, self.share + margin)

    @property
    def cautious_share(self) -> float:
        """The ladder's order follows this, so that a few lucky games cannot top it."""
        return self.share - INTERVAL_ERRORS * self.own_error


def rate(records: Mapping[int, Record], anchor: int) -> dict[int, Rating]:
    """Fit a Bradley-Terry model. Beating a weak bot is expected, and so gains nothing."""
    ids = sorted({anchor, *(pk for pk, record in records.items() if record.meetings)})
    index = {pk: position for position, pk in enumerate(ids)}
    games = np.zeros((len(ids), len(ids)))
    wins = np.zeros_like(games)
    for pk in ids:
        for rival, (together, half_wins) in records[pk].against.items():
            if rival in index:
                games[index[pk], index[rival]] = together
                wins[index[pk], index[rival]] = half_wins / 2

    strengths = np.zeros(len(ids))
    for _ in range(_MOST_NEWTON_STEPS):
        expected = _logistic(strengths[:, None] - strengths[None, :])
        weights = games * expected * (1 - expected)
        against_average = _logistic(strengths)
        prior_weights = _PRIOR_GAMES * against_average * (1 - against_average)
        information = np.diag(weights.sum(axis=1) + prior_weights) - weights
        surplus = (wins - games * expected).sum(axis=1) + _PRIOR_GAMES * (0.5 - against_average)
        step = np.linalg.solve(information, surplus)
        strengths += np.clip(step, -1, 1)
        if np.abs(step).max() < 1e-9:
            break

    # The model takes every pair's result as independent. Results in one game are not, and replaying a deal from each
    # seat cancels luck, so each contestant's errors are scaled to the variance that it really shows.
    assumed = np.maximum(weights.sum(axis=1), _TINY) / np.maximum(games.sum(axis=1), 1)
    measured = np.array([records[pk].variance / max(1, records[pk].meetings) for pk in ids])
    scale = np.sqrt(np.maximum(measured / assumed, _LEAST_DISPERSION))
    covariance = np.linalg.inv(information)
    from_anchor = _variances_about(covariance, np.eye(len(ids))[index[anchor]])
    from_field = _variances_about(covariance, weights.sum(axis=1) + _TINY)

    shares = _logistic(strengths - strengths[index[anchor]])
    slopes = shares * (1 - shares) * scale
    return {
        pk: Rating(
            float(shares[at]),
            float(slopes[at] * sqrt(from_anchor[at])),
            float(slopes[at] * sqrt(from_field[at])),
        )
        for pk, at in index.items()
        if records[pk].meetings
    }


def _logistic(values: np.ndarray) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(-values)))


def _variances_about(covariance: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The variance of each strength less a weighted mean of them all."""
    mean = weights / weights.sum()
    return np.asarray(np.maximum(0, np.diag(covariance) - 2 * covariance @ mean + mean @ covariance @ mean))


def _errors_apart(one: Rating, other: Rating) -> float:
    return abs(one.share - other.share) / max(hypot(one.own_error, other.own_error), _TINY)


def ranked(ratings: Mapping[int, Rating]) -> list[tuple[int, int]]:
    """Each id with its rank, best first. Those that cannot be told from the first of a group share its rank."""
    rows: list[tuple[int, int]] = []
    first = None
    rank = 0
    for position, pk in enumerate(sorted(ratings, key=lambda pk: (-ratings[pk].cautious_share, pk)), 1):
        if first is None or _errors_apart(first, ratings[pk]) > _ERRORS_APART:
            first = ratings[pk]
            rank = position
        rows.append((pk, rank))
    return rows


@dataclass(frozen=True)
class Candidate:
    """A contestant that could be seated."""

    id: int
    owner: int | None
    games: int  # counting those at tables that are being played
    rating: Rating | None
    is_anchor: bool = False
    is_remote: bool = False
    #: Whether a table may be drawn for its sake. It can fill a seat at another's either way.
    may_lead: bool = True

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


def draw_table(candidates: Sequence[Candidate], size: int, seed: str) -> list[int]:
    """The ids for the next table, or none if it would teach nothing.

    The first seat goes to whoever's place is least certain, and the others are drawn. One owner's bots never
    share a table, so they cannot help each other. Nor do two remote bots, which could be talking to each other.
    """
    doubt = _doubts(candidates)
    leading = [each for each in candidates if each.may_lead]
    newcomers = [each for each in leading if each.is_provisional]
    unsettled = [each for each in leading if each.games < ENOUGH_GAMES and doubt[each.id] > _NO_DOUBT]
    if newcomers:
        first = min(newcomers, key=lambda each: (each.games, each.id))
    elif unsettled:
        first = max(unsettled, key=lambda each: sqrt(doubt[each.id]) / each.games)
    else:
        return []
    table = [first]
    random = Random(seed)
    while len(table) < size:
        owners = {each.owner for each in table} - {None}
        free = [each for each in candidates if each not in table and each.owner not in owners]
        if any(each.is_remote for each in table):
            free = [each for each in free if not each.is_remote]
        if not free:
            break
        weights = [sqrt(doubt[each.id] + _NO_DOUBT) / max(each.games, PROVISIONAL_GAMES) for each in free]
        table += random.choices(free, weights)
    return [each.id for each in table] if len(table) > 1 else []


def _doubts(candidates: Sequence[Candidate]) -> dict[int, float]:
    """For each, roughly how many others it could be confused with. Every interval depends on the anchor's games."""
    doubts = {}
    for each in candidates:
        own = each.rating
        if own is None:
            doubts[each.id] = float(len(candidates))
            continue
        others = [other.rating for other in candidates if other.rating and other is not each]
        doubts[each.id] = sum(exp(-(_errors_apart(own, other) ** 2) / 2) for other in others)
    for each in candidates:
        if each.is_anchor:
            doubts[each.id] = 2 * max(doubts.values())
    return doubts
