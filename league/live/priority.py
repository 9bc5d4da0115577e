"""Putting the requests that save something ahead of reads, and of the updates that are pushed to open pages.

Threads share one interpreter. After each of its queries, a save waits 5 ms for any thread that is busy, so even one
read beside it makes it several times slower. Reads therefore run one at a time, and stand still while a save runs.
"""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from enum import Enum
from time import monotonic
from typing import Any

from django.db import connection

#: A request that saves for longer than this is doing something large, such as an import, and is not waited for.
_LONGEST_SAVE_SECONDS = 0.3
#: A read stands still for no longer than this in all, or a stream of saves would starve it.
_MOST_SECONDS_STILL = 0.4
_LONGEST_TURN_SECONDS = 0.8
_LONGEST_PLACE_SECONDS = 60


class Queue(Enum):
    """A kind of read. Each has a few places in the line for the next turn, so a crowd of one holds up no other."""

    PAGES = "pages"
    UPDATES = "updates"
    #: Those of live pages that were last woken for nothing, as a player's is by a round at another table.
    UNLIKELY_UPDATES = "unlikely updates"


_PLACES = {Queue.PAGES: 3, Queue.UPDATES: 2, Queue.UNLIKELY_UPDATES: 1}
#: No more reads than this have a turn, or have outlasted one.
MOST_READS = sum(_PLACES.values())


@contextmanager
def _ending_within(seconds: float, end: Callable[[], None]) -> Iterator[Callable[[], None]]:
    """Call `end` once: when the block ends, when the time is up, or when the function that this gives is called."""
    has_ended = False

    def end_once() -> None:
        nonlocal has_ended
        if not has_ended:
            has_ended = True
            end()

    timer = asyncio.get_running_loop().call_later(seconds, end_once)
    try:
        yield end_once
    finally:
        timer.cancel()
        end_once()


class Priority:
    def __init__(self) -> None:
        self._places = {queue: asyncio.Semaphore(count) for queue, count in _PLACES.items()}
        self._turn = asyncio.Semaphore(1)
        self._saves_under_way = 0
        # One event is for the event loop, and the other is for the threads.
        self._nothing_is_saving = asyncio.Event()
        self._threads_may_read = threading.Event()
        self._count_saves(0)

    @asynccontextmanager
    async def turn(self, queue: Queue) -> AsyncIterator[Callable[[], None]]:
        """Wait for a turn to read. It gives a function that ends the turn before the block does.

        A read that outlasts its turn, perhaps waiting for a lock, keeps its place but lets the next one begin.
        """
        places = self._places[queue]
        await places.acquire()
        with _ending_within(_LONGEST_PLACE_SECONDS, places.release) as free_place:
            await self._turn.acquire()
            with _ending_within(_LONGEST_TURN_SECONDS, self._turn.release) as end_turn:

                def end() -> None:
                    end_turn()
                    free_place()

                yield end

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Mark a request that saves something as under way, for the length of the block."""
        self._count_saves(+1)
        with _ending_within(_LONGEST_SAVE_SECONDS, lambda: self._count_saves(-1)):
            yield

    def _count_saves(self, change: int) -> None:
        self._saves_under_way += change
        for event in (self._nothing_is_saving, self._threads_may_read):
            if self._saves_under_way:
                event.clear()
            else:
                event.set()

    async def give_way(self, deadline: float) -> None:
        """Let other tasks run, and wait for any save to end. The deadline is on the event loop's clock."""
        await asyncio.sleep(0)
        if self._saves_under_way:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await self._nothing_is_saving.wait()

    @contextmanager
    def queries_give_way(self) -> Iterator[None]:
        """Make each query of this thread wait for any save to end, for the length of the block."""
        seconds_left = _MOST_SECONDS_STILL

        def wait_for_saves() -> None:
            nonlocal seconds_left
            # In a transaction this thread may hold the very lock that the save is waiting for.
            if seconds_left > 0 and not connection.in_atomic_block:
                began = monotonic()
                self._threads_may_read.wait(seconds_left)
                seconds_left -= monotonic() - began

        def execute_between_saves(execute: Callable[..., Any], *query: Any) -> Any:
            result = execute(*query)
            wait_for_saves()
            return result

        wait_for_saves()
        with connection.execute_wrapper(execute_between_saves):
            yield
