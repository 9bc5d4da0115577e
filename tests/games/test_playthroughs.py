"""A change to the rules, the shuffle or the record shows here as a diff.

Stored games replay from their seeds, so a diff in the cards or moves means that they would no longer open whole.
After a change of wording alone, run with REWRITE_PLAYTHROUGHS=1.
"""

import json
import os
from pathlib import Path

import pytest

from games import PRESETS, house_bot, play, record_of, verify
from games.narration import narrate

FOLDER = Path(__file__).parent / "playthroughs"


def game_of(preset):
    names = ["counter", "random", "greedy", "random"][
        : {"team": 4, "trash": 4, "tournament": 3}.get(preset, 2)
    ]
    return play(PRESETS[preset], [house_bot(name, preset) for name in names], preset, listen=True), names


@pytest.mark.parametrize("preset", PRESETS)
def test_playthrough(preset):
    lines, path = list(narrate(*game_of(preset))), FOLDER / f"{preset}.txt"
    if os.environ.get("REWRITE_PLAYTHROUGHS"):
        path.write_text("\n".join(lines) + "\n")
    assert lines == path.read_text().splitlines()


def test_a_version_1_record_still_checks_and_is_what_we_write():
    saved = (FOLDER / "trash.json").read_bytes()
    assert verify(saved).sheet.rounds == 1
    assert record_of(*game_of("trash")) == json.loads(saved)
