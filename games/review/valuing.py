"""What a score sheet is worth to a seat between rounds: the share of its opponents that it can expect to beat."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import exp

from games.bots.house import house_bot
from games.engine import play
from games.rules import Rules
from games.scoring import Sheet
from games.seeds import derive

# This many games fix each slope to within a few parts in a hundred.
_GAMES = 1500
_STEEPEST = 8.0
_BISECTION_STEPS = 20


def _logistic(x: float) -> float:
    return 1 / (1 + exp(-max(x, -50)))


def _standing(sheet: Sheet) -> tuple[int, Sequence[int]]:
    """How far the game has got, and each side's score in what will decide it."""
    rules = sheet.rules
    stage = sheet.rounds if rules.rounds else max(sheet.layouts_cleared)
    scores = sheet.points if rules.advance == "everyone" else sheet.layouts_cleared
    return stage, scores[: sheet.sides]


class Valuer:
    """The chance of finishing ahead of a rival is a logistic in the gap, whose slope depends on the stage."""

    def __init__(self, slopes: dict[int, float]) -> None:
        self._slopes = slopes

    def value(self, sheet: Sheet, seat: int) -> float:
        if sheet.over:
            return float(sheet.shares()[seat])
        stage, scores = _standing(sheet)
        slope = self._slopes[min(self._slopes, key=lambda known: abs(known - stage))]
        own, *rivals = [scores[(seat + step) % sheet.sides] for step in range(sheet.sides)]
        return sum(_logistic(slope * (own - rival)) for rival in rivals) / len(rivals)


@lru_cache(maxsize=32)
def valuer_for(rules: Rules, players: int, reference: str) -> Valuer:
    """It is fitted to games in which the reference bot fills every seat."""
    # For each stage and gap, how often it arose, and how often the side that was ahead by it finished ahead.
    seen: dict[int, Counter[int]] = defaultdict(Counter)
    held: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    bots = [house_bot(reference, derive("valuing", seat)) for seat in range(players)]
    for number in range(1 if rules.rounds == 1 else _GAMES):
        played = play(rules, bots, derive("valuing", "game", number)).sheet
        places = played.places()
        sheet = Sheet(rules, players)
        for row in played.rows[:-1]:
            if not row.cleared:
                continue
            sheet.add_round(row.cleared)
            stage, scores = _standing(sheet)
            for one, other in combinations(range(sheet.sides), 2):
                gap = scores[one] - scores[other]
                seen[stage][gap] += 1
                held[stage][gap] += _result(places[one], places[other])
    return Valuer({stage: _slope(seen[stage], held[stage]) for stage in seen} or {0: 0.0})


def _result(place: int, rivals_place: int) -> float:
    if place == rivals_place:
        return 0.5
    return 1.0 if place < rivals_place else 0.0


def _slope(seen: Counter[int], held: dict[int, float]) -> float:
    """The most likely slope: the one at which the results that it predicts balance those that happened."""
    low, high = 0.0, _STEEPEST
    for _ in range(_BISECTION_STEPS):
        middle = (low + high) / 2
        surplus = sum(gap * (held[gap] - count * _logistic(middle * gap)) for gap, count in seen.items())
        if surplus > 0:
            low = middle
        else:
            high = middle
    return low
