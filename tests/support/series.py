"""Bots and series for the tests of judging."""

from dataclasses import dataclass, field
from types import SimpleNamespace

from games.bots.base import Fault
from games.bots.faults import TEXT
from games.bots.house import HouseBot, greedy

GREEDY, COUNTER, RANDOM = map(HouseBot, ("greedy", "counter", "random"))


@dataclass
class Scripted:
    """A bot made from a function, which keeps each instance's seed and views."""

    answer: object = greedy
    remembers: bool = False
    instances: list = field(default_factory=list)

    def instance(self, seed):
        made = SimpleNamespace(seed=seed, views=[], closed=False)

        def choose(views):
            made.views += views
            return list(map(self.answer, views))

        def close():
            made.closed = True
            return ""

        self.instances.append(made)
        return SimpleNamespace(choose=choose, close=close, most_fuel=None)


def faulting(times):
    """A bot that faults on its first decisions, and then plays as greedy does."""
    left = iter(range(times, 0, -1))
    return Scripted(lambda view: Fault(TEXT(text="Oops."), 3, view) if next(left, 0) else greedy(view))
