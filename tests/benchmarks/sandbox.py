"""How fast uploaded bots play, sandbox included, and what their fuel is worth.

Run: python -m tests.benchmarks.sandbox
"""

from statistics import median
from time import process_time

from games import Game, Rules
from games.bots.base import Fault
from games.bots.sandbox.bot import SandboxedBot
from games.series.judging import play_series
from games.series.plan import Plan
from tests.games.bots.sources import COUNTER, STARTER

RUNS = 5


def games_a_second(bots, seed):
    start = process_time()
    for tally, _ in play_series(Plan(Rules(), 2, seed, cap=2000, early_stop=False), bots):
        assert not any(tally.faults)
    return tally.games / (process_time() - start)


def seconds_to_run_dry(views):
    instance = SandboxedBot("def choose(view):\n    while True: pass").instance("benchmark")
    start = process_time()
    assert isinstance(instance.choose(views)[0], Fault)
    return process_time() - start


if __name__ == "__main__":
    bots = [SandboxedBot(COUNTER), SandboxedBot(STARTER)]
    speeds = sorted(games_a_second(bots, f"benchmark {run}") for run in range(RUNS))
    print(f"Two uploaded bots: {median(speeds):.0f} classic games a CPU second (target: 200)")
    print(f"Slowest and fastest of {RUNS} runs: {speeds[0]:.0f} and {speeds[-1]:.0f}")
    one = [Game(Rules(), 2, "benchmark").view]
    print(f"One decision that loops for ever is stopped after {seconds_to_run_dry(one):.2f} CPU seconds")
