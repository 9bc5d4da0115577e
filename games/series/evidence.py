"""An anytime-valid test: it may be looked at after every chunk without raising its error rate.

A gambler who stakes a fixed part of their money on each deal cannot expect to gain from a fair bet, so by
Ville's inequality they ever multiply it by k with a chance of at most 1/k. The same holds for the average of
several such gamblers. Their stakes here suit edges from a fraction of a point to a rout.
"""

from collections.abc import Mapping
from math import exp, log, log1p

ERROR_RATE = 0.05
_STAKES = (0.03, 0.06, 0.12, 0.24, 0.48)


def beats_chance(gains: Mapping[float, int], claims: int) -> bool:
    """Whether the mean gain is clearly above 0, when any of `claims` such claims might have been made.

    `gains` counts the deals by their gain, which is at least -2.
    """
    logs = [sum(deals * log1p(stake * gain) for gain, deals in gains.items()) for stake in _STAKES]
    best = max(logs)
    wealth = best + log(sum(exp(each - best) for each in logs) / len(logs))
    return wealth >= log(claims / ERROR_RATE)


def interval(shares: Mapping[float, int]) -> tuple[float, float]:
    """The true shares that the same test cannot rule out, given the deals counted by their share."""
    return _lowest(shares), 1 - _lowest({1 - share: deals for share, deals in shares.items()})


def _lowest(shares: Mapping[float, int]) -> float:
    low, high = 0.0, 1.0
    for _ in range(14):
        middle = (low + high) / 2
        if beats_chance({2 * (share - middle): deals for share, deals in shares.items()}, claims=2):
            low = middle
        else:
            high = middle
    return low
