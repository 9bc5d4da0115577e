"""Putting the requests that save something ahead of reads, and of the updates that are pushed to open pages."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

#: Nothing gives way for longer than this at a time, or a stream of saves would starve it.
GIVE_WAY_SECONDS = 0.1
_LONGEST_TURN_SECONDS = 0.5
_MOST_RENDERINGS_UNDER_WAY = 2


class Turns:
    """Lets a few requests run at a time. One that outlasts its turn, perhaps waiting for a lock, holds up no other."""

    def __init__(self, at_once: int, longest_seconds: float) -> None:
        self._free = asyncio.Semaphore(at_once)
        self._longest_seconds = longest_seconds

    @asynccontextmanager
    async def take(self) -> AsyncIterator[Callable[[], None]]:
        """Wait for a turn, which lasts for the block. It gives a function that ends the turn sooner."""
        await self._free.acquire()
        has_ended = False

        def end() -> None:
            nonlocal has_ended
            if not has_ended:
                has_ended = True
                self._free.release()

        timer = asyncio.get_running_loop().call_later(self._longest_seconds, end)
        try:
            yield end
        finally:
            timer.cancel()
            end()


class Priority:
    def __init__(self) -> None:
        #: A channel holds one of these while it calls its view, which leaves most threads free for requests.
        self.render_slots = asyncio.Semaphore(_MOST_RENDERINGS_UNDER_WAY)
        # A save shares the interpreter equally with the threads that are running, so each one more slows it.
        self.page_turns = Turns(1, _LONGEST_TURN_SECONDS)
        self.channel_turns = Turns(1, _LONGEST_TURN_SECONDS)
        self._saves_under_way = 0
        self._nothing_is_saving = asyncio.Event()
        self._nothing_is_saving.set()

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Mark a request that saves something as under way, for the length of the block."""
        self._saves_under_way += 1
        self._nothing_is_saving.clear()
        try:
            yield
        finally:
            self._saves_under_way -= 1
            if self._saves_under_way == 0:
                self._nothing_is_saving.set()

    async def give_way(self, deadline: float | None = None) -> None:
        """Let other tasks run, and wait for any save to end. The deadline is on the event loop's clock."""
        await asyncio.sleep(0)
        if self._saves_under_way:
            deadline = deadline or asyncio.get_running_loop().time() + GIVE_WAY_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await self._nothing_is_saving.wait()
