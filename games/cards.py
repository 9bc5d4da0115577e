"""Cards are small integers: 1 to 52, then the joker. 0 stands for no card, or one face down."""

from functools import lru_cache

JOKER = 53
JOKER_RANK = 14
RANK_NAMES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "Joker")

_SUITS = "SHDC"
_RANKS_IN_A_SUIT = range(1, JOKER_RANK)
_SUITED_RANKS = [rank for _suit in _SUITS for rank in _RANKS_IN_A_SUIT]
_SUITED_NAMES = [RANK_NAMES[rank] + suit for suit in _SUITS for rank in _RANKS_IN_A_SUIT]

#: Each card's rank: ace 1, jack 11, queen 12, king 13, joker 14. `bytes.translate` needs 256 entries.
RANKS = bytes([0, *_SUITED_RANKS, JOKER_RANK]).ljust(256, b"\0")
NAMES = ("", *_SUITED_NAMES, "Joker")
BY_NAME = {name: card for card, name in enumerate(NAMES) if name}


@lru_cache(maxsize=64)
def copies_by_rank(cards: bytes) -> tuple[int, ...]:
    """For each rank, at its own index, how many of these cards have it."""
    ranks = cards.translate(RANKS)
    return tuple(ranks.count(rank) for rank in range(JOKER_RANK + 1))
