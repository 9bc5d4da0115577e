"""Playing one chunk of a series, and packing its games."""

import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.bots.base import MAX_OUTPUT, Fault, Instance, SeriesBot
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
    plan: Plan,
    number: int,
    bots: Sequence[SeriesBot],
    forfeited: Collection[int] = (),
    *,
    fault_limit: int = FAULT_LIMIT,
) -> tuple[Chunk, list[Conduct]]:
    """Play a chunk's games. The table moves for the bots that forfeited before it."""
    if not plan.fresh_deals and any(bot.remembers for bot in bots):
        raise ValueError("A bot that remembers needs a plan with fresh deals.")
    numbers = plan.games_in(number)
    games = {game: Game(plan.rules, plan.players, plan.game_seed(game)) for game in numbers}
    seatings = {game: plan.seating(game) for game in numbers}
    conducts = [Conduct() for _ in bots]
    remote = [bot.remembers for bot in bots]

    # Rotations of a deal never meet the same instance, or it could remember the hidden cards.
    groups = [numbers] if plan.fresh_deals else [numbers[start :: plan.bots] for start in range(plan.bots)]
    for rotation, group in enumerate(groups):
        instances: dict[int, Instance] = {}
        try:
            for index, bot in enumerate(bots):
                if index not in forfeited:
                    instances[index] = bot.instance(derive(plan.seed, "bot", index, number, rotation))
            for index, waiting in _batches({games[game]: seatings[game] for game in group}, remote):
                views = [view for _, view in waiting]
                moves = _ask(instances.get(index), conducts[index], views, fault_limit)
                for (asking, _), move in zip(waiting, moves, strict=True):
                    asking.move(move)
        finally:
            for index, instance in instances.items():
                conducts[index].output = (conducts[index].output + instance.close())[:MAX_OUTPUT]

    played = []
    for game in numbers:
        places = games[game].sheet.places()
        by_bot = bytes(places[seatings[game].index(bot)] for bot in range(plan.bots))
        played.append(Played(by_bot, bytes(games[game].choices)))
    faults = [len(each.faults) for each in conducts]
    return Chunk(pack(played), [each.moves for each in conducts], faults), conducts


def _batches(
    seatings: dict[Game, list[int]], remote: list[bool]
) -> Iterator[tuple[int, list[tuple[Game, View]]]]:
    """A bot and the games that wait for it, until all are over. The caller moves in each before the next.

    Calls cost far more than decisions, so the longest queue goes first, and remote bots wait until last.
    """
    queues: dict[int, list[tuple[Game, View]]] = {}
    moved = list(seatings)
    while True:
        for game in moved:
            if view := game.view:
                queues.setdefault(seatings[game][view.seat], []).append((game, view))
        if not queues:
            return
        bot = min(queues, key=lambda bot: (remote[bot], -len(queues[bot])))
        waiting = queues.pop(bot)
        yield bot, waiting
        moved = [game for game, _ in waiting]


def _ask(instance: Instance | None, conduct: Conduct, views: list[View], fault_limit: int) -> list[Move]:
    """The bot's moves, with the first legal move wherever it has none."""
    if instance is None or len(conduct.faults) >= fault_limit:
        return [view.moves[0] for view in views]
    moves = []
    for view, answer in zip(views, instance.choose(views), strict=True):
        if isinstance(answer, Fault):
            if answer not in conduct.faults and len(conduct.faults) < fault_limit:
                conduct.faults.append(answer)
            moves.append(view.moves[0])
        else:
            conduct.moves += 1
            moves.append(answer)
    return moves
