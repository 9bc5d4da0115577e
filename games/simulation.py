"""Many games with the seats fixed, and their averages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.engine import play
from games.errors import GarbageError
from games.messages import Wording
from games.rules import Rules
from games.seeds import derive
from games.view import Bot

# Wins are counted in sixtieths, which stay whole numbers when up to six sides share a win.
_WIN_PARTS = 60
_NO_GAMES = Wording("simulation_no_games", "A simulation needs at least one game, not %(games)s.")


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
        raise GarbageError(_NO_GAMES(games=str(games)))
    sides = rules.sides(len(bots))
    rounds = turns = deals = 0
    win_parts = [0] * len(bots)
    points = [0] * len(bots)
    for number in range(games):
        game = play(rules, bots, derive(seed, "game", number))
        sheet = game.sheet
        rounds += sheet.rounds
        deals += len(sheet.rows)
        turns += game.turns
        places = sheet.places()
        winners = places[:sides].count(1)
        for seat, place in enumerate(places):
            points[seat] += sheet.points[seat]
            if place == 1:
                win_parts[seat] += _WIN_PARTS // winners
        if after_game:
            after_game()
    return Summary(
        games=games,
        rounds_per_game=rounds / games,
        turns_per_game=turns / games,
        blocked_per_game=(deals - rounds) / games,
        win_share=[parts / (_WIN_PARTS * games) for parts in win_parts],
        points_per_game=[total / games for total in points],
    )
