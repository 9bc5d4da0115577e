"""The view that bots are given, and the check on what they answer.

Registered bots depend on every key here (see docs/bots.md). A key may be added; none may change or go.
"""

from functools import lru_cache
from typing import Any

from games.bots.base import Fault
from games.cards import JOKER_RANK, RANKS
from games.rules import Rules
from games.view import Move, View

VERSION = 1


@lru_cache(maxsize=64)
def _for_the_game(rules: Rules, cards: bytes) -> tuple[dict[str, Any], list[int]]:
    """The options, and the number of cards of each rank."""
    return rules.as_dict(), [cards.translate(RANKS).count(rank) for rank in range(JOKER_RANK + 1)]


def view_json(view: View) -> dict[str, Any]:
    """A view as plain data. Views of the same rules share one `rules` dict, which is not to be changed."""
    seat, standing = view.seat, view.standing
    options, in_play = _for_the_game(standing.rules, standing.cards)
    # The same as `view.unseen()` in a quarter of the time, which matters to the pace of a series.
    unseen = in_play[:]
    for rank in (view.face_up + view.discards + view.hands).translate(RANKS, b"\0"):
        unseen[rank] -= 1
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
        "unseen": unseen,
        "stock_size": view.stock_size,
        "stock_seen": sorted(view.stock_seen.translate(RANKS)),
        "round": standing.round,
        "starter": standing.starter + 1,
        "cleared": [each + 1 for each in view.cleared],
        "rules": options,
    }


def checked_move(view: View, answer: object) -> Move | Fault:
    """The move that a bot's answer names. True and 1.0 equal 1 in Python, but are not position 1."""
    if isinstance(answer, str | int) and not isinstance(answer, bool) and answer in view.moves:
        return answer
    shown = f"a {type(answer).__name__}" if isinstance(answer, list | dict) else f"{answer!r:.80}"
    return Fault(f"The bot answered {shown}, which is not one of the moves {list(view.moves)}.", view=view)
