"""Putting the requests that save something ahead of reads, and of the updates that are pushed to open pages.

After each of its queries, a save must get the GIL back, which takes 5 ms if another thread is busy. So even one read
beside it makes it several times slower. Reads therefore take turns, and their queries wait while a save runs.
"""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from enum import Enum
from time import monotonic
from typing import Any

from django.db import connection

#: A request that has a turn carries it under this name in its ASGI scope.
TURN = "live.turn"
#: A request that saves for longer than this is doing something large, such as an import, and is not waited for.
_LONGEST_SAVE_SECONDS = 1
#: A read waits for saves no longer than this in all, or a stream of them would starve it.
_LONGEST_WAIT_SECONDS = 0.4
#: After this, the next read begins beside a slow one, which may be waiting for a lock.
_LONGEST_TURN_SECONDS = 0.8
#: After this, a read that is stuck no longer counts against its queue's limit.
_STUCK_AFTER_SECONDS = 60


class Queue(Enum):
    """Each kind of read has its own queue, so that a crowd of one kind does not hold up the others."""

    PAGES = "pages"
    UPDATES = "updates"
    #: Checks of the live pages that most changes leave as they were, such as a player's.
    UNLIKELY_UPDATES = "unlikely updates"


#: How many reads from the front of each queue may be running, or waiting for the next turn.
_LIMITS = {Queue.PAGES: 3, Queue.UPDATES: 2, Queue.UNLIKELY_UPDATES: 1}
MOST_READS = sum(_LIMITS.values())


class Turn:
    """One read's turn to run."""

    def __init__(self, nothing_is_saving: threading.Event, releases: list[Callable[[], None]]) -> None:
        self._nothing_is_saving = nothing_is_saving
        self._releases = releases
        self.seconds_waited = 0.0

    def end(self) -> None:
        """Let the next read begin, although this one may still be sending its reply."""
        for release in self._releases:
            release()

    def execute_after_saves(self, execute: Callable[..., Any], *query: Any) -> Any:
        """Run a query once no save is under way. It is a wrapper for Django's `execute_wrapper`."""
        # In a transaction this thread may hold the very lock that the save is waiting for.
        if not connection.in_atomic_block and not self._nothing_is_saving.is_set():
            began = monotonic()
            self._nothing_is_saving.wait(max(0, _LONGEST_WAIT_SECONDS - self.seconds_waited))
            self.seconds_waited += monotonic() - began
        return execute(*query)


class Priority:
    def __init__(self) -> None:
        self._limits = {queue: asyncio.Semaphore(limit) for queue, limit in _LIMITS.items()}
        self._running = asyncio.Semaphore(1)
        self._saves_under_way = 0
        # These two are set and cleared together. Tasks can wait only for the first, and threads for the second.
        self._nothing_is_saving = asyncio.Event()
        self._nothing_is_saving_for_threads = threading.Event()
        self._nothing_is_saving.set()
        self._nothing_is_saving_for_threads.set()

    @asynccontextmanager
    async def turn(self, queue: Queue) -> AsyncIterator[Turn]:
        """Wait for a turn to read, which lasts for the block at most."""
        limit = self._limits[queue]
        await limit.acquire()
        with _called_once(limit.release, within_seconds=_STUCK_AFTER_SECONDS) as release_limit:
            await self._running.acquire()
            with _called_once(self._running.release, within_seconds=_LONGEST_TURN_SECONDS) as release_running:
                yield Turn(self._nothing_is_saving_for_threads, [release_running, release_limit])

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Mark a request that saves something as under way, for the length of the block."""
        self._saves_under_way += 1
        self._nothing_is_saving.clear()
        self._nothing_is_saving_for_threads.clear()
        with _called_once(self._end_save, within_seconds=_LONGEST_SAVE_SECONDS):
            yield

    def _end_save(self) -> None:
        self._saves_under_way -= 1
        if self._saves_under_way == 0:
            self._nothing_is_saving.set()
            self._nothing_is_saving_for_threads.set()

    async def give_way(self, deadline: float) -> None:
        """Let other tasks run, and wait for any save to end. The deadline is on the event loop's clock."""
        await asyncio.sleep(0)
        if self._saves_under_way:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await self._nothing_is_saving.wait()


@contextmanager
def _called_once(function: Callable[[], None], within_seconds: float) -> Iterator[Callable[[], None]]:
    """Call a function when the block ends or the time is up, whichever is first. The block may call it sooner."""
    was_called = False

    def call_once() -> None:
        nonlocal was_called
        if not was_called:
            was_called = True
            function()

    timer = asyncio.get_running_loop().call_later(within_seconds, call_once)
    try:
        yield call_once
    finally:
        timer.cancel()
        call_once()
