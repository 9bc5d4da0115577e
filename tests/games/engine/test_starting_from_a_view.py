from collections import Counter
from itertools import product

import pytest

from games import PRESETS, Game, GarbageError, IllegalMoveError, Rules, house_bot, play, resume
from games.events import Dealt, Drew, Placed


def views_in(preset, players=4):
    game, bot, views = Game(PRESETS[preset], players, preset), house_bot("random", preset), []
    while view := game.view:
        views.append(view)
        game.move(bot(view))
    return views


@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_from_a_view_shows_that_view_and_plays_to_an_end_with_the_same_cards(preset):
    for view in views_in(preset)[::7]:
        game = Game.from_view(view, "again", to_end_of_round=True)
        assert game.view == view
        while game.view:
            now = game.view
            showing = Counter(
                card for card in now.face_up + now.discards + now.hands + now.stock_seen if card
            )
            assert not showing - Counter(now.standing.cards)
            game.move(now.moves[-1])
        assert game.sheet.rounds == view.standing.round


@pytest.mark.parametrize("preset", [name for name in PRESETS if name != "speed"])
def test_given_the_true_hidden_cards_it_carries_on_as_the_real_game_did(preset, monkeypatch):
    compared = 0
    for seed, count in product("abc", range(6)):
        real = play(PRESETS[preset], [house_bot("greedy")] * 4, seed)
        game = resume(PRESETS[preset], 4, seed, real.choices[:count], listen=True)
        if game.view is None or game.view.stock_seen or game.sheet.rows:
            continue
        compared += 1
        [dealt] = [event for event in game.events if isinstance(event, Dealt)]
        drawn = [event for event in game.events if isinstance(event, Drew) and event.pile == "stock"]
        hidden = (dealt.layouts, dealt.stock[len(drawn) :])
        monkeypatch.setattr("games.redealing.hidden_cards", lambda *_, hidden=hidden: hidden)
        copy = Game.from_view(game.view, seed)
        while game.view and not game.sheet.rows:
            assert copy.view == game.view
            copy.move(game.view.moves[-1])
            game.move(game.view.moves[-1])
        assert copy.sheet.rows[0] == game.sheet.rows[0]
    assert compared > 0


def test_the_seed_deals_the_hidden_cards():
    view = views_in("classic")[0]

    def ending(seed):
        game = Game.from_view(view, seed)
        while game.view:
            game.move(game.view.moves[-1])
        return game.sheet.rows

    assert ending("one") == ending("one") != ending("two")


def test_an_unfinished_game_resumes_from_its_choices():
    whole = play(Rules(), [house_bot("counter")] * 3, "whole")
    game = resume(Rules(), 3, "whole", whole.choices[:40])
    while game.view:
        game.move(house_bot("counter")(game.view))
    assert game.sheet.rows == whole.sheet.rows
    with pytest.raises(IllegalMoveError):
        resume(Rules(), 3, "whole", bytes([99]))


def test_any_seat_or_a_watcher_sees_the_same_table_and_only_one_has_moves():
    game = Game(Rules(), 3, "watch")
    views = [game.view_of(seat) for seat in (0, 1, 2, None)]
    assert [view.seat for view in views if view.moves] == [game.view.seat]
    assert {view._replace(seat=0, moves=()) for view in views} == {game.view._replace(seat=0, moves=())}
    with pytest.raises(GarbageError, match="has a choice"):
        Game.from_view(game.view_of(), "no")
    with pytest.raises(GarbageError, match="0 to 2"):
        game.view_of(3)


def test_a_finished_game_shows_its_last_table():
    game = play(Rules(), [house_bot("greedy")] * 2, "over", listen=True)
    last = [event for event in game.events if isinstance(event, Placed)][-1]
    assert last.card in game.view_of().layout(last.seat)
