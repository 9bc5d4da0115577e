"""How often a default series finds the better bot, how often it is fooled by luck, and what it stores.

Series are resampled from a pool of played deals, and stopped by the same test as real ones.

Run: python -m tests.benchmarks.series (about ten minutes)
"""

from collections import Counter
from dataclasses import dataclass
from itertools import permutations
from random import Random
from statistics import mean
from types import SimpleNamespace

from games import Rules
from games.bots.house import HouseBot
from games.series.chunks import play_chunk, unpack
from games.series.judging import count_outcomes, is_clear
from games.series.plan import MAX_GAMES, Plan

POOL_SERIES = 5  # of MAX_GAMES games each
RESAMPLES = 4000


@dataclass
class Favouring:
    """Greedy, with its own order of positions for a wild. No order is measurably better."""

    order: tuple[int, ...]
    remembers = False

    def instance(self, seed):
        return SimpleNamespace(choose=lambda views: list(map(self.move, views)), close=lambda: "")

    def move(self, view):
        return "discard" if view.moves[0] == "stock" else min(view.moves, key=self.order.index)


def pool_of(bots, *, fresh_deals=False):
    """The outcomes of many deals, and the bytes stored for each game."""
    outcomes, stored = Counter(), []
    for series in range(POOL_SERIES):
        plan = Plan(Rules(), len(bots), f"pool {series}", cap=MAX_GAMES, fresh_deals=fresh_deals)
        for number in range(plan.chunks):
            packed = play_chunk(plan, number, bots)[0].packed
            games = unpack(packed, plan.bots)
            outcomes += count_outcomes([game.places for game in games])
            stored.append(len(packed) / len(games))
    return outcomes, mean(stored)


def levelled(pool):
    """Each deal under every naming of the bots, so that the pool's own luck favours none of them."""
    level = Counter()
    for outcome, deals in pool.items():
        for renamed in permutations(outcome):
            level[renamed] += deals
    return level


def resampled(pool, random):
    """One default series: its games, whether it was decided, and whether bot 0 ended strictly ahead."""
    outcomes, weights = list(pool), list(pool.values())
    plan = Plan(Rules(), len(outcomes[0]), "")
    drawn = Counter()
    for number in range(plan.chunks):
        drawn.update(random.choices(outcomes, weights, k=len(plan.games_in(number)) // plan.bots))
        if decided := is_clear(drawn, advancing=1):
            break
    first, *others = (sum(each[bot] * deals for each, deals in drawn.items()) for bot in range(plan.bots))
    return drawn.total() * plan.bots, decided, first > max(others)


def rates(pool):
    random = Random(1)
    return map(mean, zip(*(resampled(pool, random) for _ in range(RESAMPLES)), strict=True))


def shares(pool):
    totals = [sum(each[bot] * deals for each, deals in pool.items()) for bot in range(len(next(iter(pool))))]
    return ", ".join(f"{total / sum(totals) * len(totals) / 2:.2%}" for total in totals)


if __name__ == "__main__":
    counter, greedy = HouseBot("counter"), HouseBot("greedy")
    equals = [greedy, Favouring(tuple(range(1, 11))), Favouring((5, 6, 4, 7, 3, 8, 2, 9, 1, 10))]
    print(f"Pools of {POOL_SERIES * MAX_GAMES:,} games, each resampled into {RESAMPLES:,} series")
    for size in (2, 3):
        pool, stored = pool_of([counter] + [greedy] * (size - 1))
        games, decided, ahead = rates(pool)
        print(f"Table of {size}, counter against greedy (shares {shares(pool)}):")
        print(f"  ahead in {ahead:.2%}, decided in {decided:.1%}, {games:,.0f} games on average")
        print(f"  {stored:.1f} bytes a stored game")
        pool, _ = pool_of(equals[:size])
        (_, as_played, _), (_, level, _) = rates(pool), rates(levelled(pool))
        print(f"Table of {size}, equal bots that play differently (shares {shares(pool)}):")
        print(f"  decided in {as_played:.2%}, or {level:.2%} with the pool levelled")
    pool, _ = pool_of([counter, greedy], fresh_deals=True)
    _, decided, ahead = rates(pool)
    print(f"Table of 2 with fresh deals, as for a remote bot (shares {shares(pool)}):")
    print(f"  counter ahead in {ahead:.2%}, decided in {decided:.1%}")
