"""From a played game to its record."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from games.cards import NAMES
from games.engine import Game
from games.events import Beat, Dealt, Discarded, Drew, Event, Placed, Reshuffled, by_deal
from games.scoring import Row, Sheet

FORMAT = "garbage-league-record"
VERSION = 1
#: Only a game that people joined, left or stopped needs it, so readers of version 1 can read every other.
VERSION_WITH_CHANGES = 2

# Quotes inside a JSON string are escaped, so this pattern matches only between values.
_LINE_START = re.compile(
    r"""
    \{"round":[ ]
    | \{"move":[ ]
    | (?<=[\]l"],[ ]) "(?:cleared|result)":[ ]  # These keys must follow a list, a null or a string.
    """,
    re.VERBOSE,
)


def record_of(game: Game, players: Sequence[str]) -> dict[str, Any]:
    """The record of a finished game that was played with `listen=True`. `players` are names, by seat."""
    rows_and_events = zip(game.sheet.rows, by_deal(game.events), strict=True)
    deals = [_deal_json(row, events) for row, events in rows_and_events]
    changes = game.changes and game.changes.that_took_effect(game.sheet, ended_early=game.ended_early)
    return {
        "format": FORMAT,
        "version": VERSION_WITH_CHANGES if changes else VERSION,
        "rules": game.sheet.rules.as_dict(),
        "players": list(players),
        "seed": game.seed,
        **({"changes": changes._asdict()} if changes else {}),
        "deals": deals,
        "result": result_json(game.sheet),
    }


def record_text(record: dict[str, Any]) -> str:
    """A record as JSON, with a line for each move."""
    return _LINE_START.sub(r"\n\g<0>", json.dumps(record)) + "\n"


def _deal_json(row: Row, events: Sequence[Event]) -> dict[str, Any]:
    dealt, *moves = events
    return {
        **opening_json(row.round, row.starter),
        **event_json(dealt),
        "moves": [{"move": number, **event_json(event)} for number, event in enumerate(moves, 1)],
        **outcome_json(row),
    }


def opening_json(number: int, starter: int) -> dict[str, Any]:
    return {"round": number, "starter": starter + 1}


def outcome_json(row: Row) -> dict[str, Any]:
    return {"cleared": [seat + 1 for seat in row.cleared], "points": list(row.points)}


def result_json(sheet: Sheet) -> dict[str, Any]:
    return {"points": list(sheet.points), "places": sheet.places()}


def event_json(event: Event) -> dict[str, Any]:
    match event:
        case Dealt(layouts, discard, stock):
            return {
                "layouts": [_names(layout) for layout in layouts],
                "discard": NAMES[discard] if discard else None,
                "stock": _names(stock),
            }
        case Drew(seat, pile, card):
            return {"action": "draw", "seat": seat + 1, "pile": pile, "card": NAMES[card]}
        case Placed(seat, card, position, copy, took):
            return {
                "action": "place",
                "seat": seat + 1,
                "card": NAMES[card],
                "position": position,
                "copy": copy,
                "took": NAMES[took],
            }
        case Discarded(seat, card):
            return {"action": "discard", "seat": seat + 1, "card": NAMES[card]}
        case Reshuffled(stock):
            return {"action": "reshuffle", "stock": _names(stock)}
        case Beat(order):
            return {"action": "beat", "order": [seat + 1 for seat in order]}


def _names(cards: Iterable[int]) -> list[str]:
    return [NAMES[card] for card in cards]
