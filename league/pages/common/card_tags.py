"""The tag that draws a playing card."""

from typing import Any

from django import template
from django.utils.translation import gettext, gettext_lazy, pgettext, pgettext_lazy

register = template.Library()

_SUITS = {
    "S": ("♠", "spades", gettext_lazy("%(rank)s of spades")),
    "H": ("♥", "hearts", gettext_lazy("%(rank)s of hearts")),
    "D": ("♦", "diamonds", gettext_lazy("%(rank)s of diamonds")),
    "C": ("♣", "clubs", gettext_lazy("%(rank)s of clubs")),
}
_LETTERS = {
    "A": pgettext_lazy("card letter", "A"),
    "J": pgettext_lazy("card letter", "J"),
    "Q": pgettext_lazy("card letter", "Q"),
    "K": pgettext_lazy("card letter", "K"),
}
_SPOKEN_RANKS = {
    "A": pgettext_lazy("card rank", "ace"),
    "J": pgettext_lazy("card rank", "jack"),
    "Q": pgettext_lazy("card rank", "queen"),
    "K": pgettext_lazy("card rank", "king"),
}


@register.inclusion_tag("parts/card.html")
def card(name: str, position: int | None = None, is_marked: bool = False) -> dict[str, Any]:
    """A picture of a card such as "10H". A name of "-" is a card face down."""
    return _face(name) | {"position": position, "is_marked": is_marked}


def _face(name: str) -> dict[str, Any]:
    if name == "-":
        return {"look": "down", "label": gettext("face down")}
    if name == "Joker":
        return {
            "look": "joker",
            "rank": pgettext("on a card", "JOKER"),
            "suit": "★",
            "label": pgettext("card", "joker"),
        }
    rank = name[:-1]
    symbol, look, label = _SUITS[name[-1]]
    return {
        "look": f"{look} court" if rank in ("J", "Q", "K") else look,
        "rank": _LETTERS.get(rank, rank),
        # U+FE0E keeps phones from drawing the suit as an emoji.
        "suit": symbol + "\ufe0e",
        "label": label % {"rank": _SPOKEN_RANKS.get(rank, rank)},
    }
