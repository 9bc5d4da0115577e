"""The card game Garbage. These names are the public library; docs/engine.md shows how they fit together."""

from games.bots.house import house_bot
from games.engine import Game, play, replay, resume
from games.errors import (
    GarbageError,
    IllegalMoveError,
    IllegalRecordError,
    ImpossibleRoundError,
    MalformedRecordError,
    RecordError,
    RulesError,
)
from games.records.checking import verify
from games.records.writing import record_of
from games.rules import PRESETS, Rules
from games.scoring import Sheet
from games.simulation import simulate
from games.view import View

__all__ = [
    "PRESETS",
    "Game",
    "GarbageError",
    "IllegalMoveError",
    "IllegalRecordError",
    "ImpossibleRoundError",
    "MalformedRecordError",
    "RecordError",
    "Rules",
    "RulesError",
    "Sheet",
    "View",
    "house_bot",
    "play",
    "record_of",
    "replay",
    "resume",
    "simulate",
    "verify",
]
