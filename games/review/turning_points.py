"""The few choices that mattered most to one person in one game.

They are played out as a bot's are, but measured in the chance of clearing the round, which anyone can picture.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from games.bots.house import expert
from games.decisions import moment_of
from games.engine import Game
from games.review.hints import least_promising
from games.review.reasons import Reason, reason_for
from games.review.reviewing import is_beyond_luck, played_out
from games.seeds import derive, shuffled
from games.view import Move, View

_MOST_SCREENED = 120
_DEALS = 24
_SUSPECTS = 6
_DEALS_FOR_A_SUSPECT = 300
_MOST_MISSED = 3
_MOST_WELL_CHOSEN = 2
_LEAST_THAT_MATTERS = 0.04


class Choice(NamedTuple):
    number: int  # how many choices came before it in its game
    moment: tuple[int, int]  # in the record
    view: View
    chosen: Move
    #: What `expert` would have done or, if it agrees, the least likely alternative.
    other: Move

    @property
    def is_experts(self) -> bool:
        return self.chosen == expert(self.view)

    @property
    def reason(self) -> Reason:
        """Why `expert`'s move is the better of the two."""
        if self.is_experts:
            return reason_for(self.view, self.chosen, self.other)
        return reason_for(self.view, self.other, self.chosen)


class TurningPoint(NamedTuple):
    choice: Choice
    #: The chance of clearing that round after each of the two moves.
    chance: float
    other_chance: float


def turning_points(
    game: Game, choices: bytes, seat: int, not_theirs: Collection[int] = ()
) -> list[TurningPoint]:
    """In the order of play. `game` is at its start, with `listen=True`. `not_theirs` were made for the seat."""
    seed = derive(game.seed or "", "turning points")
    own = [each for each in _choices_of(game, choices, seat) if each.number not in not_theirs]
    screened = [own[index] for index in shuffled(range(len(own)), seed)[:_MOST_SCREENED]]
    missed = _weightiest([each for each in screened if not each.is_experts], seed)
    well_chosen = _weightiest([each for each in screened if each.is_experts], seed)
    found = missed[:_MOST_MISSED] + well_chosen[:_MOST_WELL_CHOSEN]
    return sorted(found, key=lambda point: point.choice.number)


def _choices_of(game: Game, choices: bytes, seat: int) -> Iterator[Choice]:
    for number, index in enumerate(choices):
        view = game.view
        assert view
        chosen = view.moves[index]
        if view.seat == seat:
            yield Choice(number, moment_of(game), view, chosen, _alternative(view, chosen))
        game.move(chosen)


def _alternative(view: View, chosen: Move) -> Move:
    if chosen != expert(view):
        return expert(view)
    return least_promising(view, chosen)


def _weightiest(choices: list[Choice], seed: str) -> list[TurningPoint]:
    """Those in which `expert`'s move is clearly the better, by how much. Few deals pick them, and many judge them."""
    suspects = sorted(choices, key=lambda each: -sum(_gains(each, *_outcomes(each, f"{seed}/few", _DEALS))))
    found = []
    for choice in suspects[:_SUSPECTS]:
        chosen, other = _outcomes(choice, f"{seed}/many", _DEALS_FOR_A_SUSPECT)
        gains = _gains(choice, chosen, other)
        if is_beyond_luck(gains) and sum(gains) >= _LEAST_THAT_MATTERS * len(gains):
            found.append(TurningPoint(choice, sum(chosen) / len(chosen), sum(other) / len(other)))
    return sorted(found, key=lambda point: -abs(point.chance - point.other_chance))


def _outcomes(choice: Choice, seed: str, deals: int) -> tuple[list[float], list[float]]:
    """For each of the two moves, and each deal of the hidden cards, 1 if the seat then cleared."""
    view = choice.view

    def outcome(move: Move, deal: int) -> float:
        sheet = played_out(view, move, expert, f"{seed}/{choice.number}/{deal}")
        has_cleared = sheet.layouts_cleared[view.seat] > view.standing.layouts_cleared[view.seat]
        return 1.0 if has_cleared else 0.0

    after_chosen = [outcome(choice.chosen, deal) for deal in range(deals)]
    after_other = [outcome(choice.other, deal) for deal in range(deals)]
    return after_chosen, after_other


def _gains(choice: Choice, chosen: list[float], other: list[float]) -> list[float]:
    """On each deal, how much better `expert`'s move did than the other."""
    experts, rest = (chosen, other) if choice.is_experts else (other, chosen)
    return [one - another for one, another in zip(experts, rest, strict=True)]
