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


def record_of(game: Game, players: Sequence[str]) -> dict[str, Any]:
    """The record of a finished game that was played with `listen=True`. `players` are names, by seat."""
    deals = [
        {
            **opening(row.round, row.starter),
            **spell(dealt),
            "moves": [{"move": number, **spell(event)} for number, event in enumerate(moves, 1)],
            **outcome(row),
        }
        for row, (dealt, *moves) in zip(game.sheet.rows, by_deal(game.events), strict=True)
    ]
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": game.sheet.rules.as_dict(),
        "players": list(players),
        "seed": game.seed,
        "deals": deals,
        "result": result(game.sheet),
    }


def record_text(record: dict[str, Any]) -> str:
    """A record as JSON, with a line for each move."""
    # Quotes inside a string are escaped, so these patterns match only between values.
    return (
        re.sub(r'(\{"round": |\{"move": |(?<=[\]l"], )"(?:cleared|result)": )', r"\n\1", json.dumps(record))
        + "\n"
    )


def opening(number: int, starter: int) -> dict[str, Any]:
    return {"round": number, "starter": starter + 1}


def outcome(row: Row) -> dict[str, Any]:
    return {"cleared": [seat + 1 for seat in row.cleared], "points": list(row.points)}


def result(sheet: Sheet) -> dict[str, Any]:
    return {"points": list(sheet.points), "places": sheet.places()}


def spell(event: Event) -> dict[str, Any]:
    match event:
        case Dealt(layouts, discard, stock):
            return {
                "layouts": [*map(_names, layouts)],
                "discard": NAMES[discard] or None,
                "stock": _names(stock),
            }
        case Drew(seat, pile, card):
            return {"action": "draw", "seat": seat + 1, "pile": pile, "card": NAMES[card]}
        case Placed(seat, card, position, copy, took):
            where = {"position": position, "copy": copy}
            return {"action": "place", "seat": seat + 1, "card": NAMES[card], **where, "took": NAMES[took]}
        case Discarded(seat, card):
            return {"action": "discard", "seat": seat + 1, "card": NAMES[card]}
        case Reshuffled(stock):
            return {"action": "reshuffle", "stock": _names(stock)}
        case Beat(order):
            return {"action": "beat", "order": [seat + 1 for seat in order]}


def _names(cards: Iterable[int]) -> list[str]:
    return [NAMES[card] for card in cards]
