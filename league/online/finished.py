"""Online games that are over: playing them again, and reviewing a player's choices."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.changes import Changes
from games.engine import Game
from games.review.turning_points import TurningPoint, turning_points
from games.review.words import sentences_about, stored_in_words
from league.celery import wake_workers
from league.core.errors import ConflictError, NotFoundError
from league.online.loading import GameInfo, Viewer, load
from league.online.models import GameReview, OnlineGame


class FinishedGame(NamedTuple):
    """What the engine needs, besides the rules and the seed, to play a game again."""

    choices: bytes
    changes: Changes | None
    #: A game that ended early can be resumed, and its seed would then tell of every card to come.
    is_seed_secret: bool


def finished_game(game: OnlineGame, info: GameInfo) -> FinishedGame:
    """Return what replays a game that is over. A round that was being played when it was stopped is left out."""
    stepped = game.load_steps()
    has_ended = stepped.is_over if game.is_friendly else info.has_stopped
    if not has_ended:
        raise ConflictError(_("This game is not over yet."))
    if game.is_friendly:
        return FinishedGame(stepped.choices, None, is_seed_secret=False)
    if info.is_void or not info.rounds_played:
        raise NotFoundError(_("This game has no record, because no round of it counts."))
    stepped.go_back_to_end_of(info.rounds_played)
    changes = Changes(**game.changes)
    if not stepped.is_over:
        changes = changes._replace(last_round=info.rounds_played)
    return FinishedGame(stepped.choices, changes, is_seed_secret=not stepped.reached_its_end)


def ask_for_review(viewer: Viewer) -> GameReview:
    """Queue a review of a player's choices, since it takes seconds. Asking again returns the same one, done or not."""
    chair = viewer.require_chair()
    # This refuses a game that is not over.
    finished_game(viewer.game, viewer.info)
    review, is_new = GameReview.objects.get_or_create(
        game=viewer.game, chair=chair, step=viewer.game.published_step
    )
    if is_new:
        wake_workers()
    return review


def make_review(pk: int) -> None:
    """Find the few choices that mattered, and save them on the review. A worker calls this."""
    review = GameReview.objects.get(pk=pk)
    game, info = load(pk=review.game_id)
    try:
        finished = finished_game(game, info)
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
        "words": [sentence.as_json() for sentence in sentences_about(point)],
    }


def points_in_words(review: GameReview) -> list[dict[str, object]]:
    return [point | {"words": stored_in_words(point["words"])} for point in review.points]
