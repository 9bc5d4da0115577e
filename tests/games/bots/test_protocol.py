import json

import pytest

from games import PRESETS, Game, Rules
from games.bots.base import Fault
from games.bots.protocol import checked_move, view_json
from games.cards import BY_NAME
from games.dealing import SeededDealer
from games.view import DealContext, View
from tests.support.remote_bots import DRAW, WILD, views_of


def cards(names, length=0):
    return bytes(BY_NAME.get(name, 0) for name in names.split()).ljust(length, b"\0")


def test_version_one_of_the_view_stays_as_registered_bots_know_it():
    standing = DealContext(Rules(), bytes(range(1, 53)), 9, 2, (3, 4, 2), (49, 45, 52), (7, 6, 8))
    face_up = cards("AS - 3H", 20) + cards("- 2D JC -", 20) + cards("AD 2S", 20)
    view = View(1, (1, 4), standing, face_up, cards("KS 9H"), cards("- JH -"), 2, cards("QS 4C"), (2,))
    assert view_json(view) == {
        "version": 1,
        "choice": "wild",
        "moves": [1, 4],
        "card": 11,
        "you": {
            "seat": 2,
            "size": 4,
            "layout": [0, 2, 11, 0],
            "hand": 11,
            "points": 45,
            "layouts_cleared": 6,
        },
        "rivals": [
            {"seat": 3, "size": 2, "layout": [1, 2], "hand": 0, "points": 52, "layouts_cleared": 8},
            {"seat": 1, "size": 3, "layout": [1, 0, 3], "hand": 0, "points": 49, "layouts_cleared": 7},
        ],
        "partner": None,
        "discards": [13, 9],
        "unseen": [0, 2, 2, 3, 4, 4, 4, 4, 4, 3, 4, 2, 4, 3, 0],
        "stock_size": 2,
        "stock_seen": [4, 12],
        "round": 9,
        "starter": 3,
        "cleared": [3],
        "rules": Rules().as_dict(),
    }


@pytest.mark.parametrize("preset", PRESETS)
def test_a_view_is_plain_json_that_accounts_for_every_card(preset):
    for view in views_of(PRESETS[preset], 4)[:150]:
        seen = view_json(view)
        assert json.loads(json.dumps(seen)) == seen
        assert seen["unseen"] == view.unseen()
        sides = [seen["you"], *seen["rivals"]][: 2 if preset == "team" else 4]
        assert sum(seen["unseen"]) == sum(side["layout"].count(0) for side in sides) + seen["stock_size"]
        if seen["choice"] == "draw":
            assert (seen["moves"], seen["card"]) == (["stock", "discard"], seen["discards"][-1])
        else:
            assert not any(
                all(seen["you"]["layout"][move - 1 :: seen["you"]["size"]]) for move in seen["moves"]
            )


def test_a_partner_is_no_rival():
    view = view_json(
        next(view for view in views_of(PRESETS["team"], 6) if view.seat == 4 and any(view.layout(4)))
    )
    assert (view["partner"]["seat"], [rival["seat"] for rival in view["rivals"]]) == (2, [6, 1, 3, 4])
    assert view["partner"]["layout"] == view["you"]["layout"]
    assert len(view["you"]["layout"]) == 2 * view["you"]["size"]


def test_hidden_cards_do_not_change_a_view():
    class Stacking(SeededDealer):
        def deal(self, *args):
            layouts, stock = super().deal(*args)
            ace = BY_NAME["AS"]
            hidden = [card for card in [*layouts[0], *layouts[1], *stock] if card != ace]
            return [hidden[:10], hidden[10:20]], [ace, *hidden[20:]]

    one, other = (view_json(Game(Rules(), 2, Stacking(seed)).view) for seed in "ab")
    assert one == other


@pytest.mark.parametrize("answer", [True, 1.0, "1", None, [1], {"move": 1}, 0, 11, "stock"])
def test_only_the_very_move_is_accepted(answer):
    assert (checked_move(WILD, 1), checked_move(DRAW, "stock")) == (1, "stock")
    fault = checked_move(WILD, answer)
    assert isinstance(fault, Fault)
    assert fault.view is WILD
