"""Server-sent event streams. None holds a thread or a database connection, so a room full of them is cheap.

A stream is asked for at a live page's own address, with `Accept: text/event-stream`.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus

from league.live.asgi import EVENT_STREAM, Application, Receive, Scope, Send, header
from league.live.channels import Audience, Channel, read_database
from league.live.events import GONE, GZIP_HEADER, STILL_HERE, Event
from league.live.priority import Priority
from league.live.topics import read_revisions

_POLL_SECONDS = 0.15
_URGENT_POLL_SECONDS = 0.05
_AFTER_A_FAULT_SECONDS = 2
# This is the revision of a row that no longer exists.
_DELETED = object()


class Hub:
    """All the streams of one web process. It gives each a channel, and tells the channels of new revisions."""

    def __init__(self, django: Application, priority: Priority, most_streams: int) -> None:
        self._django = django
        self._priority = priority
        self._most_streams = most_streams
        self._channels: dict[Audience, Channel] = {}
        # The event loop keeps only weak references to its tasks.
        self._running: set[asyncio.Task[None]] = set()
        self._stream_count = 0
        self._poller: asyncio.Task[None] | None = None

    async def stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request for a stream, until the client leaves or loses its access."""
        if self._stream_count >= self._most_streams:
            await _refuse(send, HTTPStatus.NO_CONTENT)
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
        """Count a stream into its audience's channel for the length of the block. The first one starts the channel."""
        audience = Audience.of(scope)
        channel = self._channels.get(audience)
        if channel is None or channel.refusal is not None:
            channel = self._channels[audience] = Channel(self._django, self._priority, audience, scope)
            task = asyncio.create_task(channel.run())
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll_revisions())
        channel.stream_count += 1
        self._stream_count += 1
        try:
            yield channel
        finally:
            channel.stream_count -= 1
            self._stream_count -= 1
            if channel.stream_count == 0 and self._channels.get(audience) is channel:
                del self._channels[audience]

    async def _poll_revisions(self) -> None:
        """Read the watched rows' revisions for as long as there is a channel. Urgent ones are read more often."""
        loop = asyncio.get_running_loop()
        read_all_at = 0.0
        while self._channels:
            watches = {channel: channel.watch for channel in self._channels.values() if channel.watch}
            urgent = {channel: watch for channel, watch in watches.items() if watch.is_urgent}
            if urgent and loop.time() < read_all_at + _POLL_SECONDS:
                watches = urgent
            else:
                read_all_at = loop.time()
            revisions = await read_database(
                partial(read_revisions, [watch.row for watch in watches.values()])
            )
            if revisions is None:
                await asyncio.sleep(_AFTER_A_FAULT_SECONDS)
                continue
            for channel, watch in watches.items():
                channel.note_revision(revisions.get(watch.row, _DELETED))
            await asyncio.sleep(_URGENT_POLL_SECONDS if urgent else _POLL_SECONDS)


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
    """Return the next event for a stream. One that has missed some gets the whole page, so that nothing piles up."""
    assert channel.rendering
    has_missed_some = channel.event_count > seen + 1
    return channel.rendering.whole if has_missed_some and channel.refusal is None else channel.latest_event
