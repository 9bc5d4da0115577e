"""A review names the mistake that was planted, and its advice makes a bot better."""

from itertools import islice, permutations
from random import Random
from textwrap import indent

import pytest

from games import PRESETS, Rules
from games.bots import rule_cards
from games.bots.house import HouseBot
from games.bots.sandbox.bot import SandboxedBot
from games.review.card_advice import card_move_for
from games.review.patterns import LESSONS, mistakes_in
from games.review.reasons import Kind
from games.series.chunks import play_chunk
from games.series.plan import Plan
from games.series.trial import TrialTable, play_trial
from tests.support.course import review_of, steps

pytestmark = pytest.mark.slow


def expert_but(draw='"discard"', unseen="view['unseen'][p]", discards=0.4, before=0.72, others=0.94):
    """With no arguments it plays almost as `expert` does."""
    return f"""
def choose(view):
    if view["choice"] == "draw":
        return {draw}
    def supply(p):
        copies = {unseen} + {discards} * view["discards"].count(p)
        for weight, rival in zip(({others}, {before}), view["rivals"][1:]):
            if not view["cleared"] and p <= rival["size"] and rival["layout"][p - 1] == 0:
                copies *= weight
        return copies
    return min(reversed(view["moves"]), key=supply)
"""


@pytest.mark.parametrize(
    ("source", "kind", "games"),
    [
        (expert_but(draw='"stock" if view["card"] < 4 else "discard"'), Kind.DISCARD, 100),
        (expert_but(draw='"stock" if view["card"] == 11 else "discard"'), Kind.WILD_DISCARD, 400),
        (expert_but(unseen="-view['unseen'][p]"), Kind.UNSEEN, 100),
        (expert_but(unseen="view['unseen'][p - 1]"), Kind.UNSEEN, 100),
        (expert_but(unseen="(view['unseen'][p] or 9)"), Kind.UNSEEN, 200),
        (expert_but(before=1.3, others=1), Kind.RIVALS, 200),
        (expert_but(discards=-0.3), Kind.DISCARD_PILE, 1000),
    ],
    ids=["low discards", "wilds", "most unseen", "off by one", "forgets zero", "rivals", "discard pile"],
)
def test_a_review_names_the_one_planted_mistake(source, kind, games):
    assert mistakes_in(review_of(SandboxedBot(source), "expert", games))[0].kind == kind


def test_a_bot_with_no_planted_mistake_is_accused_of_none():
    assert mistakes_in(review_of(SandboxedBot(expert_but()), "expert")) == []


def games_of(source, language):
    plan = Plan(Rules(), 4, "same", cap=8)
    chunk, [conduct, *_] = play_chunk(plan, 0, [SandboxedBot(source, language)] + [HouseBot("counter")] * 3)
    assert conduct.faults == []
    return chunk


@pytest.mark.parametrize("step", steps(), ids=lambda step: f"{step.share:.1%}")
def test_each_step_of_the_course_is_as_strong_as_it_says_in_both_languages(step):
    assert games_of(step.python, "python") == games_of(step.javascript, "javascript")
    review = review_of(SandboxedBot(step.python), games=400)
    assert review.share == pytest.approx(step.share, abs=3 * review.error + 0.001)


@pytest.mark.parametrize(("kind", "step"), [(Kind.UNSEEN, 1), (Kind.RIVALS, 2), (Kind.DISCARD_PILE, 3)])
def test_the_code_that_a_review_suggests_is_the_next_step_of_the_course(kind, step):
    taking, placing = LESSONS[Kind.DISCARD].code, LESSONS[kind].code
    python = "def choose(view):\n" + indent(f"{taking['python']}\n{placing['python']}", "    ")
    javascript = f"function choose(view) {{\n{taking['javascript']}\n{placing['javascript']}\n}}"
    assert (
        games_of(python, "python")
        == games_of(javascript, "javascript")
        == games_of(steps()[step].python, "python")
    )


def test_following_each_review_takes_the_first_rule_cards_past_counter():
    order = rule_cards.FIRST_ORDER
    for against, games in [("counter", 40), ("counter", 100), ("expert", 400)]:
        [worst, *_] = mistakes_in(review_of(SandboxedBot(rule_cards.source_of(order)), against, games))
        order = card_move_for(worst.kind, order).applied_to(order)
    review = review_of(SandboxedBot(rule_cards.source_of(order)), games=400)
    assert review.share - 2 * review.error > 0.5

    order = card_move_for(Kind.DISCARD_PILE, order).applied_to(order)
    assert [card_move_for(kind, order) for kind in Kind] == [None] * len(Kind)


def test_most_orders_of_the_cards_are_worse_than_counter():
    random = Random(1)
    orders = [rule_cards.as_order(random.sample(rule_cards.FIRST_ORDER, 10)) for _ in range(10)]
    reviews = [review_of(SandboxedBot(rule_cards.source_of(order)), games=40) for order in orders]
    assert sum(review.share + 2 * review.error < 0.5 for review in reviews) >= 7


@pytest.mark.parametrize("preset", ["team", "kings-wild", "jokers", "speed", "reverse"])
def test_every_card_plays_under_other_rules(preset):
    order = ("take-wild", "take", "stock", "rival", "most", "fewest", "discards", "any", "highest", "lowest")
    trial = play_trial(SandboxedBot(rule_cards.source_of(order)), "seed", TrialTable(PRESETS[preset], 4))
    assert trial.faults == []


def test_an_order_is_read_back_from_its_python_until_that_is_edited():
    for cards in islice(permutations(rule_cards.FIRST_ORDER), 0, 50_000, 997):
        order = rule_cards.as_order(cards)
        source = rule_cards.source_of(order)
        assert rule_cards.order_of(source) == rule_cards.order_of(source + "# A note.\n") == order
        assert rule_cards.order_of(source.replace("return", "print(1); return")) is None
