"""Each reason is read back, word by word, against the view that a bot is given."""

import re
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from games import PRESETS, Game
from games.bots.protocol import view_json
from games.cards import BY_NAME, RANKS
from games.review.hints import hint_for
from games.review.reasons import Kind, reason_for

NAMES = [
    "_",
    "ace",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "joker",
]
NUMBERS = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
COUNT = r"(\w+) (\w+) (?:is|are)"


def rank(word):
    return NAMES.index("six" if word == "sixes" else word.removesuffix("s"))


def needs(seat, position, rules):
    wilds = (NAMES.index({"J": "jack", "K": "king"}[rules["wild"]]), 14) if rules["movable_wilds"] else ()
    return position <= seat["size"] and any(
        card in (0, *wilds) for card in seat["layout"][position - 1 :: seat["size"]]
    )


def check(view, better, worse, words):
    """Fail unless the words are one of the known sentences, and every claim in them holds."""
    rules, rivals = view["rules"], view["rivals"]
    if view["cleared"]:
        assert not re.search("wait|come back|would discard|kept from", words)
    wilds = (11 if rules["wild"] == "J" else 13, 14)
    if found := re.match(rf"(?:Only )?{COUNT} left unseen, but {COUNT}(?:, so (.*)|\.)", words):
        few, scarce, many, plentiful, conclusion = found.groups()
        assert (rank(scarce), rank(plentiful)) == (better, worse)
        assert (
            NUMBERS.index(few.lower())
            == view["unseen"][better]
            < view["unseen"][worse]
            == NUMBERS.index(many)
        )
        hands = [seat["hand"] for seat in [view["you"], *rivals, view["partner"]] if seat]
        can_come = view["unseen"][better] > 0 or better in view["discards"] + hands
        assert (conclusion == f"only a wild can fill position {better}.") != can_come
        known_stock = view["stock_seen"] if view["stock_size"] else view["discards"]
        if "less likely" in words:
            assert known_stock.count(better) <= known_stock.count(worse)
    elif found := re.match(r"The player before you still needs an? (\w+), .* no use for an? (\w+),", words):
        assert tuple(map(rank, found.groups())) == (better, worse)
        assert rivals[-1]["layout"][better - 1] == 0 and not needs(rivals[-1], worse, rules)
    elif found := re.match(r"More of the other players still need an? (\w+) than an? (\w+),", words):
        assert tuple(map(rank, found.groups())) == (better, worse)
        assert sum(needs(each, better, rules) for each in rivals) > sum(
            needs(each, worse, rules) for each in rivals
        )
    elif found := re.match(rf"{COUNT} in the discard pile, but (?:only )?{COUNT}\.", words):
        many, plentiful, few, scarce = found.groups()
        assert (rank(scarce), rank(plentiful)) == (better, worse)
        assert NUMBERS.index(few) == view["discards"].count(better) < view["discards"].count(worse)
        assert NUMBERS.index(many.lower()) == view["discards"].count(worse)
    elif found := re.match(r"The (\w+) on the discard pile is wild", words):
        assert rank(found[1]) == view["card"] in wilds
    elif found := re.match(
        r"The (\w+) on the discard pile is sure to fit.*?(?:(\d+|once) \D+(\d+)|cannot)", words
    ):
        assert rank(found[1]) == view["card"]
        unseen = list(Counter(dict(enumerate(view["unseen"]))).elements())
        pool = (view["stock_seen"] or unseen) if view["stock_size"] else view["discards"]
        fitting = [card for card in pool if card in wilds or needs(view["you"], card, rules)]
        assert (
            int((found[2] or "0").replace("once", "1"))
            == len(fitting)
            < len(pool)
            == int(found[3] or len(pool))
        )
    else:
        assert words == "No simple reason fits this position."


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
    words = "No sixes are left unseen, but three fives are, so only a wild can fill position 6."
    assert reason_for(view, 6, 5).words == words


def test_a_hint_nearly_always_has_a_reason():
    reasons = [hint_for(view).reason.kind for view in views("classic", 4)]
    assert reasons.count(Kind.OTHER) < len(reasons) / 10
