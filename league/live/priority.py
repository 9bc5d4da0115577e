"""Putting the requests that save something ahead of reads, and of the updates that are pushed to open pages."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

#: Nothing gives way for longer than this at a time, or a stream of saves would starve it.
GIVE_WAY_SECONDS = 0.1
_RENDERINGS_AT_ONCE = 2


class Priority:
    def __init__(self) -> None:
        #: A channel holds one of these while it calls its view, which leaves most threads free for requests.
        self.render_slots = asyncio.Semaphore(_RENDERINGS_AT_ONCE)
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
