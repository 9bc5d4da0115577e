"""Why one move is better than another, from what the player could see. Every sentence is true of its position."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from games.cards import JOKER_RANK, RANK_NAMES, RANKS
from games.messages import Message
from games.review import reason_words
from games.review.reason_words import rank_label
from games.view import Move, View


class Kind(StrEnum):
    """What a worse move overlooked."""

    WILD_DISCARD = "wild_discard"
    DISCARD = "discard"
    UNSEEN = "unseen"
    RIVALS = "rivals"
    DISCARD_PILE = "discard_pile"
    OTHER = "other"


class Reason(NamedTuple):
    kind: Kind
    words: Message
    #: The cards that it speaks of: places in layouts, each a seat and an index, and indexes in the discard pile.
    in_layouts: frozenset[tuple[int, int]] = frozenset()
    in_discards: frozenset[int] = frozenset()


NO_REASON = Reason(Kind.OTHER, reason_words.NO_REASON())


def reason_for(view: View, better: Move, worse: Move) -> Reason:
    """Return the weightiest simple fact that favours one move over the other."""
    if better == "discard":
        return _discard_fits(view) or NO_REASON
    if isinstance(better, str) or isinstance(worse, str):
        return NO_REASON
    for find in _FOR_A_WILD:
        if reason := find(view, better, worse):
            return reason
    return NO_REASON


def _is_wild(view: View, rank: int) -> bool:
    return rank == JOKER_RANK or RANK_NAMES[rank] == view.standing.rules.wild


def _is_open(view: View, seat: int, position: int) -> bool:
    return position <= view.standing.layouts[seat] and not view.layout(seat)[position - 1]


def _places_that_take(view: View, seat: int, position: int) -> list[int]:
    """Return the indexes in a seat's layout at which the card for a position would fit."""
    size = view.standing.layouts[seat]
    if position > size:
        return []
    layout = view.layout(seat)
    wilds_give_way = view.standing.rules.movable_wilds
    return [
        index
        for index in range(position - 1, len(layout), size)
        if not layout[index] or (wilds_give_way and _is_wild(view, RANKS[layout[index]]))
    ]


def _discard_fits(view: View) -> Reason | None:
    top = RANKS[view.discards[-1]]
    could_be_drawn = _could_be_drawn(view)
    fitting = sum(
        copies
        for rank, copies in enumerate(could_be_drawn)
        if copies and (_is_wild(view, rank) or _places_that_take(view, view.seat, rank))
    )
    total = sum(could_be_drawn)
    marked = frozenset([len(view.discards) - 1])
    if _is_wild(view, top):
        if not any(copies and not _is_wild(view, rank) for rank, copies in enumerate(could_be_drawn)):
            return None
        words = reason_words.DISCARD_IS_WILD(card=rank_label(top))
        return Reason(Kind.WILD_DISCARD, words, in_discards=marked)
    if fitting == total:
        return None
    if fitting:
        words = reason_words.DISCARD_FITS(card=rank_label(top), count=fitting, total=total)
    else:
        words = reason_words.ONLY_DISCARD_FITS(card=rank_label(top))
    own = frozenset((view.seat, index) for index in _places_that_take(view, view.seat, top))
    return Reason(Kind.DISCARD, words, own, marked)


def _could_be_drawn(view: View) -> list[int]:
    """Count, by rank, the cards of which the top of the stock is one."""
    if view.stock_size and not view.stock_seen:
        return view.unseen()
    # An empty stock is made again from the discard pile.
    known = (view.stock_seen or view.discards).translate(RANKS)
    return [known.count(rank) for rank in range(JOKER_RANK + 1)]


def _fewer_unseen(view: View, better: int, worse: int) -> Reason | None:
    unseen = view.unseen()
    if unseen[better] >= unseen[worse]:
        return None
    # The sentences that draw no conclusion are for a final turn, or a known stock that favours the scarcer rank.
    if unseen[better]:
        could_be_drawn = _could_be_drawn(view)
        is_less_likely = could_be_drawn[better] <= could_be_drawn[worse]
        wording = reason_words.LESS_LIKELY if is_less_likely else reason_words.FEWER_UNSEEN
        words = wording(better=better, worse=worse, count=unseen[better], more=unseen[worse])
    elif better in (view.discards + view.hands).translate(RANKS):
        wording = reason_words.NONE_UNSEEN if view.cleared else reason_words.MUST_WAIT
        words = wording(better=better, worse=worse, count=unseen[worse])
    else:
        words = reason_words.ONLY_A_WILD(better=better, worse=worse, count=unseen[worse])
    ranks = (better, worse)
    return Reason(Kind.UNSEEN, words, _showing(view, ranks), _discarded(view, ranks))


def _rivals_keep_it(view: View, better: int, worse: int) -> Reason | None:
    players = len(view.hands)
    rules = view.standing.rules
    # With one rival, with partners, in Speed or in a final turn, who plays before whom tells little.
    if players == 2 or rules.teams or rules.speed or view.cleared:
        return None
    seats = [(view.seat + step) % players for step in range(1, players)]
    rivals = [seat for seat in seats if view.standing.layouts[seat]]
    need_better = [seat for seat in rivals if _is_open(view, seat, better)]
    # A rival would also keep a card to which a wild gives way.
    need_worse = [seat for seat in rivals if _places_that_take(view, seat, worse)]
    before = rivals[-1]
    if before in need_better and before not in need_worse:
        need_better = [before]
        words = reason_words.KEPT_BY_THE_PLAYER_BEFORE(better=better, worse=worse)
    elif len(need_better) > len(need_worse) and (before in need_better or before not in need_worse):
        words = reason_words.KEPT_BY_MORE_PLAYERS(better=better, worse=worse)
    else:
        return None
    return Reason(Kind.RIVALS, words, frozenset((seat, better - 1) for seat in need_better))


def _fewer_discarded(view: View, better: int, worse: int) -> Reason | None:
    discarded = view.discards.translate(RANKS)
    fewer, more = discarded.count(better), discarded.count(worse)
    if view.cleared or fewer >= more:
        return None
    if fewer:
        words = reason_words.FEWER_DISCARDED(better=better, worse=worse, count=more, fewer=fewer)
    else:
        words = reason_words.NONE_DISCARDED(better=better, worse=worse, count=more)
    return Reason(Kind.DISCARD_PILE, words, in_discards=_discarded(view, (better, worse)))


def _showing(view: View, ranks: tuple[int, int]) -> frozenset[tuple[int, int]]:
    return frozenset(
        (seat, index)
        for seat in range(len(view.hands))
        for index, card in enumerate(view.layout(seat))
        if RANKS[card] in ranks
    )


def _discarded(view: View, ranks: tuple[int, int]) -> frozenset[int]:
    return frozenset(index for index, card in enumerate(view.discards) if RANKS[card] in ranks)


_FOR_A_WILD: tuple[Callable[[View, int, int], Reason | None], ...] = (
    _fewer_unseen,
    _rivals_keep_it,
    _fewer_discarded,
)
