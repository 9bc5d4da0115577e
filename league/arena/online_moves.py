"""The moves of online games that fall to a worker: an uploaded or remote bot's, and any whose time has run out.

They are made in threads of their own, so that no person waits for a series.
"""

import logging
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from threading import Event, Thread

from django.db import Error, connection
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

logger = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 0.1
_AFTER_A_FAULT_SECONDS = 2
# A move gives up the GIL at each of its hundreds of calls to the database and the sandbox. While a series is being
# played it waits this long to get it back, and Python's own 5 ms would add up to more than a second.
_SWITCH_SECONDS = 0.0002
_MOST_THREADS = 16
_MOST_FOR_AN_OWNER = 4
# It is longer than any bot may take. If it runs out all the same, the second answer for a step is dropped.
_LEASE = timedelta(seconds=15)


def due_games() -> QuerySet[OnlineGame]:
    now = timezone.now()
    return OnlineGame.objects.filter(due_at__lte=now, leased_until__lte=now).order_by("due_at")


def move_in_one_game() -> bool:
    """Say whether any was due."""
    pk = due_games().values_list("pk", flat=True).first()
    if pk is not None and _claim(pk):
        _move(pk)
    return pk is not None


def _claim(pk: int) -> bool:
    return due_games().filter(pk=pk).update(leased_until=timezone.now() + _LEASE) > 0


def _move(pk: int) -> None:
    """If this fails the lease stays, so that the game is not tried again at once."""
    row = OnlineGame.objects.filter(pk=pk)
    game = row.select_related("table").first()
    if game is None:
        return
    if game.table and not game.table.is_playing:
        row.filter(revision=game.revision).update(due_at=None)
    elif game.due_at and game.due_at <= timezone.now():
        try:
            _make_due_move(game)
        except ConflictError as error:
            # The game ended or was deleted meanwhile.
            logger.info("A move in online game %s was dropped: %s", pk, error)
    row.update(leased_until=timezone.now())


def _make_due_move(game: OnlineGame) -> None:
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


@contextmanager
def watching_for_moves() -> Iterator[None]:
    sys.setswitchinterval(_SWITCH_SECONDS)
    stop = Event()
    Thread(target=_watch, args=(stop,), daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _watch(stop: Event) -> None:
    owners: dict[Thread, int | None] = {}
    while not stop.wait(_LOOK_EVERY_SECONDS):
        owners = {thread: owner for thread, owner in owners.items() if thread.is_alive()}
        try:
            for pk, owner in due_games().values_list("pk", "bot_owner"):
                has_had_share = owner is not None and list(owners.values()).count(owner) >= _MOST_FOR_AN_OWNER
                if len(owners) < _MOST_THREADS and not has_had_share and _claim(pk):
                    thread = Thread(target=_move_in_a_thread, args=(pk,), daemon=True)
                    owners[thread] = owner
                    thread.start()
        except Error as error:
            logger.warning("A worker cannot use the database: %s", error)
            connection.close()
            stop.wait(_AFTER_A_FAULT_SECONDS)


def _move_in_a_thread(pk: int) -> None:
    try:
        _move(pk)
    except Exception:
        logger.exception("A move in online game %s failed, and will be tried again.", pk)
    finally:
        connection.close()
