"""The few choices that mattered to a person. Playing them out takes seconds, so a worker does it."""

from games.engine import Game
from games.review.turning_points import TurningPoint, turning_points
from games.review.words import point_in_words
from league.celery import wake_workers
from league.core.errors import ConflictError, NotFoundError
from league.online.context import load
from league.online.finished import finished_game
from league.online.models import GameReview
from league.online.visitors import Visitor, chair_of


def ask_for_review(visitor: Visitor) -> GameReview:
    """Asking again only returns it, done or not."""
    chair = chair_of(visitor)
    finished_game(visitor.game, visitor.context)
    review, is_new = GameReview.objects.get_or_create(
        game=visitor.game, chair=chair, step=visitor.game.published_step
    )
    if is_new:
        wake_workers()
    return review


def make_review(pk: int) -> None:
    review = GameReview.objects.get(pk=pk)
    game, context = load(pk=review.game_id)
    try:
        finished = finished_game(game, context)
    except (ConflictError, NotFoundError):
        # The game has been resumed or voided since.
        review.delete()
        return
    at_its_start = Game(game.rules, len(game.chairs), game.seed, listen=True, changes=finished.changes)
    chair = game.load_chairs()[review.chair]
    not_theirs = {*range(chair.choices_before), *game.moved_for}
    points = turning_points(at_its_start, finished.choices, review.chair, not_theirs)
    GameReview.objects.filter(pk=pk).update(done=True, points=[_stored(point) for point in points])


def _stored(point: TurningPoint) -> dict[str, object]:
    deal, move = point.choice.moment
    return {
        "round": point.choice.view.standing.round,
        "deal": deal,
        "move": move,
        "was_best": point.choice.is_experts,
        "words": point_in_words(point),
    }
