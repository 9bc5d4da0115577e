"""A channel is one address as one audience sees it. It calls the view once for each change, for all its streams.

Two things keep a busy page from slowing the site. A channel waits for its turn to render, and gives way to any
request that is saving something. After it has sent an update, it rests: it renders nothing for a while. A channel
that watches an urgent topic does neither.
"""

import asyncio
import json
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple, TypeVar

from django.db import Error, connection
from django.utils import translation

from league.live.asgi import Application, Message, Scope, header
from league.live.audiences import Audience, Groups
from league.live.events import GONE, STILL_HERE, Event, JsonRendering, PageRendering, Rendering
from league.live.priority import TURN, Priority, Queue, Turn
from league.live.views import ON_WATCH, REFRESH_HEADER, Announcement, Sharing, Watch, etag_of

_T = TypeVar("_T")

_HEADERS_PASSED_ON = (b"host", b"authorization", b"x-forwarded-proto", b"x-forwarded-for")
# These are in seconds.
_SHORTEST_REST = 0.6
_REST_FOR_EACH_STREAM = 0.0006
_REST_FOR_EACH_SECOND_OF_RENDERING = 4
_LONGEST_REST = 10
_KEEP_ALIVE_SECONDS = 15
_FOLLOWERS_RECHECK_SECONDS = 120
_LONGEST_WAIT_TO_SEND = 0.2
_STREAMS_AT_A_TIME = 20
# All the streams' own queries run in this one thread, so that they share one database connection.
_database_thread = ThreadPoolExecutor(1)


async def read_database(read: Callable[[], _T]) -> _T | None:
    """Call a function that reads the database, outside the event loop. Return None if the database fails."""

    def guarded() -> _T | None:
        try:
            return read()
        except Error as error:
            logging.getLogger(__name__).warning("The streams cannot use the database: %s", error)
            connection.close()
            return None

    return await asyncio.get_running_loop().run_in_executor(_database_thread, guarded)


class _Reply(NamedTuple):
    #: The ASGI message that has the status and the headers.
    start: Message
    body: bytes


