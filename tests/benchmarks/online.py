"""Online tables under load, on loopback. Run: python -m tests.benchmarks.online [--production]"""

import asyncio
import json
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

from tests.benchmarks.load import (
    allow_many_connections,
    cpu_seconds,
    in_production,
    on_serve,
    percentile_95,
    three_runs,
)
from tests.benchmarks.phones import Phone
from tests.support.servers import ROOT

TABLES, FEWER_TABLES, GUEST_TABLES, SECONDS = 300, 100, 6, 20
BUILD = f"""
import json, sys
sys.path.insert(0, {str(ROOT)!r})
from tests.support.online_night import online_night
print(json.dumps(online_night({TABLES}, {GUEST_TABLES})))
"""
START_LADDER = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from tests.support.online_night import start_ladder
start_ladder()
"""
GAMES_PLAYED = "print(Ladder.objects.get().games)"
STATE = "/api/v1/play/?recent=true"


class Table:
    """Its people, who each hold a stream with the table's watch key, as the page does."""

    def __init__(self, room, keys, watch_key):
        self.movers = {
            seat: Phone(room, Authorization=f"Bearer {key}") for seat, key in enumerate(keys, 1) if key
        }
        self.listeners = {seat: Phone(room, Authorization=f"Bearer {watch_key}") for seat in self.movers}
        self.state = None
        self.has_news = asyncio.Event()
        self.moves = []
        self.reset()

    def reset(self):
        self.lags, self.replies, self.bot_waits = [], [], []
        self.moves.clear()
        self.shown = dict.fromkeys(self.movers, 0)
        self.bot_asked_at = None

    async def listen(self, seat):
        state = None
        async for event in self.listeners[seat].events(f"{STATE}&changes=true"):
            if event.startswith(b"data: "):
                data = json.loads(event.removeprefix(b"data: "))
                state = data.get("json") or state | data["changes"]
                self._hear(seat, state)

    def _hear(self, seat, state):
        now = time.monotonic()
        for step, mover, due in self.moves[self.shown[seat] :]:
            if step < state["step"]:
                self.shown[seat] += 1
                if mover != seat:
                    self.lags.append(1000 * (now - due))
        if self.state and state["step"] <= self.state["step"]:
            return
        if self.state and self._is_a_bots_turn():
            self.bot_waits.append(1000 * (now - self.bot_asked_at))
        # A bot's wait counts from the tap that made it the bot's turn, or from its own last move.
        is_after_a_tap = self.moves and self.moves[-1][0] == self.state["step"]
        self.bot_asked_at = self.moves[-1][2] if is_after_a_tap else now
        self.state = state
        self.has_news.set()

    def _is_a_bots_turn(self):
        return self.state["turn"] and self.state["turn"]["seat"] not in self.movers

    async def play(self, due, until):
        """Times count from when a move was due, so falling behind cannot flatter them."""
        while due < until:
            await asyncio.sleep(due - time.monotonic())
            while self._is_a_bots_turn() or (self.moves and self.moves[-1][0] == self.state["step"]):
                was_a_bots_turn = self._is_a_bots_turn()
                self.has_news.clear()
                await self.has_news.wait()
                if was_a_bots_turn:
                    due = time.monotonic()
            if self.state["over"]:
                return
            step, turn = self.state["step"], self.state["turn"]
            self.moves.append((step, turn["seat"], due))
            await self.movers[turn["seat"]].ask(STATE, {"step": step, "move": turn["moves"][-1]})
            self.replies.append(1000 * (time.monotonic() - due))
            due += 1


async def play_for_a_while(room, tables):
    for table in tables:
        table.reset()
        table.bot_asked_at = time.monotonic()
    began = time.monotonic()
    before = {name: cpu_seconds(processes()) for name, processes in room.processes.items()}
    await asyncio.gather(
        *(table.play(began + Random(n).random(), began + SECONDS) for n, table in enumerate(tables))
    )
    seconds = time.monotonic() - began
    cores = {
        name: (cpu_seconds(processes()) - before[name]) / seconds
        for name, processes in room.processes.items()
    }
    await asyncio.sleep(2)
    moves_a_second = sum(len(table.moves) for table in tables) / seconds
    figures = {
        "moves a second": moves_a_second,
        "web CPU for a move, ms": 1000 * cores["web"] / moves_a_second,
        "others see a move, p95 ms": percentile_95([lag for table in tables for lag in table.lags]),
        "the mover is answered, p95 ms": percentile_95([each for table in tables for each in table.replies]),
    }
    if waits := [wait for table in tables for wait in table.bot_waits]:
        figures["an uploaded bot answers, p95 ms"] = percentile_95(waits)
    return figures | {f"cores used by {name}": share for name, share in cores.items()}


async def sit_down(tables):
    streams = []
    for table in tables:
        streams += [asyncio.create_task(table.listen(seat)) for seat in table.movers]
        await table.has_news.wait()
        for mover in table.movers.values():
            await mover.ask(STATE)
    return streams


async def measure(room, built):
    tables = [Table(room, *keys) for keys in built]
    fewer, others, with_guests = tables[:FEWER_TABLES], tables[FEWER_TABLES:TABLES], tables[TABLES:]
    streams = await sit_down(fewer)
    await three_runs(f"{FEWER_TABLES} tables of four people:", lambda _: play_for_a_while(room, fewer))

    await asyncio.to_thread(room.shell, START_LADDER)
    streams += await sit_down(with_guests)
    await asyncio.sleep(10)
    await three_runs(
        f"The same, while a ladder runs and {GUEST_TABLES} more tables have an uploaded bot:",
        lambda _: play_for_a_while(room, fewer + with_guests),
    )
    streams += await sit_down(others)
    await three_runs(f"{TABLES} tables, likewise:", lambda _: play_for_a_while(room, tables))
    print("Games that the ladder played:", await asyncio.to_thread(room.shell, GAMES_PLAYED))
    print("Streams that failed:", len([stream for stream in streams if stream.done()]))


def main():
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        built, room = (in_production if "--production" in sys.argv else on_serve)(Path(folder), stack, BUILD)
        asyncio.run(measure(room, json.loads(built)))


if __name__ == "__main__":
    main()
