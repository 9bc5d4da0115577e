"""A review in words."""

from games.review.reviewing import Review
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
