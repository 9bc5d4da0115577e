"""Keeping each online game's engine in memory, so that a move need not play the game again from its seed."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.stepping import SteppedGame
from league.core.cache import Cache
from league.online.models import OnlineGame

# An engine takes about 100 kB by the end of a game of ten rounds.
_ENGINES = Cache(600, has_words=False)


@contextmanager
def engine_of(game: OnlineGame) -> Iterator[SteppedGame]:
    """Lend a game's engine, at the step that its row has reached. The borrower may make moves on it.

    A kept engine is checked against the row's choices, so another process's moves and unsaved ones do no harm.
    """
    key = (game.secret, game.seed, len(game.chairs), repr(game.changes))
    # It is taken out of the cache, so that no two threads share it.
    stepped: SteppedGame | None = _ENGINES.pop(key)
    choices = bytes(game.choices)
    if stepped and choices.startswith(stepped.choices):
        stepped.catch_up(choices, game.step)
    else:
        stepped = game.load_steps()
    yield stepped
    if not stepped.is_over:
        _ENGINES.put(key, stepped)
