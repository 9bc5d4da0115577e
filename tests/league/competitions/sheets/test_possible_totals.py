"""The check of a table's totals agrees with the scorer about every small game."""

from copy import deepcopy
from itertools import combinations, product

import pytest

from games.rules import Rules
from games.scoring import Sheet
from league.competitions.sheets.possible_totals import Claim, why_impossible

PLAYERS = 3


def totals_of_every_game(rules):
    """A game can be stopped after any round."""
    most_clearers = PLAYERS if rules.final_turn else 1
    ways = [way for count in range(1, most_clearers + 1) for way in combinations(range(PLAYERS), count)]
    found = set()
    sheets = [Sheet(rules, PLAYERS)]
    while sheets:
        sheet = sheets.pop()
        for cleared in ways:
            longer = deepcopy(sheet)
            longer.add_round(cleared)
            found.add(tuple(longer.points))
            if not longer.over:
                sheets.append(longer)
    return found


@pytest.mark.parametrize("final_turn", [True, False])
@pytest.mark.parametrize(
    "options",
    [
        {"first_layout": 2},
        {"first_layout": 3, "rounds": 2},
        {"first_layout": 2, "rounds": 3},
        {"first_layout": 1, "last_layout": 3, "rounds": 3, "advance": "everyone"},
        {"first_layout": 3, "rounds": 2, "advance": "everyone"},
    ],
    ids=str,
)
def test_totals_pass_if_and_only_if_some_game_gives_them(options, final_turn):
    rules = Rules(**options, final_turn=final_turn)
    passing = {
        totals
        for totals in product(range(8), repeat=PLAYERS)
        if any(totals) and not why_impossible(rules, rules.rounds, [Claim("Ada", total) for total in totals])
    }
    assert passing == totals_of_every_game(rules)


@pytest.mark.parametrize("presence", [{"first_round": 8}, {"left_after": 3}])
def test_a_latecomer_or_a_leaver_has_only_their_own_rounds(presence):
    rules = Rules.preset("tournament")
    assert why_impossible(rules, 10, [Claim("Ada", 27, **presence), Claim("Bao", 49)]) is None
    reason = why_impossible(rules, 10, [Claim("Ada", 34, **presence), Claim("Bao", 49)])
    assert reason == "Ada has 34, but their 3 rounds can give at most 27."
