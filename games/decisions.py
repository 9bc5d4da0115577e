"""Where a game's choices come among the moves of its record."""

from games.changes import Changes
from games.engine import Game
from games.events import Dealt
from games.rules import Rules


def decision_moments(
    rules: Rules, players: int, seed: str, choices: bytes, changes: Changes | None = None
) -> list[tuple[int, int]]:
    """For each choice, its deal, from 1, and how many of that deal's moves came before it."""
    game = Game(rules, players, seed, listen=True, changes=changes)
    moments = []
    for index in choices:
        assert game.view
        moments.append(moment_of(game))
        game.move(game.view.moves[index])
    return moments


def moment_of(game: Game) -> tuple[int, int]:
    """The same for the choice at hand, in a game that is being played with `listen=True`."""
    assert game.events is not None
    moves_before = next(
        count for count, event in enumerate(reversed(game.events)) if isinstance(event, Dealt)
    )
    return len(game.sheet.rows) + 1, moves_before
