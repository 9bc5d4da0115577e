"""Bots with no code: rule cards that a child puts in order, and the Python that they make."""

import re
from collections.abc import Mapping, Sequence
from textwrap import indent
from typing import NamedTuple

from games.bots.languages import Language, code_lines
from games.messages import Message, Wording

_HEADING = "# Rule cards: "
_KEEP_LOWEST = '''

def keep_lowest(positions, score):
    """Keep only the positions with the lowest score."""
    lowest = min(score(position) for position in positions)
    return [position for position in positions if score(position) == lowest]
'''


class RuleCard(NamedTuple):
    wording: Wording
    code: str
    #: Whether it is for the choice of a pile. The others are for placing a wild.
    is_for_drawing: bool = False
    #: Whether it always settles the move, so that no card after it is reached.
    decides: bool = False

    @property
    def words(self) -> Message:
        return self.wording()


def _keeping(score: str) -> str:
    return f"positions = keep_lowest(positions, lambda p: {score})"


#: In the order that a new bot starts with, which works but has much to learn.
CARDS: Mapping[str, RuleCard] = {
    "take-wild": RuleCard(
        Wording("rule_card_take_wild", "Take the discard if it is wild"),
        'if view["card"] > 10:\n    return "discard"',
        is_for_drawing=True,
    ),
    "stock": RuleCard(
        Wording("rule_card_stock", "Draw a new card"), 'return "stock"', is_for_drawing=True, decides=True
    ),
    "take": RuleCard(
        Wording("rule_card_take", "Take the discard if it fits"),
        'return "discard"',
        is_for_drawing=True,
        decides=True,
    ),
    "highest": RuleCard(
        Wording("rule_card_highest", "Put a wild in the highest position"),
        "return max(positions)",
        decides=True,
    ),
    "most": RuleCard(
        Wording("rule_card_most", "Put a wild where the most cards are left"), _keeping('-view["unseen"][p]')
    ),
    "rival": RuleCard(
        Wording("rule_card_rival", "Put a wild where the player before me needs a card too"),
        'before = view["rivals"][-1]\n'
        'needed = [p for p in positions if p <= before["size"] and before["layout"][p - 1] == 0]\n'
        "positions = needed or positions",
    ),
    "lowest": RuleCard(
        Wording("rule_card_lowest", "Put a wild in the lowest position"),
        "return min(positions)",
        decides=True,
    ),
    "fewest": RuleCard(
        Wording("rule_card_fewest", "Put a wild where the fewest cards are left"),
        _keeping('view["unseen"][p]'),
    ),
    "any": RuleCard(
        Wording("rule_card_any", "Put a wild anywhere, by luck"),
        "return random.choice(positions)",
        decides=True,
    ),
    "discards": RuleCard(
        Wording("rule_card_discards", "Put a wild where the fewest cards are in the discard pile"),
        _keeping('view["discards"].count(p)'),
    ),
}
FIRST_ORDER = tuple(CARDS)


def as_order(names: Sequence[str]) -> tuple[str, ...] | None:
    """Return some names as an order of the cards, or None unless each card is there once."""
    return _drawing_first(names) if sorted(names) == sorted(CARDS) else None


def _drawing_first(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(names, key=lambda name: not CARDS[name].is_for_drawing))


def moved(order: Sequence[str], name: str, steps: int) -> tuple[str, ...]:
    """Return the order with one card moved down by some steps, or up if they are negative."""
    others = [each for each in order if each != name]
    others.insert(max(0, order.index(name) + steps), name)
    # Sorting keeps the card among those of its own kind.
    return _drawing_first(others)


def reached(order: Sequence[str], *, is_for_drawing: bool) -> list[str]:
    """Return the cards of one kind that the bot uses: all down to the first that decides."""
    names = [name for name in order if CARDS[name].is_for_drawing == is_for_drawing]
    last = next(index for index, name in enumerate(names) if CARDS[name].decides)
    return names[: last + 1]


def source_of(order: Sequence[str]) -> str:
    placing = _code(reached(order, is_for_drawing=False))
    source = f"{_HEADING}{', '.join(order)}\n"
    if "random.choice" in placing:
        source += "import random\n"
    source += f"\n\n{_drawing_part(order)}\n"
    source += indent(f'positions = view["moves"]\n{placing}', " " * 4)
    if "keep_lowest" in placing:
        source += _KEEP_LOWEST
    return source


def with_own_placing(order: Sequence[str], code: str) -> str:
    """Return a bot that draws as these cards do, and places a wild by some indented code."""
    return f"{_drawing_part(order)}\n{code}\n"


def _drawing_part(order: Sequence[str]) -> str:
    drawing = _code(reached(order, is_for_drawing=True))
    return 'def choose(view):\n    if view["choice"] == "draw":\n' + indent(drawing, " " * 8)


def _code(names: Sequence[str]) -> str:
    return "".join(f"# {CARDS[name].words}.\n{CARDS[name].code}\n" for name in names)


def order_of(source: str) -> tuple[str, ...] | None:
    """Return the order of cards that made some code, or None if there was none or the code has been edited since."""
    heading = re.match(f"{_HEADING}(.*)", source)
    names = heading[1].strip().split(", ") if heading else []
    order = as_order(names)
    if order and code_lines(source, Language.PYTHON) == code_lines(source_of(order), Language.PYTHON):
        return order
    return None
