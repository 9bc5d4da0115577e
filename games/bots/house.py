"""The house bots. Each is made from a seed, which only `random` uses."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from games.errors import GarbageError
from games.view import Bot, Move, View


def greedy(view: View) -> Move:
    """Takes the discard whenever it fits, and puts a wild in the highest open position."""
    return view.moves[-1]


def counter(view: View) -> Move:
    """Like greedy, but puts a wild on the open rank with the fewest unseen copies."""
    if view.moves[0] == "stock":
        return "discard"
    unseen = view.unseen()
    # `min` keeps the first of equals, so reversing the moves prefers the highest position.
    return min(reversed(view.moves), key=lambda position: unseen[int(position)])


def _random(seed: str) -> Bot:
    # Of all `Random`'s methods, Python promises the same stream only from `random()`.
    draw = Random(seed).random

    def choose(view: View) -> Move:
        index = int(draw() * len(view.moves))
        return view.moves[index]

    return choose


HOUSE_BOTS: Mapping[str, Callable[[str], Bot]] = {
    "random": _random,
    "greedy": lambda seed: greedy,
    "counter": lambda seed: counter,
}


def house_bot(name: str, seed: str = "") -> Bot:
    if name not in HOUSE_BOTS:
        raise GarbageError(f"There is no house bot called {name!r}. They are {', '.join(HOUSE_BOTS)}.")
    return HOUSE_BOTS[name](seed)


@dataclass(frozen=True)
class HouseBot:
    """A house bot as a series plays it."""

    name: str
    remembers = False

    def __post_init__(self) -> None:
        # This raises if there is no house bot of that name.
        house_bot(self.name)

    def instance(self, seed: str) -> "_Instance":
        return _Instance(house_bot(self.name, seed))


@dataclass(frozen=True)
class _Instance:
    bot: Bot

    def choose(self, views: Sequence[View]) -> list[Move]:
        return list(map(self.bot, views))

    def close(self) -> str:
        return ""
