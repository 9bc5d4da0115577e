"""The strength of each step of the course, and of the bots that the rule cards make.

Run: python -m tests.benchmarks.course (about ten minutes)
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import permutations

from games.bots import rule_cards
from games.bots.sandbox.bot import SandboxedBot
from tests.support.course import review_of, steps

GAMES_FOR_A_STEP = 6000
GAMES_FOR_AN_ORDER = 200
# No bot that leaves a discard that fits is near `counter`, so only the others are played.
TAKING = ("take", "take-wild", "stock")
WHERE_REVIEWS_LEAD = (*TAKING, "fewest", "rival", "discards", "highest", "most", "lowest", "any")


def share_of(source, games):
    review = review_of(SandboxedBot(source), games=games, seed="benchmark")
    return review.share, review.error


def orders_by_bot():
    """Return how many orders of the cards for a wild make each different bot, which is named by one such order."""
    for_a_wild = [name for name in rule_cards.CARDS if name not in TAKING]
    first_order = {}
    counts = Counter()
    for order in permutations(for_a_wild):
        reached = tuple(rule_cards.reached(TAKING + order, is_for_drawing=False))
        counts[first_order.setdefault(reached, TAKING + order)] += 1
    return counts


def counts_cards(reached):
    return "fewest" in reached and "most" not in reached[: reached.index("fewest")]


def main():
    with ProcessPoolExecutor(2) as pool:
        sources = [step.python for step in steps()]
        for number, (share, error) in enumerate(
            pool.map(share_of, sources, [GAMES_FOR_A_STEP] * len(sources)), 1
        ):
            print(f"Step {number}: {share:.2%} ± {error:.2%}", flush=True)

        counts = orders_by_bot()
        # Nor is one that never reaches the card that counts, or that has chosen the most cards by then.
        promising = [
            order for order in counts if counts_cards(rule_cards.reached(order, is_for_drawing=False))
        ]
        sources = list(map(rule_cards.source_of, promising))
        results = dict(
            zip(promising, pool.map(share_of, sources, [GAMES_FOR_AN_ORDER] * len(sources)), strict=True)
        )
        # One order of the cards for drawing in two has "take" above "stock".
        orders = 2 * counts.total()
        level = sum(counts[order] for order, (share, error) in results.items() if share + 2 * error >= 0.5)
        print(f"Of all orders, {level / orders:.1%} may be as good as counter")

    share, error = share_of(rule_cards.source_of(WHERE_REVIEWS_LEAD), GAMES_FOR_A_STEP)
    print(f"The order to which reviews lead: {share:.2%} ± {error:.2%}")
    print_last_steps_gain()


def print_last_steps_gain():
    before, last = (SandboxedBot(step.python) for step in steps()[-2:])
    review = review_of(last, before, GAMES_FOR_A_STEP, "benchmark")
    print(f"The last step against the one before it: {review.share:.2%} ± {review.error:.2%}")


if __name__ == "__main__":
    main()
