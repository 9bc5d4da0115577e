"""Drawing the pairs at one table of a team game."""

from collections.abc import Mapping, Sequence

Pair = tuple[int, int]


def pair_up(
    table: Sequence[int], fixed: Mapping[int, int], partnered: Mapping[Pair, int]
) -> tuple[int, list[int]]:
    """How often the best drawn pairs have been partners before, and the table with partners opposite."""
    pairs = [
        (player, fixed[player]) for player in table if fixed.get(player) in table and player < fixed[player]
    ]
    again, drawn = _draw([player for player in table if fixed.get(player) not in table], partnered)
    return again, [pair[half] for half in (0, 1) for pair in pairs + drawn]


def _draw(players: list[int], partnered: Mapping[Pair, int]) -> tuple[int, list[Pair]]:
    if not players:
        return 0, []
    first, *others = players
    best: tuple[int, list[Pair]] | None = None
    for other in others:
        own = partnered.get((first, other), 0) ** 2
        if best is None or own < best[0]:
            again, pairs = _draw([player for player in others if player != other], partnered)
            if best is None or own + again < best[0]:
                best = own + again, [(first, other), *pairs]
    return best or (0, [])
