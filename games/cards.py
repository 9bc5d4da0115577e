"""Cards are small integers: 1 to 52, then the joker. 0 stands for no card, or one face down."""

JOKER = 53
JOKER_RANK = 14
RANK_NAMES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "Joker")

#: Each card's rank: ace 1, jack 11, queen 12, king 13, joker 14. Sized for `bytes.translate`.
RANKS = bytes([0, *list(range(1, 14)) * 4, JOKER_RANK]).ljust(256, b"\0")
NAMES = ("", *(rank + suit for suit in "SHDC" for rank in RANK_NAMES[1:14]), "Joker")
BY_NAME = {name: card for card, name in enumerate(NAMES) if name}
