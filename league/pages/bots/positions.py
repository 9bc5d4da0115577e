"""One decision, as `bots/position.html` draws it."""

from typing import Any

from games.cards import NAMES
from games.review.reasons import NO_REASON, Reason
from games.view import Move, View


def picture_of(view: View, labels: dict[Move, str], reason: Reason = NO_REASON) -> dict[str, Any]:
    """`labels` names some of the moves, as "chosen" or "better". The cards that the reason speaks of are marked."""
    players = len(view.hands)
    clockwise = [(view.seat + step) % players for step in range(view.standing.rules.sides(players))]
    own, *rivals = [_cells(view, seat, reason) for seat in clockwise]
    unused = dict(labels)
    for cell in own:
        # Of a pair's two copies of a position, a wild fills the first that is open.
        cell["label"] = unused.pop(cell["position"], "") if cell["name"] == "-" else ""
    discards = [
        {"name": NAMES[card], "is_marked": index in reason.in_discards}
        for index, card in enumerate(view.discards)
    ]
    return {
        "own": own,
        "rivals": rivals,
        "hand": NAMES[view.hands[view.seat]],
        "stock_size": view.stock_size,
        "stock_label": labels.get("stock", ""),
        "discards": discards,
        "discard_label": labels.get("discard", ""),
    }


def _cells(view: View, seat: int, reason: Reason) -> list[dict[str, Any]]:
    size = view.standing.layouts[seat]
    return [
        {
            "position": index % size + 1,
            "name": NAMES[card] or "-",
            "is_marked": (seat, index) in reason.in_layouts,
        }
        for index, card in enumerate(view.layout(seat))
    ]
