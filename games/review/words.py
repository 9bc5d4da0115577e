"""A review in words."""

from games.cards import RANKS
from games.review.reasons import rank_in_words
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


def how_often(times_a_game: float) -> str:
    if times_a_game >= 1.5:
        return f"about {times_a_game:.0f} times a game"
    games = round(1 / times_a_game)
    return "about once a game" if games == 1 else f"about once in {games:,} games"


def point_in_words(point: TurningPoint) -> str:
    """For the person who made the choice, who may be a child."""
    choice = point.choice
    chance = _in_twentieths(point.chance)
    other_chance = _in_twentieths(point.other_chance)
    if choice.chosen in ("stock", "discard"):
        card = rank_in_words(RANKS[choice.view.discards[-1]])
        if choice.is_experts:
            did, instead = f"You spotted the {card} on the discard pile, and took it.", "Leaving it"
        else:
            did, instead = f"You left the {card} on the discard pile.", "Taking it"
    else:
        did, instead = f"You put your wild on {choice.chosen}.", f"Putting it on {choice.other}"
    if chance == other_chance:
        size = "a little worse" if choice.is_experts else "a little better"
        return f"{did} {instead} would have made your chance of clearing that round {size}. {choice.reason.words}"
    change = "cut" if choice.is_experts else "raised"
    return (
        f"{did} {instead} would have {change} your chance of clearing that round "
        f"from about {chance}% to {other_chance}%. {choice.reason.words}"
    )


def _in_twentieths(chance: float) -> int:
    """A few hundred deals cannot fix a chance more closely than this."""
    return 5 * round(20 * chance)
