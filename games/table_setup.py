"""Look-ups for the engine that depend only on the rules and the number of players."""

from functools import lru_cache
from typing import NamedTuple

from games.cards import JOKER_RANK, RANK_NAMES, RANKS
from games.rules import MAX_LAYOUT, Rules

# A card's target is the position in which it belongs, from 1, or one of these two.
NOWHERE = 0
ANYWHERE = MAX_LAYOUT + 1


class TableSetup(NamedTuple):
    """Games share these lists, so the engine copies any that it will change."""

    cards: bytes
    #: How many times a layout has each position: once, or twice for a pair.
    copies: int
    #: For each card, its target.
    targets: list[int]
    #: For each layout size, and then for each target, how many cards a new layout can take.
    vacancies_by_size: list[list[int]]
    #: For each layout size, the positions of a new layout in rising order, once for each copy.
    positions_by_size: list[list[int]]
    #: For each starter, the seats in the order of their turns.
    turn_orders: list[list[int]]


@lru_cache(maxsize=64)
def table_setup(rules: Rules, players: int) -> TableSetup:
    copies = players // rules.sides(players)
    sizes = range(MAX_LAYOUT + 1)
    seats = list(range(players))
    return TableSetup(
        cards=bytes(rules.deck() * rules.decks(players)),
        copies=copies,
        targets=_targets(rules),
        vacancies_by_size=[_vacancies(size, copies) for size in sizes],
        positions_by_size=[_positions(size, copies) for size in sizes],
        turn_orders=[seats[starter:] + seats[:starter] for starter in seats],
    )


def _targets(rules: Rules) -> list[int]:
    target_of_rank = {rank: rank for rank in range(1, MAX_LAYOUT + 1)}
    target_of_rank[RANK_NAMES.index(rules.wild)] = ANYWHERE
    target_of_rank[JOKER_RANK] = ANYWHERE
    return [target_of_rank.get(rank, NOWHERE) for rank in RANKS]


def _vacancies(size: int, copies: int) -> list[int]:
    vacancies = [0] * (ANYWHERE + 1)
    for position in range(1, size + 1):
        vacancies[position] = copies
    # The engine never counts this one down, because a wild always fits.
    vacancies[ANYWHERE] = 1
    return vacancies


def _positions(size: int, copies: int) -> list[int]:
    return [position for position in range(1, size + 1) for _ in range(copies)]
