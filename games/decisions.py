"""Where a game's choices come among the moves of its record."""

from games.engine import Game
from games.events import Dealt
from games.rules import Rules


def decision_moments(rules: Rules, players: int, seed: str, choices: bytes) -> list[tuple[int, int]]:
    """For each choice, its deal, from 1, and how many of that deal's moves came before it."""
    game = Game(rules, players, seed, listen=True)
    events = game.events
    assert events is not None
    moments = []
    for index in choices:
        assert game.view
        moves_before = next(count for count, event in enumerate(reversed(events)) if isinstance(event, Dealt))
        moments.append((len(game.sheet.rows) + 1, moves_before))
        game.move(game.view.moves[index])
    return moments
