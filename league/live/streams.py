"""Server-sent event streams. None holds a thread or a database connection, so a room full of them is cheap.

A stream is asked for at a live page's own address, with `Accept: text/event-stream`.
"""

import asyncio
import multiprocessing
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus

from league.live.asgi import EVENT_STREAM, Application, Receive, Scope, Send, header
from league.live.audiences import Audience, Groups
from league.live.channels import Channel, read_database
from league.live.events import GONE, GZIP_HEADER, STILL_HERE, Event
from league.live.priority import Priority
from league.live.topics import TOPICS, Row, read_revisions
from league.live.views import Announcement

_POLL_SECONDS = 0.15
_URGENT_POLL_SECONDS = 0.04
_URGENT_POLLS_IN_BETWEEN = 4
_AFTER_A_FAULT_SECONDS = 2
# This is the revision of a row that no longer exists.
_DELETED = [object()]


class Hub:
    """All the streams of one web process. It gives each a channel, and tells the channels of new revisions."""

    def __init__(self, django: Application, priority: Priority, most_streams: int) -> None:
        self._django = django
        self._priority = priority
        self._most_streams = most_streams
        self._channels: dict[Audience, Channel] = {}
        self._groups: Groups[Channel] = Groups()
        # uvicorn starts each of several web processes with multiprocessing, and runs a single one in place.
        self._has_other_processes = multiprocessing.parent_process() is not None
        #: The channels that watch each row of an urgent topic, as the latest reading of all revisions found them.
        self._urgent: dict[Row, list[Channel]] = {}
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

    async def announce(self, announcement: Announcement) -> None:
        for channel in self._urgent.get(announcement.row, ()):
            await channel.hear(announcement)

    @contextmanager
    def _joined(self, scope: Scope) -> Iterator[Channel]:
        """Count a stream into its audience's channel for the length of the block. The first one starts the channel."""
        audience = Audience.of(scope)
        channel = self._channels.get(audience)
        if channel is None or channel.refusal is not None:
            channel = Channel(self._django, self._priority, self._groups, audience, scope)
            self._channels[audience] = channel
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
                channel.note_no_streams()

    async def _poll_revisions(self) -> None:
        """Read the watched rows' revisions for as long as there is a channel.

        Urgent ones are read more often if other web processes may change them, since those cannot announce to this one.
        """
        while self._channels:
            watching = defaultdict(list)
            for channel in self._channels.values():
                if channel.watch:
                    watching[channel.watch.row].append(channel)
            self._urgent = {
                row: channels for row, channels in watching.items() if TOPICS[row.model].is_urgent
            }
            await _poll(watching, first_only=False)
            polls_in_between = _URGENT_POLLS_IN_BETWEEN if self._urgent and self._has_other_processes else 0
            for _ in range(polls_in_between):
                await asyncio.sleep(_URGENT_POLL_SECONDS)
                await _poll(self._urgent, first_only=True)
            await asyncio.sleep(_URGENT_POLL_SECONDS if polls_in_between else _POLL_SECONDS)


async def _poll(watching: Mapping[Row, list[Channel]], *, first_only: bool) -> None:
    began = asyncio.get_running_loop().time()
    revisions = await read_database(partial(read_revisions, list(watching), first_only=first_only))
    if revisions is None:
        await asyncio.sleep(_AFTER_A_FAULT_SECONDS)
        return
    for row, channels in watching.items():
        for channel in channels:
            channel.note_revision(revisions.get(row, _DELETED), read_at=began)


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
    clients_etag = header(scope, b"last-event-id")
    is_trusted = clients_etag == channel.rendering.etag
    event = STILL_HERE if is_trusted else channel.rendering.whole
    while True:
        seen = channel.event_count
        await write(event.deflated if is_gzipped else event.plain)
        if event is GONE:
            break
        if channel.event_count == seen:
            await channel.next_event()
        may_be_behind = False
        if is_trusted and channel.rendering.etag != clients_etag:
            # Its page may have been older than the channel's rendering with the same ETag.
            may_be_behind = channel.settled_etag != clients_etag
            is_trusted = False
        has_missed_some = channel.event_count > seen + 1
        event = _next_for(channel, needs_whole=has_missed_some or may_be_behind)
    await send({"type": "http.response.body"})


def _next_for(channel: Channel, needs_whole: bool) -> Event:
    """Return the next event for a stream. One that has missed some gets the whole page, so that nothing piles up."""
    assert channel.rendering
    return channel.rendering.whole if needs_whole and channel.refusal is None else channel.latest_event
