"""Server-sent event streams. None holds a thread or a database connection, so a room full of them is cheap.

A stream is asked for at a live page's own address, with `Accept: text/event-stream`.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from league.hosting.web.asgi_types import EVENT_STREAM, Application, Receive, Scope, Send, header
from league.hosting.web.channels import Audience, Channel
from league.hosting.web.events import GONE, GZIP_HEADER, STILL_HERE, Event
from league.hosting.web.limits import most_streams
from league.hosting.web.turns import Turns
from league.hosting.web.watching import read_stamps

_LOOK_EVERY_SECONDS = 0.15
_LOOK_AT_GAMES_EVERY_SECONDS = 0.05
_AFTER_A_FAULT_SECONDS = 2


class Hub:
    """One process's streams, by channel."""

    def __init__(self, django: Application, turns: Turns) -> None:
        self._django = django
        self._channels: dict[Audience, Channel] = {}
        # The event loop keeps only weak references to its tasks.
        self._running: set[asyncio.Task[None]] = set()
        self._turns = turns
        self._stream_count = 0
        self._watcher: asyncio.Task[None] | None = None

    async def stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._stream_count >= most_streams():
            await _refuse(send, 204)
            return
        with self._joined(scope) as channel:
            sending = asyncio.create_task(_send_events(channel, scope, send))
            leaving = asyncio.create_task(_wait_for_disconnect(receive))
            try:
                [first, *_], _ = await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
                first.result()
            finally:
                sending.cancel()
                leaving.cancel()

    @contextmanager
    def _joined(self, scope: Scope) -> Iterator[Channel]:
        audience = Audience.of(scope)
        channel = self._channels.get(audience)
        if channel is None or channel.refusal is not None:
            channel = self._channels[audience] = Channel(self._django, self._turns, audience, scope)
            task = asyncio.create_task(channel.run())
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        channel.stream_count += 1
        self._stream_count += 1
        try:
            yield channel
        finally:
            channel.stream_count -= 1
            self._stream_count -= 1
            if channel.stream_count == 0 and self._channels.get(audience) is channel:
                del self._channels[audience]

    async def _watch(self) -> None:
        loop = asyncio.get_running_loop()
        looked_at_all = 0.0
        while self._channels:
            watched = [(channel, channel.watch) for channel in self._channels.values() if channel.watch]
            urgent = [(channel, watch) for channel, watch in watched if watch.is_urgent]
            if urgent and loop.time() < looked_at_all + _LOOK_EVERY_SECONDS:
                watched = urgent
            else:
                looked_at_all = loop.time()
            stamps = await loop.run_in_executor(
                self._turns.database_thread, read_stamps, [watch for _, watch in watched]
            )
            if stamps is None:
                await asyncio.sleep(_AFTER_A_FAULT_SECONDS)
                continue
            for channel, watch in watched:
                channel.note(stamps.get((watch.model, watch.pk), "deleted"))
            await asyncio.sleep(_LOOK_AT_GAMES_EVERY_SECONDS if urgent else _LOOK_EVERY_SECONDS)


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refuse(send: Send, status: int) -> None:
    await send(
        {"type": "http.response.start", "status": status, "headers": [(b"cache-control", b"no-store")]}
    )
    await send({"type": "http.response.body"})


async def _send_events(channel: Channel, scope: Scope, send: Send) -> None:
    if channel.event_count == 0:
        await channel.next_event()
    if channel.refusal is not None:
        await _refuse(send, channel.refusal)
        return
    # X-Accel-Buffering asks nginx, which some hosts put in front, not to hold events back.
    headers = [
        (b"content-type", EVENT_STREAM.encode()),
        (b"x-accel-buffering", b"no"),
        (b"cache-control", b"no-store"),
    ]
    is_gzipped = "gzip" in header(scope, b"accept-encoding")
    if is_gzipped:
        headers.append((b"content-encoding", b"gzip"))

    async def write(data: bytes) -> None:
        await send({"type": "http.response.body", "body": data, "more_body": True})

    await send({"type": "http.response.start", "status": 200, "headers": headers})
    if is_gzipped:
        await write(GZIP_HEADER)
    assert channel.rendering
    is_up_to_date = header(scope, b"last-event-id") == channel.rendering.etag
    event = STILL_HERE if is_up_to_date else channel.rendering.whole
    while True:
        seen = channel.event_count
        await write(event.deflated if is_gzipped else event.plain)
        if event is GONE:
            break
        if channel.event_count == seen:
            await channel.next_event()
        event = _next_for(channel, seen)
    await send({"type": "http.response.body"})


def _next_for(channel: Channel, seen: int) -> Event:
    """A slow phone is given the page as it now is, so that nothing piles up for it."""
    assert channel.rendering
    has_missed_some = channel.event_count > seen + 1
    return channel.rendering.whole if has_missed_some and channel.refusal is None else channel.event
