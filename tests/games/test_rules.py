"""Options and presets."""

import re
from dataclasses import FrozenInstanceError

import pytest

from games.engine import Game
from games.errors import RulesError
from games.rules import PRESETS, Rules
from tests.support.strategies import random_game

CLASSIC = {
    "first_layout": 10,
    "last_layout": 1,
    "rounds": None,
    "advance": "clearers",
    "next_starter": "rotate",
    "two_decks_from": 5,
    "starter_discard": True,
    "final_turn": True,
    "wild": "J",
    "movable_wilds": False,
    "jokers": False,
    "removed": "",
    "teams": False,
    "speed": False,
}
TRASH = {
    "rounds": 1,
    "two_decks_from": 4,
    "starter_discard": False,
    "final_turn": False,
    "movable_wilds": True,
}
DIFFERENCES = {
    "classic": {},
    "tournament": {"rounds": 10},
    "trash": TRASH,
    "jokers": TRASH | {"jokers": True},
    "easy": TRASH | {"removed": "QK"},
    "reverse": {"first_layout": 1, "last_layout": 10},
    "kings-wild": {"wild": "K"},
    "kids": {"first_layout": 6, "removed": "J"},
    "team": {"teams": True, "two_decks_from": 4},
    "speed": {"speed": True},
}
SWITCHES = ["starter_discard", "final_turn", "movable_wilds", "jokers", "teams", "speed"]


def test_there_are_no_other_presets():
    assert PRESETS.keys() == DIFFERENCES.keys()


@pytest.mark.parametrize("name", DIFFERENCES)
def test_each_preset_has_its_values(name):
    assert Rules.preset(name).as_dict() == CLASSIC | DIFFERENCES[name]


@pytest.mark.parametrize(
    ("option", "values", "reason"),
    [
        ("first_layout", [0, 11, "5", 5.0, True, None], "must be a whole number from 1 to 10"),
        ("last_layout", [0, 11], "must be a whole number from 1 to 10"),
        ("two_decks_from", [1, 6], "must be a whole number from 2 to 5"),
        ("rounds", [0, -1, 1001, "3", False], "must be a whole number from 1 to 1000"),
        ("advance", ["nobody", None], "must be clearers or everyone"),
        ("next_starter", ["loser", []], "must be rotate or winner"),
        ("wild", ["Q", "j", "JK", ""], "must be J or K"),
        ("removed", ["A", "J,Q", "j", ["J"], None], "may hold only the letters J, Q and K"),
        *[(switch, [1, "true", None], "must be true or false") for switch in SWITCHES],
    ],
)
def test_a_value_out_of_range_is_refused_with_its_reason(option, values, reason):
    for value in values:
        with pytest.raises(RulesError, match=re.escape(f"{option} {reason}, not {value!r}.")):
            Rules().with_options({option: value})


@pytest.mark.parametrize(
    ("option", "ends"),
    [("first_layout", (1, 10)), ("last_layout", (1, 10)), ("two_decks_from", (2, 5)), ("rounds", (1, 1000))],
)
def test_the_ends_of_a_range_are_accepted(option, ends):
    assert tuple(getattr(Rules(**{option: value}), option) for value in ends) == ends


def test_advance_everyone_needs_rounds():
    with pytest.raises(RulesError, match="advance=everyone needs a number of rounds"):
        Rules(advance="everyone")


@pytest.mark.parametrize("players", [2, 3, 5])
def test_teams_need_four_or_six_players(players):
    with pytest.raises(RulesError, match=f"four or six players, not {players}"):
        Game(PRESETS["team"], players, "seed")


def test_an_unknown_preset_is_refused_with_the_known_ones():
    with pytest.raises(RulesError, match=r"no preset called 'poker'.*classic, tournament"):
        Rules.preset("poker")


def test_an_unknown_option_is_refused_with_the_known_ones():
    with pytest.raises(RulesError, match=r"no option called 'trumps'.*first_layout, last_layout"):
        Rules().with_options({"trumps": True})


def test_changing_options_makes_new_rules():
    assert PRESETS["trash"].with_options({"jokers": True}) == PRESETS["jokers"]
    with pytest.raises(FrozenInstanceError):
        PRESETS["trash"].jokers = True


def test_removed_ranks_are_a_set():
    assert Rules(removed="KQK") == Rules(removed="QK")


@pytest.mark.parametrize(
    ("options", "idle"),
    [
        ({"speed": True}, {"final_turn": False}),
        ({"speed": True}, {"next_starter": "winner"}),
        ({"rounds": 1}, {"next_starter": "winner"}),
        ({"rounds": 1}, {"advance": "everyone"}),
        ({"rounds": 1}, {"last_layout": 5}),
        ({"removed": "J"}, {"movable_wilds": True}),
        ({"removed": "JK"}, {"wild": "K"}),
        ({"two_decks_from": 3}, {"two_decks_from": 2}),
    ],
)
def test_an_option_with_no_effect_is_accepted_and_ignored(options, idle):
    plain, changed = (random_game(Rules(**each), 3, "seed") for each in (options, options | idle))
    assert changed.events == plain.events
    assert changed.sheet.places() == plain.sheet.places()
