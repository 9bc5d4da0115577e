"""Many games with the seats fixed, and their averages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.engine import play
from games.errors import GarbageError
from games.rules import Rules
from games.seeds import derive
from games.view import Bot

_WIN_PARTS = 60  # a win splits evenly among up to six


@dataclass(frozen=True)
class Summary:
    """Means over the games. The lists are by seat, and both seats of a pair report the pair's result."""

    games: int
    rounds_per_game: float
    turns_per_game: float
    blocked_per_game: float
    win_share: list[float]
    points_per_game: list[float]


def simulate(
    rules: Rules,
    bots: Sequence[Bot],
    games: int,
    seed: str,
    *,
    after_game: Callable[[], object] | None = None,
) -> Summary:
    """Play games, keeping only running totals. Game n, from 0, has the seed `derive(seed, "game", n)`."""
    if games < 1:
        raise GarbageError(f"A simulation needs at least one game, not {games}.")
    sides = rules.sides(len(bots))
    rounds = turns = deals = 0
    wins, points = [0] * len(bots), [0] * len(bots)
    for number in range(games):
        game = play(rules, bots, derive(seed, "game", number))
        sheet = game.sheet
        rounds += sheet.rounds
        deals += len(sheet.rows)
        turns += game.turns
        places = sheet.places()
        parts = _WIN_PARTS // places[:sides].count(1)
        for seat, place in enumerate(places):
            points[seat] += sheet.points[seat]
            if place == 1:
                wins[seat] += parts
        if after_game:
            after_game()
    return Summary(
        games,
        rounds / games,
        turns / games,
        (deals - rounds) / games,
        [won / (_WIN_PARTS * games) for won in wins],
        [total / games for total in points],
    )
