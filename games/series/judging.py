"""What the chunks played so far say: shares, forfeits, and whether the series is over."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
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
    """A series after some chunks. Lists are by bot, except `order` and `forfeited`, which list bots.

    Fillers are not in `order`.
    """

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
    faults = [_fault_count(bot, chunks) for bot in bots]
    forfeited = [bot for bot in bots if _has_forfeited(bot, faults[bot], chunks)]
    outcomes: Counter[tuple[int, ...]] = Counter()
    for chunk in chunks:
        outcomes.update(_outcomes_in(chunk.packed, plan.bots, tuple(forfeited), plan.fillers))
    totals = _totals(outcomes)
    # Bots that forfeited come last. The sort is stable, so of two level bots the higher seed is first.
    order = sorted(range(plan.contenders), key=lambda bot: (bot in forfeited, -totals[bot]))
    deals = outcomes.total()
    highest_total = _most_half_wins_per_deal(plan.bots, plan.fillers) * deals
    return Tally(
        games=deals * plan.contenders,
        shares=[total / highest_total for total in totals],
        intervals=[(0.0, 0.0) if bot in forfeited else _share_interval(bot, plan, outcomes) for bot in bots],
        faults=faults,
        forfeited=forfeited,
        order=order,
        verdict=_verdict(plan, chunks, outcomes, order, forfeited),
    )


def _fault_count(bot: int, chunks: Sequence[Chunk]) -> int:
    total = sum(chunk.faults[bot] for chunk in chunks)
    return min(total, FAULT_LIMIT)


def _has_forfeited(bot: int, faults: int, chunks: Sequence[Chunk]) -> bool:
    """A bot forfeits at the fault limit, or sooner if it has faulted without ever making a legal move."""
    if faults == FAULT_LIMIT:
        return True
    has_moved = any(chunk.moves[bot] for chunk in chunks)
    return faults > 0 and not has_moved


def _most_half_wins_per_deal(bots: int, fillers: int) -> int:
    """What a bot earns by beating every opponent in every rotation of a deal."""
    opponents = bots - 1
    rotations = bots - fillers
    return 2 * opponents * rotations


def _share_interval(bot: int, plan: Plan, outcomes: Outcomes) -> tuple[float, float]:
    most = _most_half_wins_per_deal(plan.bots, plan.fillers)
    shares: Counter[float] = Counter()
    for outcome, deals in outcomes.items():
        shares[outcome[bot] / most] += deals
    return interval(shares)


def _verdict(
    plan: Plan, chunks: Sequence[Chunk], outcomes: Outcomes, order: list[int], forfeited: list[int]
) -> Verdict | None:
    last_through = order[plan.advancing - 1]
    first_out = order[plan.advancing]
    if first_out in forfeited:
        return Verdict.FORFEIT
    all_played = len(chunks) == plan.chunks
    may_stop = all_played or plan.early_stop
    if may_stop and is_clear(outcomes, plan.advancing, plan.fillers):
        return Verdict.CLEAR
    if not all_played:
        return None
    totals = _totals(outcomes)
    if totals[last_through] > totals[first_out]:
        return Verdict.TOO_CLOSE
    return Verdict.IDENTICAL if _played_alike(plan, chunks) else Verdict.TIED


# This is cached because a series is judged again after every chunk.
@lru_cache(maxsize=512)
def _outcomes_in(packed: bytes, bots: int, forfeited: tuple[int, ...], fillers: int) -> Outcomes:
    return count_outcomes([game.places for game in unpack(packed, bots)], forfeited, fillers)


def count_outcomes(
    places: Sequence[bytes], forfeited: Sequence[int] = (), fillers: int = 0
) -> Counter[tuple[int, ...]]:
    """Count deals by outcome, from each game's places. A bot that forfeits has lost every game."""
    bots = len(places[0])
    # Many games end with the same places, so each distinct result is scored once.
    scores = {result: _half_wins_by_bot(result, forfeited) for result in set(places)}
    half_wins_by_game = [scores[result] for result in places]
    outcomes = []
    games_a_deal = bots - fillers
    for start in range(0, len(places), games_a_deal):
        rotations = half_wins_by_game[start : start + games_a_deal]
        by_bot = zip(*rotations, strict=True)
        outcomes.append(tuple(map(sum, by_bot)))
    return Counter(outcomes)


def _half_wins_by_bot(places: bytes, forfeited: Sequence[int]) -> list[int]:
    behind_everyone = len(places) + 1
    adjusted_places = [behind_everyone if bot in forfeited else place for bot, place in enumerate(places)]
    won = half_wins(adjusted_places)
    # Bots that forfeited get nothing even for tying with each other.
    return [0 if bot in forfeited else halves for bot, halves in enumerate(won)]


def is_clear(outcomes: Outcomes, advancing: int, fillers: int = 0) -> bool:
    """Whether every bot in an advancing place is clearly ahead of every bot that is not, fillers aside."""
    totals = _totals(outcomes)
    contenders = len(totals) - fillers
    most = _most_half_wins_per_deal(len(totals), fillers)
    order = sorted(range(contenders), key=lambda bot: totals[bot], reverse=True)
    for ahead in order[:advancing]:
        for behind in order[advancing:]:
            gains: Counter[float] = Counter()
            for outcome, deals in outcomes.items():
                lead = outcome[ahead] - outcome[behind]
                gains[lead / most] += deals
            # Any set of bots might have led by luck, so the error rate is split among them all.
            if not beats_chance(gains, claims=comb(contenders, advancing)):
                return False
    return True


def _played_alike(plan: Plan, chunks: Sequence[Chunk]) -> bool:
    """Whether the same choices were made in every rotation of each deal."""
    choices = [game.choices for chunk in chunks for game in unpack(chunk.packed, plan.bots)]
    first, *others = [choices[rotation :: plan.contenders] for rotation in range(plan.contenders)]
    return all(other == first for other in others)


def _totals(outcomes: Outcomes) -> list[int]:
    """Each bot's half wins over all the deals."""
    weighted = []
    for outcome, deals in outcomes.items():
        weighted.append([won * deals for won in outcome])
    return [sum(of_one_bot) for of_one_bot in zip(*weighted, strict=True)]


def play_series(
    plan: Plan, bots: Sequence[SeriesBot], after_chunk: Callable[[int, Chunk], None] | None = None
) -> Iterator[tuple[Tally, list[Conduct]]]:
    """Play a series in this process, as the arena's workers would, and report after each chunk."""
    chunks: list[Chunk] = []
    forfeited: list[int] = []
    for number in range(plan.chunks):
        chunk, conducts = play_chunk(plan, number, bots, forfeited)
        chunks.append(chunk)
        if after_chunk:
            after_chunk(number, chunk)
        tally = judge(plan, chunks)
        yield tally, conducts
        if tally.verdict:
            return
        forfeited = tally.forfeited
