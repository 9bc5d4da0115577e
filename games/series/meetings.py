"""A chunk's games as results between each two of its bots, which is what a ladder adds up."""

from collections.abc import Sequence
from statistics import variance
from typing import NamedTuple

from games.scoring import half_wins
from games.series.chunks import PackedGame


class Meetings(NamedTuple):
    """One bot's part in a chunk."""

    #: By rival: two for each game that it finished ahead, and one for each tie.
    half_wins: dict[int, int]
    #: The variance of its total wins, measured over the deals, since a deal's rotations are not independent.
    variance: float


def meetings_in(games: Sequence[PackedGame]) -> list[Meetings]:
    bots = len(games[0].places)
    wins = [[halves / 2 for halves in half_wins(game.places)] for game in games]
    found = []
    for bot in range(bots):
        against = {rival: 0 for rival in range(bots) if rival != bot}
        for game in games:
            for rival in against:
                if game.places[bot] < game.places[rival]:
                    against[rival] += 2
                elif game.places[bot] == game.places[rival]:
                    against[rival] += 1
        by_deal = [
            sum(each[bot] for each in wins[start : start + bots]) for start in range(0, len(games), bots)
        ]
        found.append(Meetings(against, len(by_deal) * variance(by_deal)))
    return found
