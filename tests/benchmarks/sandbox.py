"""How fast uploaded bots play, sandbox included, and what their fuel is worth.

Run: python -m tests.benchmarks.sandbox [OLD]
OLD is the `manage.py` of another release's checkout, whose `series` is then timed beside this one's.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from games import Game, Rules
from games.bots.base import Fault
from games.bots.house import HouseBot
from games.bots.sandbox.bot import SandboxedBot
from games.series.judging import play_series
from games.series.plan import Plan
from tests.support.bot_sources import COUNTER, JS_COUNTER, JS_STARTER, STARTER
from tests.support.course import steps
from tests.support.servers import ROOT

RUNS = 9
LOOPS = {"python": "def choose(view):\n    while True: pass", "javascript": "function choose() { for (;;); }"}


def games_a_second(bots, seed):
    start = process_time()
    for tally, _ in play_series(Plan(Rules(), 2, seed, cap=1000, early_stop=False), bots):
        assert not any(tally.faults)
    return tally.games / (process_time() - start)


def seconds_to_run_dry(language):
    instance = SandboxedBot(LOOPS[language], language).instance("benchmark")
    start = process_time()
    assert isinstance(instance.choose([Game(Rules(), 2, "benchmark").view])[0], Fault)
    return process_time() - start


def compare_tables():
    thorough = steps()[-1]
    tables = {
        "Two house bots": [HouseBot("greedy")] * 2,
        "Two Python bots": [SandboxedBot(COUNTER), SandboxedBot(STARTER)],
        "The same in JavaScript": [SandboxedBot(each, "javascript") for each in (JS_COUNTER, JS_STARTER)],
        "Two Python bots that read the whole view": [SandboxedBot(thorough.python)] * 2,
        "Those in JavaScript": [SandboxedBot(thorough.javascript, "javascript")] * 2,
    }
    runs = [[games_a_second(bots, f"benchmark {run}") for bots in tables.values()] for run in range(RUNS)]
    speeds = [median(each) for each in zip(*runs, strict=True)]
    for name, speed in zip(tables, speeds, strict=True):
        print(
            f"{name}: {speed:.0f} classic games a CPU second, or {speed / speeds[0]:.2f} of the house bots'"
        )


def compare_commands(old):
    def seconds(manage):
        command = [sys.executable, manage, "series", "a.py", "b.py", "--no-early-stop", "--seed", "benchmark"]
        env = os.environ | {"PYTHONPATH": str(manage.parent)}
        start = perf_counter()
        subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True)
        return perf_counter() - start

    with TemporaryDirectory() as folder:
        Path(folder, "a.py").write_text(COUNTER)
        Path(folder, "b.py").write_text(STARTER)
        # The first run of each is left out, since it may build its sandbox.
        _, *runs = [[seconds(old), seconds(ROOT / "manage.py")] for _ in range(4)]
    theirs, ours = (median(each) for each in zip(*runs, strict=True))
    print(
        f"`series` with two Python files and 4,000 games: {ours:.1f} s, and {theirs:.1f} s for the other release"
    )


if __name__ == "__main__":
    compare_tables()
    for language in LOOPS:
        print(
            f"A decision in {language} that loops for ever is stopped after {seconds_to_run_dry(language):.2f} s"
        )
    if sys.argv[1:]:
        compare_commands(Path(sys.argv[1]).resolve())
