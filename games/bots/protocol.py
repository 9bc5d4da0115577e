"""The view that bots are given, and the check on what they answer.

Registered bots depend on every key here (see docs/bots.md). A key may be added; none may change or go.
"""

from functools import lru_cache
from typing import Any

from games.bots.base import Fault
from games.cards import RANKS
from games.rules import Rules
from games.view import Move, View

VERSION = 1

_options = lru_cache(maxsize=64)(Rules.as_dict)


def view_json(view: View) -> dict[str, Any]:
    """A view as plain data. Views of the same rules share one `rules` dict, which is not to be changed."""
    seat, standing = view.seat, view.standing
    hands, discards = view.hands.translate(RANKS), list(view.discards.translate(RANKS))
    count = len(hands)
    you, *rivals = [
        {
            "seat": each + 1,
            "size": standing.layouts[each],
            "layout": [RANKS[card] for card in view.layout(each)],
            "hand": hands[each],
            "points": standing.points[each],
            "layouts_cleared": standing.layouts_cleared[each],
        }
        for each in (*range(seat, count), *range(seat))
    ]
    partner = rivals.pop(count // 2 - 1) if standing.rules.teams else None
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
        "round": standing.round,
        "starter": standing.starter + 1,
        "cleared": [each + 1 for each in view.cleared],
        "rules": _options(standing.rules),
    }


def checked_move(view: View, answer: object) -> Move | Fault:
    """The move that a bot's answer names. True and 1.0 equal 1 in Python, but are not position 1."""
    if isinstance(answer, str | int) and not isinstance(answer, bool) and answer in view.moves:
        return answer
    shown = f"a {type(answer).__name__}" if isinstance(answer, list | dict) else f"{answer!r:.80}"
    return Fault(f"The bot answered {shown}, which is not one of the moves {list(view.moves)}.", view=view)
