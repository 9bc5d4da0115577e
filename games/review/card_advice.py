"""What a review's idea means for a bot that is made of rule cards."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.rule_cards import CARDS, moved, reached
from games.messages import Message, Wording
from games.review.reasons import Kind

_TO_THE_TOP = Wording("move_card_to_the_top", "Move the card “%(card)s” to the top.")
_UNDER = Wording("move_card_under", "Move the card “%(card)s” just under “%(other)s”.")


class CardMove(NamedTuple):
    #: The mistake that it mends.
    kind: Kind
    card: str
    #: The card that it goes just under, or None for the top.
    under: str | None = None

    @property
    def words(self) -> Message:
        if self.under is None:
            return _TO_THE_TOP(card=CARDS[self.card].words)
        return _UNDER(card=CARDS[self.card].words, other=CARDS[self.under].words)

    def applied_to(self, order: Sequence[str]) -> tuple[str, ...]:
        at_the_top = moved(order, self.card, -len(order))
        if self.under is None:
            return at_the_top
        return moved(at_the_top, self.card, at_the_top.index(self.under) - at_the_top.index(self.card))


#: Each builds on the one before it.
_FOR_A_WILD = [
    CardMove(Kind.UNSEEN, "fewest"),
    CardMove(Kind.RIVALS, "rival", under="fewest"),
    CardMove(Kind.DISCARD_PILE, "discards", under="rival"),
]
_STEPS = {
    Kind.WILD_DISCARD: [CardMove(Kind.WILD_DISCARD, "take")],
    Kind.DISCARD: [CardMove(Kind.DISCARD, "take")],
    Kind.UNSEEN: _FOR_A_WILD[:1],
    Kind.RIVALS: _FOR_A_WILD[:2],
    Kind.DISCARD_PILE: _FOR_A_WILD,
    Kind.OTHER: [],
}


def card_move_for(kind: Kind, order: Sequence[str]) -> CardMove | None:
    """Return the one move that helps with a kind of mistake, or None if the cards can do no more about it."""
    for step in _STEPS[kind]:
        is_for_drawing = CARDS[step.card].is_for_drawing
        after = reached(step.applied_to(order), is_for_drawing=is_for_drawing)
        if after != reached(order, is_for_drawing=is_for_drawing):
            return step
    return None
