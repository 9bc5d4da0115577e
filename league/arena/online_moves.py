"""The moves in online games that a worker makes: an uploaded or remote bot's, and any whose time has run out."""

import logging
from contextlib import closing

from django.db.models import QuerySet
from django.utils import timezone

from games.bots.base import Fault
from games.seeds import derive
from games.view import Move, View
from league.arena.bots import bot_of, storable
from league.bots.models import Version
from league.core.errors import ConflictError
from league.online.models import OnlineGame
from league.online.play import Play
from league.online.saving import change_game


def due_games() -> QuerySet[OnlineGame]:
    return OnlineGame.objects.filter(due_at__lte=timezone.now())


def make_due_move(pk: int) -> bool:
    """Make the move that a game is waiting for, and return whether there was one to make."""
    row = due_games().filter(pk=pk)
    game = row.select_related("table").first()
    if game is None:
        return False
    if game.table and not game.table.is_playing:
        row.filter(revision=game.revision).update(due_at=None)
        return False
    try:
        _move(game)
    except ConflictError as error:
        # The game ended or was deleted meanwhile.
        logging.getLogger(__name__).info("A move in online game %s was dropped: %s", pk, error)
        return False
    return True


def _move(game: OnlineGame) -> None:
    """Ask the bot that is to move, or move for a person whose time has run out. A bot that fails gets a plain move."""
    play = Play(game)
    revision = game.revision
    turn = play.stepped.turn
    chair = play.chair_to_move
    answer = None
    if turn and turn.view and chair and chair.version and not chair.house_bot:
        answer = _ask(chair.version, turn.view, derive(game.secret, "bot", game.published_step))

    def act(play: Play) -> bool:
        chair = play.chair_to_move
        if play.game.revision != revision:
            return False
        if chair and isinstance(answer, Fault):
            chair.faults += 1
            chair.first_fault = chair.first_fault or _in_words(answer)
            play.move_by_house_bot()
        elif answer is not None and not isinstance(answer, Fault):
            play.stepped.move(answer)
        elif chair and play.game.move_by and play.game.move_by <= timezone.now():
            chair.ran_out_of_time = True
            play.move_by_house_bot()
        return True

    change_game(game, act)


def _ask(version_id: int, view: View, seed: str) -> Move | Fault:
    version = Version.objects.select_related("bot").filter(pk=version_id).first()
    if version is None:
        return Fault("It has been deleted.")
    with closing(bot_of(version).instance(seed)) as instance:
        [answer] = instance.choose([view])
    return answer


def _in_words(fault: Fault) -> str:
    return storable(f"Line {fault.line}: {fault.message}" if fault.line else fault.message)
