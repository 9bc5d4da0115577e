"""The house bots against each other, and reviews against long series. Run: python -m tests.benchmarks.skill"""

import time
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, variance

from games.bots.house import HouseBot
from games.review.reviewing import Review, review_chunk, review_plan
from games.rules import Rules
from games.scoring import shares_beaten
from games.series.chunks import play_chunk, unpack
from games.series.plan import MAX_GAMES, Plan

SERIES = [("expert", 4, 200_000), ("greedy", 4, 100_000), ("greedy", 2, 100_000), ("expert", 2, 100_000)]
REVIEWED_GAMES = 4000


def bots(name, players):
    return [HouseBot(name)] + [HouseBot("counter")] * (players - 1)


def shares_by_deal(name, players, part):
    """A series deals each set of cards once from every seat, so it is deals that are independent."""
    plan = Plan(Rules(), players, f"skill {part}", cap=MAX_GAMES, early_stop=False)
    shares = []
    for number in range(plan.chunks):
        chunk, _ = play_chunk(plan, number, bots(name, players))
        shares += [float(shares_beaten(game.places)[0]) for game in unpack(chunk.packed, players)]
    return [fmean(shares[start : start + players]) for start in range(0, len(shares), players)]


def reviewed(name, players):
    plan = review_plan(Rules(), players, REVIEWED_GAMES, "skill review")
    review, playing, began = Review(), 0, time.process_time()
    for number in range(plan.chunks):
        before = time.process_time()
        chunk, _ = play_chunk(plan, number, bots(name, players))
        playing += time.process_time() - before
        review = review.plus(review_chunk(plan, number, chunk.packed, HouseBot("counter")))
    return review, (time.process_time() - began) / playing


def main():
    with ProcessPoolExecutor() as pool:
        for name, players, games in SERIES:
            reviewing = pool.submit(reviewed, name, players)
            parts = [pool.submit(shares_by_deal, name, players, part) for part in range(games // MAX_GAMES)]
            deals = [share for part in parts for share in part.result()]
            review, work = reviewing.result()
            of_a_series = variance(deals) / (REVIEWED_GAMES / players)
            less = (
                f"{of_a_series / review.error**2:.0f} times less variance" if review.error else "no variance"
            )
            error = (variance(deals) / len(deals)) ** 0.5
            print(
                f"{name} against counter, table of {players}: {fmean(deals):.2%} ± {error:.2%} over {games:,} games.",
                f"Review: {review.share:.2%} ± {review.error:.2%}, {less}, {work:.1f} times the work",
                flush=True,
            )


if __name__ == "__main__":
    main()
