"""Choosing the partners at one table of a team game.

Fixed partners stay together. A table has at most six players, so every way of pairing the others is
considered, and the one that repeats the fewest partnerships is taken.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Pair = tuple[int, int]


class Pairing(NamedTuple):
    #: For each drawn pair, the square of the number of times that they have been partners, summed.
    cost: int
    pairs: list[Pair]

    def seat_order(self) -> list[int]:
        """The table, with each player opposite their partner."""
        first_half = [player for player, _ in self.pairs]
        second_half = [partner for _, partner in self.pairs]
        return first_half + second_half


def pair_up(
    table: Sequence[int], fixed_partners: Mapping[int, int], times_partnered: Mapping[Pair, int]
) -> Pairing:
    """The fixed pairs at this table, followed by the cheapest pairs that can be drawn from the rest."""
    fixed_pairs = []
    unpaired = []
    for player in table:
        partner = fixed_partners.get(player)
        if partner is None or partner not in table:
            unpaired.append(player)
        elif player < partner:
            fixed_pairs.append((player, partner))
    drawn = _cheapest_pairing(unpaired, times_partnered)
    return Pairing(drawn.cost, fixed_pairs + drawn.pairs)


def _cheapest_pairing(players: list[int], times_partnered: Mapping[Pair, int]) -> Pairing:
    if len(players) < 2:
        return Pairing(cost=0, pairs=[])
    first, *others = players
    best: Pairing | None = None
    for partner in others:
        pair_cost = times_partnered.get((first, partner), 0) ** 2
        if best is not None and pair_cost >= best.cost:
            continue
        remaining = [player for player in others if player != partner]
        rest = _cheapest_pairing(remaining, times_partnered)
        cost = pair_cost + rest.cost
        if best is None or cost < best.cost:
            best = Pairing(cost, [(first, partner), *rest.pairs])
    assert best is not None
    return best
