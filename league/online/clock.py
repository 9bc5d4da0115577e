"""An online game's clock. These functions change its row in memory, and the caller saves it.

A person's clock starts when their turn does. After that only a pause, an outage or a longer limit moves its end.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from league.online.models import OnlineGame

# Phones take about this long to show a step, and a person's time starts only when theirs has caught up.
_SECONDS_TO_SHOW_A_STEP = 0.6
_MOST_SECONDS_TO_CATCH_UP = 20
_MOVES_OF_GRACE = 4
_MOST_GRACE_SECONDS = 180


def grace_seconds(move_seconds: int) -> int:
    """Return how long a table waits for its other players, once the first has come, before its clock starts."""
    return min(_MOVES_OF_GRACE * move_seconds, _MOST_GRACE_SECONDS)


def _now(game: OnlineGame) -> datetime:
    """Return the time as a game's clock has it. It stands still during a pause."""
    return game.paused_at or timezone.now()


def update_grace(game: OnlineGame, *, is_anyone_here: bool) -> None:
    """Begin the grace period when the first player comes, and drop it when it is no longer needed."""
    if game.has_begun or not game.move_seconds:
        game.clock_starts_at = None
    elif is_anyone_here and game.clock_starts_at is None:
        game.clock_starts_at = _now(game) + timedelta(seconds=grace_seconds(game.move_seconds))
        game.clock_set_at = _now(game)


def wait_for_a_person(game: OnlineGame, steps_to_show: int) -> None:
    """Start the clock of the person who is to move, unless it is running already."""
    game.waiting_since = game.waiting_since or _now(game)
    if game.move_seconds and game.has_begun and game.move_by is None:
        catching_up = min(steps_to_show * _SECONDS_TO_SHOW_A_STEP, _MOST_SECONDS_TO_CATCH_UP)
        game.move_by = _now(game) + timedelta(seconds=game.move_seconds + catching_up)
        game.clock_set_at = _now(game)


def stop_waiting(game: OnlineGame) -> None:
    game.waiting_since = None
    game.move_by = None


def set_limit(game: OnlineGame, move_seconds: int | None) -> None:
    """Change the time limit. A clock that is running gains from a longer one, and loses nothing to a shorter one."""
    if move_seconds is None:
        game.move_by = None
    elif game.move_by and game.move_seconds:
        game.move_by += timedelta(seconds=max(0, move_seconds - game.move_seconds))
    game.move_seconds = move_seconds


def pause(game: OnlineGame) -> None:
    game.paused_at = _now(game)


def resume(game: OnlineGame) -> None:
    """End a pause, with as much time left as there was when it began."""
    pause_length = timezone.now() - _now(game)
    game.paused_at = None
    _postpone(game, pause_length)


def make_up_for_outage(game: OnlineGame, down_since: datetime) -> None:
    """Give back the time for which the clock has been running while the site was down."""
    if game.clock_set_at:
        _postpone(game, timezone.now() - max(down_since, game.clock_set_at))


def _postpone(game: OnlineGame, lost: timedelta) -> None:
    game.clock_set_at = timezone.now()
    if game.waiting_since:
        game.waiting_since += lost
    if game.move_by:
        game.move_by += lost
    if game.clock_starts_at:
        game.clock_starts_at += lost
