"""Sharing one process between people who are waiting for a reply, and the updates that it pushes by itself."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

_RENDERINGS_AT_ONCE = 2
_LONGEST_TURN_SECONDS = 0.04


class Turns:
    def __init__(self) -> None:
        #: Streams get only a few of the threads.
        self.to_render = asyncio.Semaphore(_RENDERINGS_AT_ONCE)
        #: For the streams' own queries, so that they hold one connection between them.
        self.database_thread = ThreadPoolExecutor(1)
        self._to_move = asyncio.Lock()
        self._changes_under_way = 0
        self._is_quiet = asyncio.Event()
        self._is_quiet.set()

    @contextmanager
    def saving(self) -> Iterator[None]:
        self._changes_under_way += 1
        self._is_quiet.clear()
        try:
            yield
        finally:
            self._changes_under_way -= 1
            if self._changes_under_way == 0:
                self._is_quiet.set()

    async def one_at_a_time(self, move: Callable[[], Awaitable[None]]) -> None:
        """For moves in online games. Threads that compete for the interpreter use more CPU than they do in a row.

        A slow move, such as one that waits for a lock, soon loses its turn and finishes beside the others.
        """
        async with self._to_move:
            under_way = asyncio.ensure_future(move())
            await asyncio.wait([under_way], timeout=_LONGEST_TURN_SECONDS)
        await under_way

    async def give_way(self, until: float) -> None:
        """Let the event loop turn, and wait for any change that is being saved. `until` is on the loop's clock."""
        await asyncio.sleep(0)
        if self._changes_under_way:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(until):
                    await self._is_quiet.wait()
