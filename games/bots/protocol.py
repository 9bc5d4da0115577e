"""The view that bots are given, and the check on what they answer.

Registered bots depend on every key here (see docs/bots.md). A key may be added; none may change or go.
"""

from functools import lru_cache
from typing import Any

from games.bots import faults
from games.bots.base import Fault
from games.cards import RANKS
from games.messages import Message
from games.rules import Rules
from games.view import Move, View

VERSION = 1
_MAX_ANSWER_SHOWN = 80


@lru_cache(maxsize=64)
def options_of(rules: Rules) -> dict[str, Any]:
    return rules.as_dict()


def view_json(view: View) -> dict[str, Any]:
    """A view as plain data. Views of the same rules share one `rules` dict, which is not to be changed.

    The sandbox's guests build the same data from `sandbox/packing.py`, and a test holds them equal.
    """
    seat = view.seat
    context = view.standing
    hands = view.hands.translate(RANKS)
    discards = list(view.discards.translate(RANKS))
    players = len(hands)
    clockwise_from_you = [*range(seat, players), *range(seat)]
    you, *rivals = [
        {
            "seat": each + 1,
            "size": context.layouts[each],
            "layout": [RANKS[card] for card in view.layout(each)],
            "hand": hands[each],
            "points": context.points[each],
            "layouts_cleared": context.layouts_cleared[each],
        }
        for each in clockwise_from_you
    ]
    partner = None
    if context.rules.teams:
        # Partners sit opposite each other, so yours is in the middle of the other seats.
        partner = rivals.pop(len(rivals) // 2)
    if 0 in context.layouts:
        # At an online table, people leave or have yet to join.
        rivals = [rival for rival in rivals if rival["size"]]
    drawing = view.moves[0] == "stock"
    return {
        "version": VERSION,
        "choice": "draw" if drawing else "wild",
        "moves": list(view.moves),
        "card": discards[-1] if drawing else hands[seat],
        "you": you,
        "rivals": rivals,
        "partner": partner,
        "discards": discards,
        "unseen": view.unseen(),
        "stock_size": view.stock_size,
        "stock_seen": sorted(view.stock_seen.translate(RANKS)),
        "round": context.round,
        "starter": context.starter + 1,
        "cleared": [each + 1 for each in view.cleared],
        "rules": options_of(context.rules),
    }


def checked_move(view: View, answer: object) -> Move | Fault:
    """The move that a bot's answer names. True and 1.0 equal 1 in Python, but are not position 1."""
    if isinstance(answer, str | int) and not isinstance(answer, bool) and answer in view.moves:
        return answer
    return Fault(_not_a_move(answer, str(list(view.moves))), view=view)


def _not_a_move(answer: object, moves: str) -> Message:
    if isinstance(answer, list):
        return faults.A_LIST(moves=moves)
    if isinstance(answer, dict):
        return faults.A_DICT(moves=moves)
    return faults.NOT_A_MOVE(answer=repr(answer)[:_MAX_ANSWER_SHOWN], moves=moves)
