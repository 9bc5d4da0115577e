"""What `expert` would do in a person's place, and why."""

from typing import NamedTuple

from games.bots.house import expert
from games.review.reasons import Reason, reason_for
from games.view import Move, View


class Hint(NamedTuple):
    move: Move
    reason: Reason


def hint_for(view: View) -> Hint:
    move = expert(view)
    return Hint(move, reason_for(view, move, least_promising(view, move)))


def least_promising(view: View, best: Move) -> Move:
    """Return the move with which the best is compared: the other pile, or the position with the most cards unseen."""
    others = [move for move in view.moves if move != best]
    if len(others) == 1:
        return others[0]
    unseen = view.unseen()
    return max(others, key=lambda position: unseen[int(position)])
