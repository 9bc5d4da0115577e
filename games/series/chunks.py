"""Playing one chunk of a series, and packing its games."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.bots.base import Fault, Instance, SeriesBot
from games.engine import Game
from games.seeds import derive
from games.series.plan import FAULT_LIMIT, Plan
from games.view import Move, View

_SEPARATOR = b"\xff"  # no place and no choice is this large


class Played(NamedTuple):
    places: bytes  # by bot
    choices: bytes


@dataclass
class Conduct:
    """How one bot behaved in one chunk."""

    moves: int = 0  # legal ones
    faults: list[Fault] = field(default_factory=list)
    output: str = ""


class Chunk(NamedTuple):
    """What judging needs from a played chunk. The lists are by bot."""

    packed: bytes
    moves: list[int]
    faults: list[int]


def pack(games: Sequence[Played]) -> bytes:
    return zlib.compress(_SEPARATOR.join(game.places + game.choices for game in games), 9)


def unpack(packed: bytes, bots: int) -> list[Played]:
    return [Played(game[:bots], game[bots:]) for game in zlib.decompress(packed).split(_SEPARATOR)]


def play_chunk(
    plan: Plan, number: int, bots: Sequence[SeriesBot], forfeited: Collection[int] = ()
) -> tuple[Chunk, list[Conduct]]:
    """Play a chunk's games. The table moves for the bots that forfeited before it."""
    numbers = plan.games_in(number)
    games = {game: Game(plan.rules, plan.players, plan.game_seed(game)) for game in numbers}
    seatings = {game: plan.seating(game) for game in numbers}
    conducts = [Conduct() for _ in bots]

    # Rotations of a deal never meet the same instance, or it could remember the hidden cards.
    groups = [numbers] if plan.fresh_deals else [numbers[start :: plan.bots] for start in range(plan.bots)]
    for rotation, group in enumerate(groups):
        instances: dict[int, Instance] = {}
        try:
            for index, bot in enumerate(bots):
                if index not in forfeited:
                    instances[index] = bot.instance(derive(plan.seed, "bot", index, number, rotation))
            _play_together([(games[game], seatings[game]) for game in group], instances, conducts)
        finally:
            for index, instance in instances.items():
                conducts[index].output += instance.close()

    played = []
    for game in numbers:
        places = games[game].sheet.places()
        by_bot = bytes(places[seatings[game].index(bot)] for bot in range(plan.bots))
        played.append(Played(by_bot, bytes(games[game].choices)))
    moves, faults = [each.moves for each in conducts], [len(each.faults) for each in conducts]
    return Chunk(pack(played), moves, faults), conducts


def _play_together(
    tables: list[tuple[Game, list[int]]], instances: dict[int, Instance], conducts: list[Conduct]
) -> None:
    """Play games side by side, so that each bot is asked about many of them at once."""
    while tables := [table for table in tables if table[0].view]:
        waiting: dict[int, list[tuple[Game, View]]] = defaultdict(list)
        for game, seating in tables:
            if view := game.view:
                waiting[seating[view.seat]].append((game, view))
        for bot, batch in waiting.items():
            moves = _ask(instances.get(bot), conducts[bot], [view for _, view in batch])
            for (game, _), move in zip(batch, moves, strict=True):
                game.move(move)


def _ask(instance: Instance | None, conduct: Conduct, views: list[View]) -> list[Move]:
    """The bot's moves, with the first legal move wherever it has none."""
    if instance is None or len(conduct.faults) >= FAULT_LIMIT:
        return [view.moves[0] for view in views]
    moves = []
    for view, answer in zip(views, instance.choose(views), strict=True):
        if isinstance(answer, Fault):
            if answer not in conduct.faults and len(conduct.faults) < FAULT_LIMIT:
                conduct.faults.append(answer)
            moves.append(view.moves[0])
        else:
            conduct.moves += 1
            moves.append(answer)
    return moves
