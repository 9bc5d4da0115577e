"""What a worker does for online games: it asks uploaded and remote bots for their moves, and keeps the time."""

import logging
from contextlib import closing

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.bots import faults
from games.bots.base import Fault
from games.messages import Message
from games.seeds import derive
from games.view import Move, View
from league.arena.bots import bot_of
from league.bots.models import Version
from league.competitions.models import Competition, Night
from league.core.errors import ConflictError
from league.online.chairs import Chair
from league.online.engines import engine_of
from league.online.loading import find_game, info_of
from league.online.models import OnlineGame
from league.online.next_game import nights_counting_down
from league.online.play import Play
from league.online.saving import change_game
from league.online.uptime import up_until

_ANYTHING_DUE_SQL = f"""
    SELECT 1 FROM {OnlineGame._meta.db_table} WHERE due_at <= %s
    UNION ALL SELECT 1 FROM {Night._meta.db_table} WHERE next_game_at <= %s
    LIMIT 1
"""


def is_anything_due() -> bool:
    """Return whether a game or a night may need a worker. It is plain SQL, since an idle worker asks so often."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(_ANYTHING_DUE_SQL, [now, now])
        return cursor.fetchone() is not None


def due_games() -> QuerySet[OnlineGame]:
    """Return the games that need a worker. One that waits for anything but a bot is due only while the site is up."""
    waits_for_a_bot = Q(waiting_since=None, paused_at=None, is_deserted=False, due_at__lte=timezone.now())
    return OnlineGame.objects.filter(waits_for_a_bot | Q(due_at__lte=up_until()))


def seasons_with_a_game_to_seat() -> QuerySet[Competition]:
    due = nights_counting_down().filter(next_game_at__lte=up_until())
    return Competition.objects.filter(pk__in=due.values("competition"))


def make_due_move(pk: int) -> bool:
    """Do what a game is waiting for, and return whether there was anything to do."""
    # This is read first, so that the game has been given back any outage that ended before it.
    now = up_until()
    game = find_game(pk)
    if game is None:
        return False
    if info_of(game).has_stopped:
        unchanged = OnlineGame.objects.filter(pk=pk, revision=game.revision)
        unchanged.update(due_at=None, waiting_since=None, move_by=None, clock_starts_at=None)
        return False
    step = game.published_step
    version, answer = _ask_bot_to_move(game)

    def act(play: Play) -> bool:
        chair = play.chair_to_move
        is_same_turn = play.game.published_step == step and not play.game.is_paused
        if chair and answer is not None and is_same_turn and chair.version == version:
            _play_answer(play, chair, answer)
        else:
            play.keep_time(now)
        return not info_of(play.game).has_stopped

    try:
        change_game(game, act)
    except ConflictError as error:
        # The game ended or was deleted meanwhile.
        logging.getLogger(__name__).info("A move in online game %s was dropped: %s", pk, error)
        return False
    return True


def _ask_bot_to_move(game: OnlineGame) -> tuple[int | None, Move | Fault | None]:
    """Return the version whose choice the game is waiting for, and its answer. Both are None if there is none."""
    # A turn is a snapshot, so it can be used after the engine has been given back.
    with engine_of(game) as stepped:
        turn = stepped.turn
    if turn is None or turn.view is None or game.is_paused:
        return None, None
    chair = game.load_chairs()[turn.seat]
    if chair.version is None or chair.house_bot:
        return None, None
    return chair.version, _ask(chair.version, turn.view, derive(game.secret, "bot", game.published_step))


def _play_answer(play: Play, chair: Chair, answer: Move | Fault) -> None:
    """Play a bot's move. A bot that has failed gets a plain one."""
    if isinstance(answer, Fault):
        chair.faults += 1
        chair.first_fault = chair.first_fault or _with_its_line(answer).as_json()
        play.move_by_house_bot()
    else:
        play.stepped.move(answer)


def _ask(version_id: int, view: View, seed: str) -> Move | Fault:
    version = Version.objects.select_related("bot").filter(pk=version_id).first()
    if version is None:
        return Fault(faults.DELETED())
    with closing(bot_of(version).instance(seed)) as instance:
        [answer] = instance.choose([view])
    return answer


def _with_its_line(fault: Fault) -> Message:
    return faults.AT_LINE(line=str(fault.line), fault=fault.message) if fault.line else fault.message
