"""A game in play as plain data, for anyone at its table. It holds no face-down card and no order of the stock.

Seats, positions and copies count from 1, and cards are named, as in a record.
"""

from collections.abc import Sequence
from typing import Any

from games.cards import NAMES
from games.events import Dealt, Discarded, Drew, Event, Placed, Reshuffled
from games.records.writing import event_json, outcome_json
from games.rules import Rules
from games.stepping import DealSoFar


def table_json(deal: DealSoFar, rules: Rules) -> dict[str, Any]:
    """The table after all that has been shown of a deal."""
    dealt, *moves = deal.events
    assert isinstance(dealt, Dealt)
    table = _as_dealt(deal, dealt, rules)
    for event in moves:
        _apply(table, event, rules)
    if deal.row:
        table["points"] = list(deal.row.points)
    return table


def _as_dealt(deal: DealSoFar, dealt: Dealt, rules: Rules) -> dict[str, Any]:
    players = len(deal.points)
    sizes = [len(layout) for layout in dealt.layouts]
    yet_to_join = rules.sides(players) - len(sizes)
    return {
        "deal": deal.number,
        "round": deal.round,
        "layouts": [[None] * size for size in sizes + [0] * yet_to_join],
        "hands": [None] * players,
        "stock": len(dealt.stock),
        "discards": [NAMES[dealt.discard]] if dealt.discard else [],
        "points": list(deal.points),
    }


def _apply(table: dict[str, Any], event: Event, rules: Rules) -> None:
    match event:
        case Drew(seat, pile, card):
            table["hands"][seat] = NAMES[card]
            if pile == "stock":
                table["stock"] -= 1
            else:
                table["discards"].pop()
        case Placed(seat, card, position, copy, took):
            layout = table["layouts"][seat % len(table["layouts"])]
            size = len(layout) // 2 if rules.teams else len(layout)
            layout[(copy - 1) * size + position - 1] = NAMES[card]
            table["hands"][seat] = NAMES[took]
        case Discarded(seat, card):
            table["hands"][seat] = None
            table["discards"].append(NAMES[card])
        case Reshuffled(stock):
            table["stock"] = len(stock)
            table["discards"] = []


def steps_json(deals: Sequence[DealSoFar], rules: Rules, after: int) -> list[dict[str, Any]]:
    """Each step that has been shown after this many. The last of a deal has its `outcome` too."""
    steps = []
    for deal in deals:
        unseen = deal.events[max(0, after - deal.first_step) :]
        steps += [_step_json(deal, event, rules) for event in unseen]
        if unseen and deal.row:
            steps[-1]["outcome"] = outcome_json(deal.row)
    return steps


def _step_json(deal: DealSoFar, event: Event, rules: Rules) -> dict[str, Any]:
    if isinstance(event, Dealt):
        return {"action": "deal", "table": _as_dealt(deal, event, rules)}
    if isinstance(event, Reshuffled):
        return {"action": "reshuffle"}
    return event_json(event)
