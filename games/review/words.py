"""A review in words."""

from collections.abc import Iterable, Mapping
from typing import Any

from games.cards import RANKS
from games.messages import Message, Wording
from games.review.reason_words import rank_label
from games.review.reviewing import Review
from games.review.turning_points import TurningPoint
from games.view import Move

_SAME_CHOICES = Wording("review_same_choices", "It made every choice exactly as %(reference)s would.")
_LEVEL = Wording("review_level", "This review cannot tell it from %(reference)s.")
_BETTER = Wording("review_better", "It plays better than %(reference)s.")
_WORSE = Wording("review_worse", "It plays worse than %(reference)s.")

_TIMES_A_GAME = Wording("review_times_a_game", "About once a game", "About %(count)s times a game")
_ONCE_IN_GAMES = Wording("review_once_in_games", "About once a game", "About once in %(count)s games")

# Each of these three tables has a sentence for the two piles, and one for any position.
_CHOSEN = {
    "stock": Wording("review_chose_stock", "It chose to draw from the stock."),
    "discard": Wording("review_chose_discard", "It chose to take the discard."),
    "position": Wording("review_chose_position", "It chose to put the wild in position %(position)s."),
}
_BETTER_MOVE = {
    "stock": Wording("review_better_stock", "Better: draw from the stock."),
    "discard": Wording("review_better_discard", "Better: take the discard."),
    "position": Wording("review_better_position", "Better: put the wild in position %(position)s."),
}
_EXPERTS_MOVE = {
    "stock": Wording("review_expert_stock", "The house bot expert would draw from the stock."),
    "discard": Wording("review_expert_discard", "The house bot expert would take the discard."),
    "position": Wording(
        "review_expert_position", "The house bot expert would put the wild in position %(position)s."
    ),
}

# People's reviews are stored by the codes from here on, so none may change or go.
# Translators: The card is a numeral or a name such as “jack”, with no article.
_TOOK = Wording("point_took", "You spotted the %(card)s on the discard pile, and took it.")
_LEFT = Wording("point_left", "You left the %(card)s on the discard pile.")
_PUT = Wording("point_put", "You put your wild on %(position)s.")
# Only reviews that were made before they gave reasons have these two.
Wording("point_left_fitting", "The %(card)s on the discard pile fitted, but you left it.")
Wording("point_text", "%(text)s")

# These two tables are by the other move, and by whether it was the better one.
_CHANGE = {
    ("stock", False): Wording(
        "point_leaving_cuts",
        "Leaving it would have cut your chance of clearing that round from about %(chance)s%% to %(other)s%%.",
    ),
    ("discard", True): Wording(
        "point_taking_raises",
        "Taking it would have raised your chance of clearing that round from about %(chance)s%% to %(other)s%%.",
    ),
    ("position", False): Wording(
        "point_putting_cuts",
        "Putting it on %(position)s would have cut your chance of clearing that round "
        "from about %(chance)s%% to %(other)s%%.",
    ),
    ("position", True): Wording(
        "point_putting_raises",
        "Putting it on %(position)s would have raised your chance of clearing that round "
        "from about %(chance)s%% to %(other)s%%.",
    ),
}
_SMALL_CHANGE = {
    ("stock", False): Wording(
        "point_leaving_is_worse",
        "Leaving it would have made your chance of clearing that round a little worse.",
    ),
    ("discard", True): Wording(
        "point_taking_is_better",
        "Taking it would have made your chance of clearing that round a little better.",
    ),
    ("position", False): Wording(
        "point_putting_is_worse",
        "Putting it on %(position)s would have made your chance of clearing that round a little worse.",
    ),
    ("position", True): Wording(
        "point_putting_is_better",
        "Putting it on %(position)s would have made your chance of clearing that round a little better.",
    ),
}


def chosen_in_words(move: Move) -> Message:
    return _about(move, _CHOSEN)


def better_in_words(move: Move) -> Message:
    return _about(move, _BETTER_MOVE)


def experts_in_words(move: Move) -> Message:
    return _about(move, _EXPERTS_MOVE)


def _about(move: Move, sentences: Mapping[str, Wording]) -> Message:
    return sentences[move]() if isinstance(move, str) else sentences["position"](position=move)


def verdict(review: Review, reference: str) -> Message:
    if review.differences == 0:
        return _SAME_CHOICES(reference=reference)
    if abs(review.share - 0.5) <= 2 * review.error:
        return _LEVEL(reference=reference)
    return _BETTER(reference=reference) if review.share > 0.5 else _WORSE(reference=reference)


def how_often(times_a_game: float) -> Message:
    if times_a_game >= 1.5:
        return _TIMES_A_GAME(count=round(times_a_game))
    return _ONCE_IN_GAMES(count=round(1 / times_a_game))


def sentences_about(point: TurningPoint) -> list[Message]:
    """Tell a person, who may be a child, what they did, what the other move would have changed, and why."""
    return [_what_was_done(point), _what_would_have_changed(point), point.choice.reason.words]


def stored_in_words(sentences: Iterable[Mapping[str, Any]]) -> str:
    """Put the stored sentences about a turning point into words."""
    return " ".join(str(Message.from_json(sentence)) for sentence in sentences)


def _what_was_done(point: TurningPoint) -> Message:
    choice = point.choice
    if isinstance(choice.chosen, int):
        return _PUT(position=choice.chosen)
    card = rank_label(RANKS[choice.view.discards[-1]])
    return _TOOK(card=card) if choice.chosen == "discard" else _LEFT(card=card)


def _what_would_have_changed(point: TurningPoint) -> Message:
    other = point.choice.other
    kind, values = (other, {}) if isinstance(other, str) else ("position", {"position": other})
    was_better = not point.choice.is_experts
    chance = _in_twentieths(point.chance)
    other_chance = _in_twentieths(point.other_chance)
    if chance == other_chance:
        return _SMALL_CHANGE[kind, was_better](**values)
    return _CHANGE[kind, was_better](chance=chance, other=other_chance, **values)


def _in_twentieths(chance: float) -> int:
    """A few hundred deals cannot fix a chance more closely than this."""
    return 5 * round(20 * chance)
