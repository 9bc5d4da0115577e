"""The sentences in which a reason is given. People's reviews are stored by these codes, so none may change or go.

A wild goes to the `better` position and not to the `worse` one.
"""

from games.cards import RANK_NAMES
from games.messages import Message, Wording

_RANKS_WITH_NAMES = {
    "A": Wording("rank_ace", "ace"),
    "J": Wording("rank_jack", "jack"),
    "Q": Wording("rank_queen", "queen"),
    "K": Wording("rank_king", "king"),
    "Joker": Wording("rank_joker", "joker"),
}

NO_REASON = Wording("reason_none", "No simple reason fits this position.")

# Translators: The card is a numeral or a name such as “jack”, with no article.
DISCARD_IS_WILD = Wording(
    "reason_discard_is_wild", "The %(card)s on the discard pile is wild, so it can fill any open position."
)
ONLY_DISCARD_FITS = Wording(
    "reason_only_discard_fits", "The %(card)s on the discard pile is sure to fit. A new card cannot fit."
)
DISCARD_FITS = Wording(
    "reason_discard_fits",
    "The %(card)s on the discard pile is sure to fit. A new card would fit once in %(total)s.",
    "The %(card)s on the discard pile is sure to fit. A new card would fit %(count)s times in %(total)s.",
)

NONE_UNSEEN = Wording(
    "reason_none_unseen",
    "No cards for position %(better)s are left unseen, but there is %(count)s for position %(worse)s.",
    "No cards for position %(better)s are left unseen, but there are %(count)s for position %(worse)s.",
)
ONLY_A_WILD = Wording(
    "reason_only_a_wild",
    "No cards for position %(better)s are left unseen, but there is %(count)s for position %(worse)s. "
    "So only a wild can fill position %(better)s.",
    "No cards for position %(better)s are left unseen, but there are %(count)s for position %(worse)s. "
    "So only a wild can fill position %(better)s.",
)
MUST_WAIT = Wording(
    "reason_must_wait",
    "No cards for position %(better)s are left unseen, but there is %(count)s for position %(worse)s. "
    "So position %(better)s must wait for a wild, or for its card to come back.",
    "No cards for position %(better)s are left unseen, but there are %(count)s for position %(worse)s. "
    "So position %(better)s must wait for a wild, or for its card to come back.",
)
# Translators: “more” is a number, and at least 2.
FEWER_UNSEEN = Wording(
    "reason_fewer_unseen",
    "Only %(count)s card for position %(better)s is left unseen, but there are %(more)s for position %(worse)s.",
    "Only %(count)s cards for position %(better)s are left unseen, but there are %(more)s for position %(worse)s.",
)
LESS_LIKELY = Wording(
    "reason_less_likely",
    "Only %(count)s card for position %(better)s is left unseen, but there are %(more)s for position %(worse)s. "
    "So the card for position %(better)s is less likely to turn up.",
    "Only %(count)s cards for position %(better)s are left unseen, but there are %(more)s for position %(worse)s. "
    "So the card for position %(better)s is less likely to turn up.",
)

KEPT_BY_THE_PLAYER_BEFORE = Wording(
    "reason_kept_by_the_player_before",
    "The player before you still needs a card for position %(better)s, and will keep one. "
    "They have no use for a card for position %(worse)s, so they would discard it to you.",
)
KEPT_BY_MORE_PLAYERS = Wording(
    "reason_kept_by_more_players",
    "More of the other players still need a card for position %(better)s than for position %(worse)s, "
    "so the card for position %(better)s is more likely to be kept from you.",
)

NONE_DISCARDED = Wording(
    "reason_none_discarded",
    "The discard pile has %(count)s card for position %(worse)s, but none for position %(better)s. "
    "Discards come back if the stock runs out.",
    "The discard pile has %(count)s cards for position %(worse)s, but none for position %(better)s. "
    "Discards come back if the stock runs out.",
)
FEWER_DISCARDED = Wording(
    "reason_fewer_discarded",
    "The discard pile has %(count)s card for position %(worse)s, but only %(fewer)s for position %(better)s. "
    "Discards come back if the stock runs out.",
    "The discard pile has %(count)s cards for position %(worse)s, but only %(fewer)s for position %(better)s. "
    "Discards come back if the stock runs out.",
)


def rank_label(rank: int) -> Message | int:
    """Return a rank's name if it has one, and otherwise its number."""
    wording = _RANKS_WITH_NAMES.get(RANK_NAMES[rank])
    return wording() if wording else rank
