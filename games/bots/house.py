"""The house bots. Each is made from a seed, which only `random` uses."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from games.cards import RANKS
from games.errors import GarbageError
from games.messages import Wording
from games.view import Bot, Move, View

# `expert`'s weights, found by trying values over 240,000 games each. A discard comes back after a reshuffle.
_WORTH_OF_A_DISCARD = 0.4
_LEFT_BY_THE_SEAT_BEFORE = 0.72
_LEFT_BY_ANOTHER_SEAT = 0.94
_NO_SUCH_BOT = Wording("no_such_house_bot", "There is no house bot called %(name)s. They are %(names)s.")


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


def expert(view: View) -> Move:
    """Like counter, but weighs which ranks each rival still needs, and where that rival sits."""
    rules = view.standing.rules
    players = len(view.hands)
    # A lone rival is before you and after you, and those two effects cancel. In a final turn no rival draws first.
    if view.moves[0] == "stock" or players == 2 or rules.teams or view.cleared:
        return counter(view)
    unseen = view.unseen()
    discarded = view.discards.translate(RANKS)
    # The next seat is left out, since any card that it lets go is covered before it can reach you.
    *others, before_you = [view.layout((view.seat + step) % players) for step in range(2, players)]

    def supply(move: Move) -> float:
        position = int(move)
        copies = unseen[position] + _WORTH_OF_A_DISCARD * discarded.count(position)
        if _needs(before_you, position):
            copies *= _LEFT_BY_THE_SEAT_BEFORE
        for layout in others:
            if _needs(layout, position):
                copies *= _LEFT_BY_ANOTHER_SEAT
        return copies

    return min(reversed(view.moves), key=supply)


def _needs(layout: list[int], position: int) -> bool:
    return position <= len(layout) and not layout[position - 1]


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
    "expert": lambda seed: expert,
}
DESCRIPTIONS = {
    "random": Wording("about_random", "Picks any legal move."),
    "greedy": Wording(
        "about_greedy", "Takes every discard that fits, and puts a wild in the highest open position."
    ),
    "counter": Wording(
        "about_counter", "Like greedy, but puts a wild on the rank with the fewest unseen copies."
    ),
    "expert": Wording(
        "about_expert", "Like counter, but weighs which ranks each rival needs, and where that rival sits."
    ),
}


def house_bot(name: str, seed: str = "") -> Bot:
    if name not in HOUSE_BOTS:
        raise GarbageError(_NO_SUCH_BOT(name=repr(name), names=", ".join(HOUSE_BOTS)))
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
    most_fuel = None

    def choose(self, views: Sequence[View]) -> list[Move]:
        return list(map(self.bot, views))

    def close(self) -> str:
        return ""
