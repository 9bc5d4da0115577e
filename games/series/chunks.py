"""Playing one chunk of a series, and packing its games."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.bots.base import MAX_OUTPUT, Fault, Instance, SeriesBot
from games.engine import Game
from games.seeds import derive
from games.series.plan import FAULT_LIMIT, Plan
from games.view import Move, View

# This byte can separate packed games because no place and no choice is this large.
_SEPARATOR = b"\xff"
_COMPRESSION_LEVEL = 9


class PackedGame(NamedTuple):
    """What is kept of one game: enough to judge it, and with its seed to replay it."""

    places: bytes  # by bot
    choices: bytes


@dataclass
class Conduct:
    """How one bot behaved in one chunk."""

    moves: int = 0  # legal ones
    faults: list[Fault] = field(default_factory=list)
    output: str = ""
    fuel: int | None = None  # the most that one decision used, if it was measured


class Chunk(NamedTuple):
    """What judging needs from a played chunk. The lists are by bot."""

    packed: bytes
    moves: list[int]
    faults: list[int]


def most_of(*amounts: int | None) -> int | None:
    return max((amount for amount in amounts if amount is not None), default=None)


def pack(games: Sequence[PackedGame]) -> bytes:
    joined = _SEPARATOR.join(game.places + game.choices for game in games)
    return zlib.compress(joined, _COMPRESSION_LEVEL)


def unpack(packed: bytes, bots: int) -> list[PackedGame]:
    games = zlib.decompress(packed).split(_SEPARATOR)
    return [PackedGame(game[:bots], game[bots:]) for game in games]


def play_chunk(
    plan: Plan,
    number: int,
    bots: Sequence[SeriesBot],
    forfeited: Collection[int] = (),
    *,
    fault_limit: int = FAULT_LIMIT,
) -> tuple[Chunk, list[Conduct]]:
    """Play a chunk's games. A bot that has already forfeited is not asked, and plays the first legal move."""
    if not plan.fresh_deals and any(bot.remembers for bot in bots):
        raise ValueError("A bot that remembers needs a plan with fresh deals.")
    game_numbers = plan.games_in(number)
    games = [Game(plan.rules, plan.players, plan.game_seed(game_number)) for game_number in game_numbers]
    seatings = {
        game: plan.seating(game_number) for game, game_number in zip(games, game_numbers, strict=True)
    }
    conducts = [Conduct() for _ in bots]
    is_remote = [bot.remembers for bot in bots]

    for rotation, group in enumerate(_groups(plan, games)):
        instances: dict[int, Instance] = {}
        try:
            for index, bot in enumerate(bots):
                if index not in forfeited:
                    instance_seed = derive(plan.seed, "bot", index, number, rotation)
                    instances[index] = bot.instance(instance_seed)
            for index, waiting in _batches(group, seatings, is_remote):
                moves = ask(instances.get(index), conducts[index], list(waiting.values()), fault_limit)
                for game, move in zip(waiting, moves, strict=True):
                    game.move(move)
        finally:
            for index, instance in instances.items():
                output = conducts[index].output + instance.close()
                conducts[index].output = output[:MAX_OUTPUT]
                conducts[index].fuel = most_of(conducts[index].fuel, instance.most_fuel)

    chunk = Chunk(
        packed=pack([_stored(game, seatings[game], plan.bots) for game in games]),
        moves=[conduct.moves for conduct in conducts],
        faults=[len(conduct.faults) for conduct in conducts],
    )
    return chunk, conducts


def _groups(plan: Plan, games: list[Game]) -> list[list[Game]]:
    """A chunk's games, in groups that may share one instance of each bot."""
    if plan.fresh_deals:
        return [games]
    # Rotations of a deal never meet the same instance, or it could remember the hidden cards.
    return [games[rotation :: plan.contenders] for rotation in range(plan.contenders)]


def _stored(game: Game, seating: list[int], bots: int) -> PackedGame:
    places_by_seat = game.sheet.places()
    places_by_bot = bytes(places_by_seat[seating.index(bot)] for bot in range(bots))
    return PackedGame(places_by_bot, bytes(game.choices))


def _batches(
    games: Iterable[Game], seatings: dict[Game, list[int]], is_remote: list[bool]
) -> Iterator[tuple[int, dict[Game, View]]]:
    """Yield a bot and the games that are waiting for it, until every game is over.

    The caller must make a move in each of those games before it takes the next batch.
    """
    queues: defaultdict[int, dict[Game, View]] = defaultdict(dict)
    to_queue = games
    while True:
        for game in to_queue:
            if view := game.view:
                bot = seatings[game][view.seat]
                queues[bot][game] = view
        if not queues:
            return
        # A call costs far more than a decision, so remote bots go last, and otherwise the longest queue is next.
        next_bot = min(queues, key=lambda bot: (is_remote[bot], -len(queues[bot])))
        waiting = queues.pop(next_bot)
        yield next_bot, waiting
        to_queue = waiting


def ask(instance: Instance | None, conduct: Conduct, views: list[View], fault_limit: int) -> list[Move]:
    """The bot's moves, with the first legal move wherever it has none."""
    if instance is None or len(conduct.faults) >= fault_limit:
        return [view.moves[0] for view in views]
    moves = []
    for view, answer in zip(views, instance.choose(views), strict=True):
        if isinstance(answer, Fault):
            # One fault can stand for a whole batch, and then it counts once.
            if answer not in conduct.faults and len(conduct.faults) < fault_limit:
                conduct.faults.append(answer)
            moves.append(view.moves[0])
        else:
            conduct.moves += 1
            moves.append(answer)
    return moves
