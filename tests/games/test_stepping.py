"""Games that are shown a step at a time, and that people join, leave and stop."""

import json
from random import Random

import pytest

from games.cards import NAMES
from games.changes import Changes
from games.engine import Game, replay
from games.errors import IllegalMoveError, RecordError
from games.records.checking import verify
from games.records.writing import record_of
from games.review.turning_points import turning_points
from games.review.words import sentences_about
from games.rules import PRESETS
from games.showing import steps_json, table_json
from games.stepping import SteppedGame

FOUR_ROUNDS = PRESETS["tournament"].with_options({"rounds": 4})
NAMED = ["Ada", "Bao", "Cleo", "Dev"]


def played(rules, players, seed, changes=None):
    game = Game(rules, players, seed, listen=True, changes=changes)
    chance = Random(seed)
    while game.view:
        game.move(chance.choice(game.view.moves))
    return game


def turns(rules, players, seed):
    """The game at each turn, loaded afresh each time from what the server would keep."""
    chance = Random(seed)
    choices, step = b"", 0
    while True:
        game = SteppedGame(rules, players, seed, choices, step)
        game.run(range(players))
        yield game
        if game.is_over:
            return
        game.move(chance.choice(game.turn.moves))
        choices, step = game.choices, game.step


@pytest.mark.parametrize("preset", PRESETS)
def test_stepping_plays_the_engines_game_and_shows_the_table_that_a_bot_would_see(preset):
    rules = PRESETS[preset].with_options({"rounds": 2})
    for game in turns(rules, 4, preset):
        view = game.turn and game.turn.view
        if view:
            table = table_json(list(game.deals())[-1], rules)
            sides = range(rules.sides(4))
            assert table["layouts"] == [
                [NAMES[card] if card else None for card in view.layout(side)] for side in sides
            ]
            assert table["discards"] == [NAMES[card] for card in view.discards]
            assert table["stock"] == view.stock_size
    assert game.places == replay(rules, 4, preset, game.choices).sheet.places()
    assert len(steps_json(list(game.deals()), rules, 0)) == game.step


def test_a_person_makes_every_draw_of_their_own_even_a_forced_one():
    asked = [game.turn.moves for game in turns(FOUR_ROUNDS, 2, "draws") if game.turn]
    *_, game = turns(FOUR_ROUNDS, 2, "draws")
    draws = [step for step in steps_json(list(game.deals()), FOUR_ROUNDS, 0) if step["action"] == "draw"]
    assert len([moves for moves in asked if moves[0] == "stock"]) == len(draws)
    assert ("stock",) in asked


def test_speed_waits_only_for_real_choices():
    waits = [game.turn for game in turns(PRESETS["speed"], 3, "beats") if game.turn]
    assert waits
    assert all(len(turn.moves) > 1 for turn in waits)


def test_a_move_that_is_not_on_offer_changes_nothing():
    game = next(turns(FOUR_ROUNDS, 2, "illegal"))
    with pytest.raises(IllegalMoveError, match="is not one of the moves"):
        game.move(7)
    assert (game.step, game.choices) == (1, b"")


CHANGES = {
    "a leaver": Changes([1] * 4, [None, 2, None, None]),
    "a no-show": Changes([1] * 4, [0, None, None, None]),
    "a latecomer": Changes([1, 1, 1, 3], [None] * 4),
    "a stop": Changes([1] * 4, [None] * 4, last_round=2),
    "a round dealt again": Changes([1] * 4, [None, None, 1, None], redealt=[2]),
    "all but one leaving": Changes([1] * 4, [1, 1, 2, None]),
}


@pytest.mark.parametrize("preset", ["tournament", "classic", "speed"])
@pytest.mark.parametrize("what", CHANGES)
def test_a_game_with_changes_has_a_record_of_version_2_that_verifies(preset, what):
    game = played(PRESETS[preset].with_options({"rounds": 4}), 4, what, CHANGES[what])
    record = record_of(game, NAMED)
    assert record["version"] == 2
    assert verify(json.dumps(record)).sheet.rows == game.sheet.rows
    assert verify({**record, "seed": None}).sheet.rows == game.sheet.rows
    with pytest.raises(RecordError):
        verify({**record, "version": 1})


def test_changes_that_never_took_effect_leave_the_record_as_version_1():
    changes = Changes([1] * 4, [None, 4, None, 9], last_round=4)
    with_them = record_of(played(FOUR_ROUNDS, 4, "same", changes), NAMED)
    assert with_them == record_of(played(FOUR_ROUNDS, 4, "same"), NAMED)
    assert with_them["version"] == 1


def test_seating_a_latecomer_leaves_the_earlier_rounds_as_they_were():
    before = played(FOUR_ROUNDS, 3, "late").sheet.rows
    after = played(FOUR_ROUNDS, 4, "late", CHANGES["a latecomer"]).sheet.rows
    assert [row.cleared for row in after[:2]] == [row.cleared for row in before[:2]]
    assert [row.layouts[3] > 0 for row in after] == [False, False, True, True]


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        ({"first_rounds": [1]}, "a value for each seat"),
        ({"left_after": [None, "2", None, None]}, "not the number of a round"),
        ({"last_round": 0}, "not the number of a round"),
        ({"first_rounds": [1, 2, 2, 2]}, "two sides from its first round"),
        ({"left_after": [None, 1, None, None]}, "Round 2"),
    ],
)
def test_wrong_changes_are_named(changed, words):
    record = record_of(played(FOUR_ROUNDS, 4, "wrong", CHANGES["a leaver"]), NAMED)
    with pytest.raises(RecordError, match=words):
        verify({**record, "changes": {**record["changes"], **changed}})


def test_the_choices_that_mattered_include_a_fitting_discard_that_was_left():
    rules = PRESETS["classic"].with_options({"rounds": 3, "first_layout": 4})
    game = Game(rules, 2, "careless")
    while game.view:
        game.move(game.view.moves[0 if game.view.seat == 0 else -1])

    def points(not_theirs=()):
        return turning_points(Game(rules, 2, "careless", listen=True), bytes(game.choices), 0, not_theirs)

    missed = [point for point in points() if point.choice.chosen == "stock"]
    assert missed
    assert all(point.other_chance > point.chance for point in missed)
    words = " ".join(map(str, sentences_about(missed[0])))
    assert words.startswith("You left the ace on the discard pile. Taking it would have raised")
    assert words.endswith("is sure to fit. A new card would fit 11 times in 51.")
    assert points(not_theirs=range(len(game.choices))) == []
