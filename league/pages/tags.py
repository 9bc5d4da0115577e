from typing import Any

from django import template

register = template.Library()


@register.filter
def percent(share: float, digits: int = 1) -> str:
    return f"{share:.{digits}%}"


_SUITS = {"S": ("♠", "spades"), "H": ("♥", "hearts"), "D": ("♦", "diamonds"), "C": ("♣", "clubs")}


@register.inclusion_tag("parts/card.html")
def card(name: str, position: int | None = None) -> dict[str, Any]:
    """A picture of a card such as "10H". A name of "-" is a card face down."""
    if name == "-":
        return {"look": "down", "label": "face down", "position": position}
    rank, (suit, suit_name) = name[:-1], _SUITS[name[-1]]
    # U+FE0E keeps phones from drawing the suit as an emoji.
    return {
        "look": suit_name,
        "rank": rank,
        "suit": suit + "\ufe0e",
        "label": f"{rank} of {suit_name}",
        "position": position,
    }
