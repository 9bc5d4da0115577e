"""A channel is one address as one audience sees it. It calls the view once for each change, for all its streams.

Two things keep a busy page from slowing the site. Before it renders, a channel gives way: it waits a moment for any
request that is saving something. After it has sent an update, it rests: it renders nothing for a while. A channel
that watches an urgent topic does neither.
"""

import asyncio
import json
import logging
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.db import Error, connection
from django.http.cookie import parse_cookie

from league.live.asgi import Application, Message, Scope, header
from league.live.events import GONE, STILL_HERE, Event, Rendering
from league.live.priority import Priority
from league.live.views import ON_WATCH, REFRESH_HEADER, Watch, etag_of

_T = TypeVar("_T")

# Other sites and apps add parameters like these to a link. They would give each visitor a channel of their own.
_TRACKING_PARAMETER = re.compile(r"utm_.*|.*clid|igsh.*|mc_.*|_.*|si")
_HEADERS_PASSED_ON = (b"host", b"authorization", b"x-forwarded-proto", b"x-forwarded-for")
# These are in seconds.
_SHORTEST_REST = 0.6
_REST_FOR_EACH_STREAM = 0.0006
_REST_FOR_EACH_SECOND_OF_RENDERING = 4
_LONGEST_REST = 10
_KEEP_ALIVE_SECONDS = 15
_GIVE_WAY_SECONDS = 0.1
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


class Audience(NamedTuple):
    """Everything in a request that can change what a live page shows, or whether it may be seen."""

    host: str
    scheme: str
    path: str
    query: str
    cookies: str
    authorization: str

    @classmethod
    def of(cls, scope: Scope) -> "Audience":
        cookies = parse_cookie(header(scope, b"cookie"))
        names = [settings.KEYS_COOKIE_NAME]
        if settings.SESSION_COOKIE_NAME in cookies:
            names += [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME]
        parameters = parse_qsl(scope["query_string"].decode("latin-1"))
        return cls(
            host=header(scope, b"host"),
            scheme=header(scope, b"x-forwarded-proto"),
            path=scope["path"],
            query=urlencode([each for each in parameters if not _TRACKING_PARAMETER.fullmatch(each[0])]),
            cookies=urlencode({name: cookies[name] for name in names if name in cookies}).replace("&", "; "),
            authorization=header(scope, b"authorization"),
        )


class _Reply(NamedTuple):
    #: The ASGI message that has the status and the headers.
    start: Message
    body: bytes


class Channel:
    def __init__(self, django: Application, priority: Priority, audience: Audience, scope: Scope) -> None:
        self._django = django
        self._priority = priority
        headers = [(name, value) for name, value in scope["headers"] if name in _HEADERS_PASSED_ON]
        headers += [(b"cookie", audience.cookies.encode()), (REFRESH_HEADER.lower().encode(), b"true")]
        self._scope = {**scope, "query_string": audience.query.encode(), "headers": headers}
        self._revision: object = None
        self._is_stale = asyncio.Event()
        self.stream_count = 0
        self.watch: Watch | None = None
        self.rendering: Rendering | None = None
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

    def note_revision(self, revision: object) -> None:
        """Take the watched row's present revision, and wake `run` if it has changed."""
        if revision != self._revision:
            self._revision = revision
            self._is_stale.set()

    async def run(self) -> None:
        """Publish events until no stream is left. It is never cancelled, since the view's thread cannot be."""
        recheck_at = self._loop.time()
        while self.stream_count and self.refusal is None:
            must_call_view = self._loop.time() >= recheck_at
            if self._is_stale.is_set() and not must_call_view:
                must_call_view = not await self._try_shortcut()
            if must_call_view:
                await (self._refresh_at_once() if self.watch and self.watch.is_urgent else self._refresh())
                recheck_at = self._loop.time() + (self.watch.recheck_seconds if self.watch else 0)
            if self._loop.time() >= self._published_at + _KEEP_ALIVE_SECONDS:
                await self._publish(STILL_HERE)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(min(recheck_at, self._published_at + _KEEP_ALIVE_SECONDS)):
                    await self._is_stale.wait()

    async def _try_shortcut(self) -> bool:
        """Bring the streams up to date without calling the view, and return whether that was possible."""
        if not (self.watch and self.watch.shortcut and self.rendering):
            return False
        self._is_stale.clear()
        update = await read_database(self.watch.shortcut)
        if update is None:
            return False
        etag = etag_of(update.revision)
        if etag != self.rendering.etag:
            self.rendering = Rendering(etag, json.dumps(update.data, separators=(",", ":")), is_json=True)
            await self._publish(self.rendering.whole)
        return True

    async def _refresh_at_once(self) -> None:
        """Call the view and publish any change, without giving way or resting."""
        self._is_stale.clear()
        if event := self._event_for(await self._call_view()):
            await self._publish(event)

    async def _refresh(self) -> None:
        """Give way to any save, call the view, publish any change, and then rest."""
        await self._priority.give_way(self._loop.time() + _GIVE_WAY_SECONDS)
        async with self._priority.render_slots:
            self._is_stale.clear()
            began = self._loop.time()
            reply = await self._call_view()
        rest = _REST_FOR_EACH_SECOND_OF_RENDERING * (self._loop.time() - began)
        if event := self._event_for(reply):
            await self._publish(event)
            rest = max(rest, _SHORTEST_REST, _REST_FOR_EACH_STREAM * self.stream_count)
        await asyncio.sleep(began + min(rest, _LONGEST_REST) - self._loop.time())

    async def _call_view(self) -> _Reply:
        """Request the address from Django as this audience, so that the view checks their access as usual."""
        messages: list[Message] = []
        watches: list[Watch] = []

        async def receive() -> Message:
            return {"type": "http.request"}

        async def send(message: Message) -> None:
            messages.append(message)

        known = [(b"if-none-match", self.rendering.etag.encode())] if self.rendering else []
        scope = {**self._scope, "headers": self._scope["headers"] + known, ON_WATCH: watches.append}
        await self._django(scope, receive, send)
        self.watch = watches[0] if watches else None
        start, *pieces = messages
        return _Reply(start, b"".join(piece["body"] for piece in pieces))

    def _event_for(self, reply: _Reply) -> Event | None:
        """Keep the view's reply, and return the event that tells the streams of it. None means no change."""
        status = reply.start["status"]
        if status == HTTPStatus.NOT_MODIFIED and self.watch:
            return None
        if status == HTTPStatus.OK and self.watch:
            is_json = "json" in header(reply.start, b"content-type")
            earlier = self.rendering
            self.rendering = Rendering(header(reply.start, b"etag"), reply.body.decode(), is_json=is_json)
            return self.rendering.changes_since(earlier) if earlier else self.rendering.whole
        # An address that works but is not live gets a 204, which tells a client that there is no stream.
        self.refusal = status if status >= HTTPStatus.BAD_REQUEST else HTTPStatus.NO_CONTENT
        return GONE

    async def _publish(self, event: Event) -> None:
        """Wake the streams a few at a time, so that a request that is saving need not wait for them all."""
        self.latest_event = event
        self.event_count += 1
        self._published_at = self._loop.time()
        waiting, self._waiting = self._waiting, []
        for count, future in enumerate(waiting, 1):
            # A stream that has closed has cancelled its future.
            if not future.done():
                future.set_result(None)
            if count % _STREAMS_AT_A_TIME == 0:
                await self._priority.give_way(self._published_at + 2 * _GIVE_WAY_SECONDS)
