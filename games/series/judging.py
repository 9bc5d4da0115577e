"""What the chunks played so far say: shares, forfeits, and whether the series is over."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from math import comb

from games.bots.base import SeriesBot
from games.scoring import half_wins
from games.series.chunks import Chunk, Conduct, play_chunk, unpack
from games.series.evidence import beats_chance, interval
from games.series.plan import FAULT_LIMIT, Plan

#: Deals, counted by their outcome: each bot's half wins over all the rotations.
Outcomes = Mapping[tuple[int, ...], int]


class Verdict(StrEnum):
    CLEAR = "clear"
    FORFEIT = "forfeit"
    TOO_CLOSE = "too_close"
    TIED = "tied"  # level on shares, so the higher seed advances
    IDENTICAL = "identical"  # the same moves in every rotation of every deal


@dataclass(frozen=True)
class Tally:
    """A series after some chunks. Lists are by bot, except `order` and `forfeited`, which list bots."""

    games: int
    shares: list[float]
    intervals: list[tuple[float, float]]
    faults: list[int]
    forfeited: list[int]
    order: list[int]
    verdict: Verdict | None  # None while the series goes on

    @property
    def decided(self) -> bool:
        return self.verdict in (Verdict.CLEAR, Verdict.FORFEIT)


def judge(plan: Plan, chunks: Sequence[Chunk]) -> Tally:
    """Judge a series on its first chunks. Call it for each chunk in order, until it gives a verdict."""
    bots = range(plan.bots)
    faults = [min(FAULT_LIMIT, sum(chunk.faults[bot] for chunk in chunks)) for bot in bots]
    never_moved = [not any(chunk.moves[bot] for chunk in chunks) for bot in bots]
    forfeited = [bot for bot in bots if faults[bot] == FAULT_LIMIT or (faults[bot] and never_moved[bot])]
    outcomes: Counter[tuple[int, ...]] = Counter()
    for chunk in chunks:
        outcomes.update(_outcomes_in(chunk.packed, plan.bots, tuple(forfeited)))
    totals = _totals(outcomes)
    order = sorted(bots, key=lambda bot: (bot in forfeited, -totals[bot]))

    most = 2 * (plan.bots - 1) * plan.bots  # half wins from one deal
    intervals = []
    for bot in bots:
        shares: Counter[float] = Counter()
        for outcome, deals in outcomes.items():
            shares[outcome[bot] / most] += deals
        intervals.append((0.0, 0.0) if bot in forfeited else interval(shares))

    last = len(chunks) == plan.chunks
    verdict = None
    if order[plan.advancing] in forfeited:
        verdict = Verdict.FORFEIT
    elif (last or plan.early_stop) and is_clear(outcomes, plan.advancing):
        verdict = Verdict.CLEAR
    elif last:
        through, out = order[plan.advancing - 1], order[plan.advancing]
        if totals[through] > totals[out]:
            verdict = Verdict.TOO_CLOSE
        else:
            verdict = Verdict.IDENTICAL if _played_alike(plan, chunks) else Verdict.TIED
    possible = most * outcomes.total()
    games = outcomes.total() * plan.bots
    return Tally(games, [total / possible for total in totals], intervals, faults, forfeited, order, verdict)


@lru_cache(maxsize=512)  # a series is judged again after every chunk
def _outcomes_in(packed: bytes, bots: int, forfeited: tuple[int, ...]) -> Outcomes:
    return count_outcomes([game.places for game in unpack(packed, bots)], forfeited)


def count_outcomes(places: Sequence[bytes], forfeited: Sequence[int] = ()) -> Counter[tuple[int, ...]]:
    """Count deals by outcome, from each game's places. A bot that forfeits has lost every game."""
    bots = len(places[0])
    halves = {}
    for game in set(places):
        won = half_wins([bots + 1 if bot in forfeited else place for bot, place in enumerate(game)])
        halves[game] = [0 if bot in forfeited else half for bot, half in enumerate(won)]
    return Counter(
        tuple(map(sum, zip(*map(halves.__getitem__, places[start : start + bots]), strict=True)))
        for start in range(0, len(places), bots)
    )


def is_clear(outcomes: Outcomes, advancing: int) -> bool:
    """Whether every bot in an advancing place is clearly ahead of every bot that is not."""
    totals = _totals(outcomes)
    bots = len(totals)
    order = sorted(range(bots), key=totals.__getitem__, reverse=True)
    for ahead in order[:advancing]:
        for behind in order[advancing:]:
            gains: Counter[float] = Counter()
            for outcome, deals in outcomes.items():
                gains[(outcome[ahead] - outcome[behind]) / (2 * (bots - 1) * bots)] += deals
            # Any set of bots might have led by luck, so the error rate is split among them all.
            if not beats_chance(gains, claims=comb(bots, advancing)):
                return False
    return True


def _played_alike(plan: Plan, chunks: Sequence[Chunk]) -> bool:
    choices = [game.choices for chunk in chunks for game in unpack(chunk.packed, plan.bots)]
    return all(choices[rotation :: plan.bots] == choices[:: plan.bots] for rotation in range(1, plan.bots))


def _totals(outcomes: Outcomes) -> list[int]:
    weighted = ([half * deals for half in outcome] for outcome, deals in outcomes.items())
    return list(map(sum, zip(*weighted, strict=True)))


def play_series(plan: Plan, bots: Sequence[SeriesBot]) -> Iterator[tuple[Tally, list[Conduct]]]:
    """Play a series in this process, as the arena's workers would, and report after each chunk."""
    chunks: list[Chunk] = []
    forfeited: list[int] = []
    for number in range(plan.chunks):
        chunk, conducts = play_chunk(plan, number, bots, forfeited)
        chunks.append(chunk)
        tally = judge(plan, chunks)
        yield tally, conducts
        if tally.verdict:
            return
        forfeited = tally.forfeited
