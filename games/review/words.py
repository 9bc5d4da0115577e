"""A review in words."""

from games.cards import RANK_NAMES, RANKS
from games.review.reviewing import Review
from games.review.turning_points import TurningPoint
from games.view import Move


def move_in_words(move: Move) -> str:
    if move == "stock":
        return "draw from the stock"
    return "take the discard" if move == "discard" else f"put the wild in position {move}"


def verdict(review: Review, reference: str) -> str:
    if review.differences == 0:
        return f"It made every choice exactly as {reference} would."
    if abs(review.share - 0.5) <= 2 * review.error:
        return f"This review cannot tell it from {reference}."
    return f"It plays {'better' if review.share > 0.5 else 'worse'} than {reference}."


_RANK_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", "Joker": "joker"}


def point_in_words(point: TurningPoint) -> str:
    """For the person who made the choice, who may be a child."""
    choice = point.choice
    chance = _in_twentieths(point.chance)
    other_chance = _in_twentieths(point.other_chance)
    if choice.chosen in ("stock", "discard"):
        rank = RANK_NAMES[RANKS[choice.view.discards[-1]]]
        card = _RANK_WORDS.get(rank, rank)
        if choice.is_experts:
            did, instead = f"You spotted the {card} on the discard pile, and took it.", "Leaving it"
        else:
            did, instead = f"The {card} on the discard pile fitted, but you left it.", "Taking it"
    else:
        did, instead = f"You put your wild on {choice.chosen}.", f"Putting it on {choice.other}"
    if chance == other_chance:
        size = "a little worse" if choice.is_experts else "a little better"
        return f"{did} {instead} would have made your chance of clearing that round {size}."
    change = "cut" if choice.is_experts else "raised"
    return (
        f"{did} {instead} would have {change} your chance of clearing that round "
        f"from about {chance}% to {other_chance}%."
    )


def _in_twentieths(chance: float) -> int:
    """A few hundred deals cannot fix a chance more closely than this."""
    return 5 * round(20 * chance)
