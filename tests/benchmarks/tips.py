"""Measures the tips on the "How to play" page. Run: python -m tests.benchmarks.tips [DEALS]"""

import sys
from math import sqrt
from statistics import fmean, stdev

from games import PRESETS, play
from games.bots.house import counter, greedy
from games.cards import RANKS


def placing(key):
    """A bot that takes every discard that fits, and puts a wild on the position with the lowest key."""

    def bot(view):
        return "discard" if view.moves[0] == "stock" else min(reversed(view.moves), key=key(view))

    return bot


def own_cards_only(view):
    seen = [RANKS[card] for card in (*view.layout(view.seat), *view.discards)]
    return lambda position: -seen.count(position)


TRIALS = {
    "never takes the discard": lambda view: "stock" if view.moves[0] == "stock" else view.moves[-1],
    "wild in the lowest position": placing(lambda view: lambda position: position),
    "counts every face-up card": counter,
    "counts, but ignores the rival's layout": placing(own_cards_only),
}

if __name__ == "__main__":
    deals = int(sys.argv[1]) if sys.argv[1:] else 20_000
    print(f"Two-player classic against greedy: {deals:,} deals, each played from both seats.")
    for name, bot in TRIALS.items():
        shares = [
            fmean(
                play(PRESETS["classic"], seats, f"tips {deal}").sheet.places()[seat] == 1
                for seat, seats in enumerate(([bot, greedy], [greedy, bot]))
            )
            for deal in range(deals)
        ]
        print(f"{fmean(shares):6.1%} ± {stdev(shares) / sqrt(deals):.1%}  {name}")