class Channel:
    def __init__(
        self,
        django: Application,
        priority: Priority,
        groups: Groups["Channel"],
        audience: Audience,
        scope: Scope,
    ) -> None:
        self._django = django
        self._priority = priority
        self._groups = groups
        self._address = audience.address
        self._language = audience.language
        headers = [(name, value) for name, value in scope["headers"] if name in _HEADERS_PASSED_ON]
        headers += [(b"cookie", audience.cookies.encode()), (REFRESH_HEADER.lower().encode(), b"true")]
        headers.append((b"accept-language", audience.language.encode()))
        self._scope = {**scope, "query_string": audience.query.encode(), "headers": headers}
        self._revision: list[object] = []
        self._is_stale = asyncio.Event()
        self._is_idle = False
        self._announced_at = 0.0
        self.stream_count = 0
        self.watch: Watch | None = None
        self.rendering: Rendering | None = None
        #: A view reads its revision before its rows, so a rendering can hold a change that its ETag does not count.
        #: This is the latest ETag that was found again after its rendering, which rules that out.
        self.settled_etag: str | None = None
        #: The HTTP status with which the view turned this audience away. Setting it ends the channel.
        self.refusal: int | None = None
        self.latest_event = STILL_HERE
        self.event_count = 0
        self._waiting: list[asyncio.Future[None]] = []
        self._loop = asyncio.get_running_loop()
        self._published_at = self._loop.time()

    def next_event(self) -> asyncio.Future[None]:
        """Return a future that is done when `latest_event` is next replaced."""
        self._waiting.append(self._loop.create_future())
        return self._waiting[-1]

    def note_no_streams(self) -> None:
        """Wake `run`, so that it ends now and any followers get a new leader."""
        self._is_stale.set()

    def note_revision(self, fields: list[object], read_at: float) -> None:
        """Take the watched row's present revision, or its first fields, and wake `run` if it has changed."""
        # A reading that began before an announcement may be older than it. The next one will not be.
        if fields != self._revision[: len(fields)] and read_at > self._announced_at:
            self._revision[: len(fields)] = fields
            if not self._is_following:
                self._is_stale.set()

    @property
    def _is_following(self) -> bool:
        return self._groups.is_following(self._address, self)

    @property
    def _recheck_seconds(self) -> int:
        if self._is_following:
            return _FOLLOWERS_RECHECK_SECONDS
        return self.watch.recheck_seconds if self.watch else 0

    async def run(self) -> None:
        """Publish events until no stream is left. It is never cancelled, since the view's thread cannot be."""
        try:
            await self._keep_up_to_date()
        finally:
            self._leave_group()

    async def _keep_up_to_date(self) -> None:
        recheck_at = self._loop.time()
        while self.stream_count and self.refusal is None:
            must_call_view = self._loop.time() >= recheck_at
            if self._is_stale.is_set() and not must_call_view:
                must_call_view = not await self._try_shortcut()
            if must_call_view:
                await (self._refresh_at_once() if self.watch and self.watch.is_urgent else self._refresh())
                recheck_at = self._loop.time() + self._recheck_seconds
            if self._loop.time() >= self._published_at + _KEEP_ALIVE_SECONDS:
                await self._publish(STILL_HERE)
            self._is_idle = True
            with suppress(TimeoutError):
                async with asyncio.timeout_at(min(recheck_at, self._published_at + _KEEP_ALIVE_SECONDS)):
                    await self._is_stale.wait()
            self._is_idle = False

    async def hear(self, announcement: Announcement) -> None:
        """Publish a change at once, if it follows the latest rendering. Otherwise read it from the database.

        An announcement in another language has another ETag, so it never follows.
        """
        if not (self._is_idle and self.watch and self.watch.shortcut and self.rendering):
            return
        if self.rendering.etag == announcement.etag_before:
            self._revision[:1] = [announcement.revision]
            self._announced_at = self._loop.time()
            rendering = JsonRendering(announcement.etag, announcement.data, self.watch.find_changes)
            await self._publish(self._keep(rendering))
        else:
            self._is_stale.set()

    async def _try_shortcut(self) -> bool:
        """Bring the streams up to date without calling the view, and return whether that was possible."""
        if not (self.watch and self.watch.shortcut and self.rendering):
            return False
        self._is_stale.clear()
        update = await read_database(translation.override(self._language)(self.watch.shortcut))
        if update is None:
            return False
        etag = etag_of(update.revision, self._language)
        if etag == self.rendering.etag:
            self.settled_etag = etag
        else:
            await self._publish(self._keep(JsonRendering(etag, update.data, self.watch.find_changes)))
        return True

    async def _refresh_at_once(self) -> None:
        """Call the view and publish any change, without giving way or resting."""
        self._is_stale.clear()
        await self._publish(self._event_for(await self._call_view()))

    async def _refresh(self) -> None:
        """Wait for a turn, call the view, publish any change, and then rest."""
        queue = Queue.UNLIKELY_UPDATES if self.watch and self.watch.seldom_changes else Queue.UPDATES
        async with self._priority.turn(queue) as turn:
            self._is_stale.clear()
            began = self._loop.time()
            reply = await self._call_view(turn)
        rest = _REST_FOR_EACH_SECOND_OF_RENDERING * (self._loop.time() - began - turn.seconds_waited)
        if event := self._event_for(reply):
            await self._publish(event)
            rest = max(rest, _SHORTEST_REST, _REST_FOR_EACH_STREAM * self.stream_count)
        await self._share()
        await asyncio.sleep(began + min(rest, _LONGEST_REST) - self._loop.time())

    async def _share(self) -> None:
        """Join the group or leave it, as the view's latest reply says. A leader then brings the others up to date."""
        if not (self.watch and self.watch.sharing):
            self._leave_group()
            return
        self._groups.join(self._address, self)
        for follower in self._groups.followers_of(self._address, self):
            await follower._follow(self.watch.sharing, self.rendering)

    async def _follow(self, latest: Sharing, leaders: Rendering | None) -> None:
        """Take the leader's parts. If this member's stamp has changed, call the view instead, which checks access."""
        own = self.watch and self.watch.sharing
        if not own or latest.stamps.get(own.member) != own.stamps.get(own.member):
            self._is_stale.set()
            return
        assert isinstance(self.rendering, PageRendering) and isinstance(leaders, PageRendering)
        if self.rendering.parts != leaders.parts:
            self.rendering = self.rendering.with_parts_of(leaders)
            await self._publish(leaders.all_parts)

    def _leave_group(self) -> None:
        if new_leader := self._groups.leave(self._address, self):
            new_leader._is_stale.set()

    async def _call_view(self, turn: Turn | None = None) -> _Reply:
        """Request the address from Django as this audience, so that the view checks their access as usual."""
        messages: list[Message] = []
        watches: list[Watch] = []

        async def receive() -> Message:
            return {"type": "http.request"}

        async def send(message: Message) -> None:
            messages.append(message)

        known = [(b"if-none-match", self.rendering.etag.encode())] if self.rendering else []
        scope = {
            **self._scope,
            "headers": self._scope["headers"] + known,
            ON_WATCH: watches.append,
            TURN: turn,
        }
        await self._django(scope, receive, send)
        self.watch = watches[0] if watches else None
        start, *pieces = messages
        return _Reply(start, b"".join(piece["body"] for piece in pieces))

    def _event_for(self, reply: _Reply) -> Event | None:
        """Keep the view's reply, and return the event that tells the streams of it. None means no change."""
        status = reply.start["status"]
        if status == HTTPStatus.NOT_MODIFIED and self.watch and self.rendering:
            self.settled_etag = self.rendering.etag
            return None
        if status == HTTPStatus.OK and self.watch:
            etag = header(reply.start, b"etag")
            if "json" in header(reply.start, b"content-type"):
                return self._keep(JsonRendering(etag, json.loads(reply.body), self.watch.find_changes))
            return self._keep(PageRendering.of(etag, reply.body.decode()))
        # An address that works but is not live gets a 204, which tells a client that there is no stream.
        self.refusal = status if status >= HTTPStatus.BAD_REQUEST else HTTPStatus.NO_CONTENT
        return GONE

    def _keep(self, rendering: Rendering) -> Event | None:
        """Make a rendering the latest, and return the event that brings the streams up to it."""
        earlier = self.rendering
        self.rendering = rendering
        if earlier is None:
            return rendering.whole
        changes = rendering.changes_since(earlier)
        if changes is None and earlier.etag != self.settled_etag:
            # A stream that joined with the earlier ETag may lack the change, so it has to be woken.
            return STILL_HERE
        return changes

    async def _publish(self, event: Event | None) -> None:
        """Wake the streams a few at a time, so that a request that is saving need not wait for them all."""
        if event is None:
            return
        self.latest_event = event
        self.event_count += 1
        self._published_at = self._loop.time()
        waiting, self._waiting = self._waiting, []
        for count, future in enumerate(waiting, 1):
            # A stream that has closed has cancelled its future.
            if not future.done():
                future.set_result(None)
            if count % _STREAMS_AT_A_TIME == 0:
                await self._priority.give_way(self._published_at + _LONGEST_WAIT_TO_SEND)
