"""Each reason is checked, by its code and its values, against the view that a bot is given."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from games import PRESETS, Game
from games.bots.protocol import view_json
from games.cards import BY_NAME, RANKS
from games.review.hints import hint_for
from games.review.reasons import Kind, reason_for

NAMED_RANKS = {"rank_ace": 1, "rank_jack": 11, "rank_queen": 12, "rank_king": 13, "rank_joker": 14}
NONE_UNSEEN = {"reason_none_unseen", "reason_only_a_wild", "reason_must_wait"}
FEWER_UNSEEN = {"reason_fewer_unseen", "reason_less_likely"}
ABOUT_LATER_TURNS = {
    "reason_must_wait",
    "reason_kept_by_the_player_before",
    "reason_kept_by_more_players",
    "reason_none_discarded",
    "reason_fewer_discarded",
}


def wilds_of(rules):
    return (11 if rules["wild"] == "J" else 13, 14)


def needs(seat, position, rules):
    wilds = wilds_of(rules) if rules["movable_wilds"] else ()
    return position <= seat["size"] and any(
        card in (0, *wilds) for card in seat["layout"][position - 1 :: seat["size"]]
    )


def check(view, better, worse, words):
    """Fail unless the message is a known one, has exactly the right values, and every claim in it holds."""
    code, values = words.code, dict(words.values)
    assert "%" not in str(words)
    assert not (view["cleared"] and code in ABOUT_LATER_TURNS)
    if code == "reason_none":
        assert values == {}
    elif "card" in values:
        card = values.pop("card")
        assert (card if card in range(2, 11) else NAMED_RANKS[card.code]) == view["card"]
        assert better == "discard"
        check_the_discard(view, code, values)
    else:
        assert (values.pop("better"), values.pop("worse")) == (better, worse)
        if code in NONE_UNSEEN | FEWER_UNSEEN:
            check_the_unseen(view, better, worse, code, values)
        else:
            check_rivals_and_discards(view, better, worse, code, values)


def check_the_discard(view, code, values):
    wilds = wilds_of(view["rules"])
    if code == "reason_discard_is_wild":
        assert (view["card"] in wilds, values) == (True, {})
        return
    unseen = list(Counter(dict(enumerate(view["unseen"]))).elements())
    pool = (view["stock_seen"] or unseen) if view["stock_size"] else view["discards"]
    fitting = [card for card in pool if card in wilds or needs(view["you"], card, view["rules"])]
    assert needs(view["you"], view["card"], view["rules"])
    assert len(fitting) < len(pool)
    if fitting:
        assert (code, values) == ("reason_discard_fits", {"count": len(fitting), "total": len(pool)})
    else:
        assert (code, values) == ("reason_only_discard_fits", {})


def check_the_unseen(view, better, worse, code, values):
    few, many = view["unseen"][better], view["unseen"][worse]
    assert few < many
    assert (code in FEWER_UNSEEN) == (few > 0)
    assert values == ({"count": few, "more": many} if few else {"count": many})
    hands = [seat["hand"] for seat in [view["you"], *view["rivals"], view["partner"]] if seat]
    can_come = few > 0 or better in view["discards"] + hands
    assert (code == "reason_only_a_wild") != can_come
    known_stock = view["stock_seen"] if view["stock_size"] else view["discards"]
    if code == "reason_less_likely":
        assert known_stock.count(better) <= known_stock.count(worse)


def check_rivals_and_discards(view, better, worse, code, values):
    rules, rivals = view["rules"], view["rivals"]
    few, many = view["discards"].count(better), view["discards"].count(worse)
    if code == "reason_kept_by_the_player_before":
        assert rivals[-1]["layout"][better - 1] == 0 and not needs(rivals[-1], worse, rules)
    elif code == "reason_kept_by_more_players":
        assert sum(needs(each, better, rules) for each in rivals) > sum(
            needs(each, worse, rules) for each in rivals
        )
    elif code == "reason_none_discarded":
        assert 0 == few < many == values["count"]
    else:
        assert code == "reason_fewer_discarded"
        assert 0 < values["fewer"] == few < many == values["count"]


def views(name, players):
    game, random = Game(PRESETS[name], players, name), Random(1)
    while view := game.view:
        yield view
        game.move(random.choice(view.moves))


@pytest.mark.parametrize("name", PRESETS)
def test_no_reason_is_false_of_its_position(name):
    for players in (4, 6) if PRESETS[name].teams else (2, 3, 4, 6):
        for view in list(views(name, players))[:250]:
            for better, worse in permutations(view.moves[:4], 2):
                check(view_json(view), better, worse, reason_for(view, better, worse).words)


def test_every_kind_of_reason_arises_and_marks_the_cards_that_it_counts():
    kinds = set()
    for view in views("classic", 4):
        for better, worse in permutations(view.moves, 2):
            reason = reason_for(view, better, worse)
            kinds.add(reason.kind)
            marked = [view.layout(seat)[index] for seat, index in reason.in_layouts]
            marked += [view.discards[index] for index in reason.in_discards]
            if reason.kind == Kind.UNSEEN:
                showing = Counter({position: 4 - view.unseen()[position] for position in (better, worse)})
                assert Counter(RANKS[card] for card in marked) == showing
            if reason.kind == Kind.RIVALS:
                assert marked and not any(marked)
                assert {index + 1 for _, index in reason.in_layouts} == {better}
    assert kinds == set(Kind)


def test_the_sentence_for_a_rank_that_has_run_out():
    view = next(view for view in views("classic", 4) if len(view.moves) > 2)
    sixes_and_a_five = bytes(BY_NAME[name] for name in ("6S", "6H", "6D", "6C", "5S"))
    face_up = (bytes(20) + sixes_and_a_five).ljust(len(view.face_up), b"\0")
    view = view._replace(face_up=face_up, discards=b"")
    words = (
        "No cards for position 6 are left unseen, but there are 3 for position 5. "
        "So only a wild can fill position 6."
    )
    assert str(reason_for(view, 6, 5).words) == words


def test_a_hint_nearly_always_has_a_reason():
    reasons = [hint_for(view).reason.kind for view in views("classic", 4)]
    assert reasons.count(Kind.OTHER) < len(reasons) / 10
