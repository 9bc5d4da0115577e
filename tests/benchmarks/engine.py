"""The engine's speed beside OpenSpiel's, and its memory. Needs the `benchmark` extra.

Run: python -m tests.benchmarks.engine
"""

import random
import tracemalloc
from statistics import median
from time import process_time

import pyspiel

from games import PRESETS, house_bot, simulate

BOTS = [house_bot("greedy")] * 2


def our_turns_a_second():
    start = process_time()
    summary = simulate(PRESETS["classic"], BOTS, 3000, "benchmark")
    return summary.games * summary.turns_per_game / (process_time() - start)


def open_spiel_decisions_a_second():
    """Random play. Only decisions are counted, and the clock runs through the chance nodes too."""
    game, draw, decisions = pyspiel.load_game("crazy_eights"), random.Random(1).choice, 0
    start = process_time()
    while decisions < 200_000:
        state = game.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                decisions += 1
            state.apply_action(draw(state.legal_actions()))
    return decisions / (process_time() - start)


def peak_bytes(games):
    tracemalloc.start()
    simulate(PRESETS["classic"], BOTS, games, "benchmark")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


if __name__ == "__main__":
    runs = [(our_turns_a_second(), open_spiel_decisions_a_second()) for _ in range(5)]
    ours, theirs = map(median, zip(*runs, strict=True))
    print(f"Garbage League: {ours:9,.0f} turns a CPU second")
    print(f"OpenSpiel:      {theirs:9,.0f} decisions a CPU second")
    print(f"Ratio:          {ours / theirs:9.2f}")
    for games in (200, 2000, 10_000):
        print(f"Peak memory over {games:,} games: {peak_bytes(games) / 1000:,.0f} kB")
