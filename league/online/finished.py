"""An online game that is over, as the engine can play it again."""

from typing import NamedTuple

from games.changes import Changes
from league.core.errors import ConflictError, NotFoundError
from league.online.context import Context
from league.online.models import OnlineGame


class FinishedGame(NamedTuple):
    choices: bytes
    changes: Changes | None
    #: A game that ended early can be resumed, and its seed would then tell of every card to come.
    is_seed_secret: bool


def finished_game(game: OnlineGame, context: Context) -> FinishedGame:
    """A round that was still being played when the game was stopped is left out."""
    stepped = game.load_steps()
    has_ended = stepped.is_over if game.is_friendly else context.has_stopped
    if not has_ended:
        raise ConflictError("This game is not over yet.")
    if game.is_friendly:
        return FinishedGame(stepped.choices, None, is_seed_secret=False)
    if context.is_void or not context.rounds_played:
        raise NotFoundError("This game has no record, because no round of it counts.")
    stepped.go_back_to_end_of(context.rounds_played)
    changes = Changes(**game.changes)
    if not stepped.is_over:
        changes = changes._replace(last_round=context.rounds_played)
    return FinishedGame(stepped.choices, changes, is_seed_secret=not stepped.reached_its_end)
