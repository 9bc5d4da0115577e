"""A channel is one page as one audience sees it. It is rendered once for each change, by its own view."""

import asyncio
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.http.cookie import parse_cookie

from league.clubs.access import KEYS_COOKIE
from league.hosting.web.asgi_types import Application, Message, Scope, header
from league.hosting.web.events import GONE, STILL_HERE, Event, Rendering
from league.hosting.web.moves import after_moves
from league.hosting.web.turns import Turns
from league.hosting.web.watching import WATCH_HEADER, Watch

# Any other parameter, such as one that a messaging app adds to a link, makes no difference to a live page.
_PARAMETERS = ("by", "division", "key", "page", "recent", "sitting")
_PASSED_ON = (b"host", b"authorization", b"x-forwarded-proto", b"x-forwarded-for")
# After a change a channel rests, so that a busy page is updated less often and the site stays quick.
_SHORTEST_REST = 0.6
_REST_FOR_EACH_STREAM = 0.0006
_REST_FOR_EACH_SECOND_OF_RENDERING = 4
_LONGEST_REST = 10
_SILENCE_SECONDS = 15  # after which a stream is told that it is still open
_GIVE_WAY_SECONDS = 0.1
_STREAMS_AT_A_TIME = 20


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
        names = [KEYS_COOKIE]
        if settings.SESSION_COOKIE_NAME in cookies:
            names += [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME]
        parameters = parse_qsl(scope["query_string"].decode("latin-1"))
        return cls(
            host=header(scope, b"host"),
            scheme=header(scope, b"x-forwarded-proto"),
            path=scope["path"],
            query=urlencode([(name, value) for name, value in parameters if name in _PARAMETERS]),
            cookies=urlencode({name: cookies[name] for name in names if name in cookies}).replace("&", "; "),
            authorization=header(scope, b"authorization"),
        )


class _Reply(NamedTuple):
    start: Message
    body: bytes


class Channel:
    def __init__(self, django: Application, turns: Turns, audience: Audience, scope: Scope) -> None:
        self._django = django
        self._turns = turns
        headers = [(name, value) for name, value in scope["headers"] if name in _PASSED_ON]
        headers += [(b"cookie", audience.cookies.encode()), (b"hx-request", b"true")]
        self._scope = {**scope, "query_string": audience.query.encode(), "headers": headers}
        self._stamp: object = None
        self._is_stale = asyncio.Event()
        self.stream_count = 0
        self.watch: Watch | None = None
        self.rendering: Rendering | None = None
        #: The status with which the view turned this audience away, once it has.
        self.refusal: int | None = None
        #: The latest event, and how many there have been.
        self.event = STILL_HERE
        self.event_count = 0
        self._waiting: list[asyncio.Future[None]] = []
        self._loop = asyncio.get_running_loop()
        self._published_at = self._loop.time()

    def next_event(self) -> asyncio.Future[None]:
        self._waiting.append(self._loop.create_future())
        return self._waiting[-1]

    def note(self, stamp: object) -> None:
        if stamp != self._stamp:
            self._stamp = stamp
            self._is_stale.set()

    async def run(self) -> None:
        """It ends by itself rather than being cancelled, since the thread that is rendering cannot be."""
        ask_by = self._loop.time()
        while self.stream_count and self.refusal is None:
            if self._loop.time() >= ask_by or (self._is_stale.is_set() and not await self._took_short_cut()):
                await (self._refresh_at_once() if self.watch and self.watch.is_urgent else self._refresh())
                ask_by = self._loop.time() + (self.watch.recheck_seconds if self.watch else 0)
            if self._loop.time() >= self._published_at + _SILENCE_SECONDS:
                await self._publish(STILL_HERE)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(min(ask_by, self._published_at + _SILENCE_SECONDS)):
                    await self._is_stale.wait()

    async def _took_short_cut(self) -> bool:
        if not (self.watch and self.watch.has_short_cut and self.rendering):
            return False
        self._is_stale.clear()
        rendering = await self._loop.run_in_executor(
            self._turns.database_thread, after_moves, self.watch.pk, self.rendering
        )
        if rendering and rendering is not self.rendering:
            self.rendering = rendering
            await self._publish(rendering.whole)
        return rendering is not None

    async def _refresh_at_once(self) -> None:
        """A game's update is small and is awaited by its players, so it neither gives way nor rests."""
        self._is_stale.clear()
        if event := self._take(await self._ask_the_view()):
            await self._publish(event)

    async def _refresh(self) -> None:
        await self._turns.give_way(self._loop.time() + _GIVE_WAY_SECONDS)
        async with self._turns.to_render:
            self._is_stale.clear()
            began = self._loop.time()
            reply = await self._ask_the_view()
        seconds = self._loop.time() - began
        if event := self._take(reply):
            await self._publish(event)
            rest = max(
                _SHORTEST_REST,
                _REST_FOR_EACH_STREAM * self.stream_count,
                _REST_FOR_EACH_SECOND_OF_RENDERING * seconds,
            )
        else:
            rest = _REST_FOR_EACH_SECOND_OF_RENDERING * seconds
        await asyncio.sleep(began + min(rest, _LONGEST_REST) - self._loop.time())

    async def _ask_the_view(self) -> _Reply:
        messages: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request"}

        async def send(message: Message) -> None:
            messages.append(message)

        known = [(b"if-none-match", self.rendering.etag.encode())] if self.rendering else []
        await self._django({**self._scope, "headers": self._scope["headers"] + known}, receive, send)
        start, *pieces = messages
        return _Reply(start, b"".join(piece["body"] for piece in pieces))

    def _take(self, reply: _Reply) -> Event | None:
        status = reply.start["status"]
        watch = header(reply.start, WATCH_HEADER.lower().encode())
        if status == 200 and watch:
            self.watch = Watch.from_header(watch)
            is_json = "json" in header(reply.start, b"content-type")
            earlier = self.rendering
            self.rendering = Rendering(header(reply.start, b"etag"), reply.body.decode(), is_json=is_json)
            return self.rendering.since(earlier) if earlier else self.rendering.whole
        if status == 304:
            return None
        # A page that has nothing to follow gets a 204, which tells a browser not to ask again.
        self.refusal = 204 if status < 400 else status
        return GONE

    async def _publish(self, event: Event) -> None:
        """Streams are woken a few at a time, so that a round that is being saved need not wait for them all."""
        self.event = event
        self.event_count += 1
        self._published_at = self._loop.time()
        waiting, self._waiting = self._waiting, []
        for count, future in enumerate(waiting, 1):
            # A stream that has closed has cancelled its future.
            if not future.done():
                future.set_result(None)
            if count % _STREAMS_AT_A_TIME == 0:
                await self._turns.give_way(self._published_at + 2 * _GIVE_WAY_SECONDS)
