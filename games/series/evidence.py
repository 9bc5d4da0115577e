"""An anytime-valid test: it may be looked at after every chunk without raising its error rate.

A gambler who stakes a fixed part of their money on each deal cannot expect to gain from a fair bet, so by
Ville's inequality they ever multiply it by k with a chance of at most 1/k. The same holds for the average of
several such gamblers. Their stakes here suit edges from a fraction of a point to a rout.
"""

from collections.abc import Mapping
from math import exp, log, log1p

ERROR_RATE = 0.05
_STAKES = (0.03, 0.06, 0.12, 0.24, 0.48)
_BISECTION_STEPS = 14


def beats_chance(gains: Mapping[float, int], claims: int) -> bool:
    """Whether the mean gain is clearly above 0, when any of `claims` such claims might have been made.

    `gains` counts the deals by their gain, which is at least -2.
    """
    log_wealths = [_log_wealth(stake, gains) for stake in _STAKES]
    # Wealth is measured relative to the richest gambler's, so that `exp` cannot overflow.
    richest = max(log_wealths)
    relative_wealths = [exp(log_wealth - richest) for log_wealth in log_wealths]
    log_mean_wealth = richest + log(sum(relative_wealths) / len(relative_wealths))
    return log_mean_wealth >= log(claims / ERROR_RATE)


def _log_wealth(stake: float, gains: Mapping[float, int]) -> float:
    """The logarithm of what a gambler who starts with 1 has after these deals."""
    return sum(deals * log1p(stake * gain) for gain, deals in gains.items())


def interval(shares: Mapping[float, int]) -> tuple[float, float]:
    """The true shares that the same test cannot rule out, given the deals counted by their share."""
    shares_lost = {1 - share: deals for share, deals in shares.items()}
    return _lower_bound(shares), 1 - _lower_bound(shares_lost)


def _lower_bound(shares: Mapping[float, int]) -> float:
    """The highest share that the true one is clearly above."""
    low, high = 0.0, 1.0
    for _ in range(_BISECTION_STEPS):
        middle = (low + high) / 2
        gains = {2 * (share - middle): deals for share, deals in shares.items()}
        # An interval makes two claims, one for each end.
        if beats_chance(gains, claims=2):
            low = middle
        else:
            high = middle
    return low
