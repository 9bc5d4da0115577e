"""How fast uploaded bots play, sandbox included, and what their fuel is worth.

Run: python -m tests.benchmarks.sandbox
"""

from statistics import median
from time import process_time

from games import Game, Rules
from games.bots.base import Fault
from games.bots.house import HouseBot
from games.bots.sandbox.bot import SandboxedBot
from games.series.judging import play_series
from games.series.plan import Plan
from tests.support.bot_sources import COUNTER, STARTER

RUNS = 9


def games_a_second(bots, seed):
    start = process_time()
    for tally, _ in play_series(Plan(Rules(), 2, seed, cap=1000, early_stop=False), bots):
        assert not any(tally.faults)
    return tally.games / (process_time() - start)


def seconds_to_run_dry(views):
    instance = SandboxedBot("def choose(view):\n    while True: pass").instance("benchmark")
    start = process_time()
    assert isinstance(instance.choose(views)[0], Fault)
    return process_time() - start


if __name__ == "__main__":
    bots = [SandboxedBot(COUNTER), SandboxedBot(STARTER)]
    house = [HouseBot("greedy")] * 2
    runs = [[games_a_second(table, f"benchmark {run}") for table in (bots, house)] for run in range(RUNS)]
    speeds, plain = map(sorted, zip(*runs, strict=True))
    print(f"Two uploaded bots: {median(speeds):.0f} classic games a CPU second")
    print(f"Slowest and fastest of {RUNS} runs: {speeds[0]:.0f} and {speeds[-1]:.0f}")
    print(f"Two house bots, as a yardstick for the machine: {median(plain):.0f}")
    one = [Game(Rules(), 2, "benchmark").view]
    print(f"One decision that loops for ever is stopped after {seconds_to_run_dry(one):.2f} CPU seconds")
