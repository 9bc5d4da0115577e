"""A channel is one page as one audience sees it. It is rendered once for each change, by its own view."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.http.cookie import parse_cookie

from league.clubs.access import KEYS_COOKIE
from league.hosting.web.asgi_types import Application, Message, Scope, header
from league.hosting.web.events import GONE, STILL_HERE, Event, Rendering
from league.hosting.web.watching import USUAL_RECHECK_SECONDS, WATCH_HEADER, Watch

# Any other parameter, such as one that a messaging app adds to a link, makes no difference to a live page.
_PARAMETERS = ("by", "key", "page", "sitting")
_PASSED_ON = (b"host", b"authorization", b"x-forwarded-proto", b"x-forwarded-for")
# After a change a channel rests, so that a busy page is updated less often and the site stays quick.
_REST_FOR_EACH_STREAM = 0.0005
_REST_FOR_EACH_SECOND_OF_RENDERING = 4
_LONGEST_REST = 10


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
    def __init__(
        self, django: Application, turns: asyncio.Semaphore, audience: Audience, scope: Scope
    ) -> None:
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
        #: The latest event, how many there have been, and a flag that is set when the next comes.
        self.event = STILL_HERE
        self.event_count = 0
        self.next_event = asyncio.Event()
        self._published_at = time.monotonic()

    def note(self, stamp: object) -> None:
        if stamp != self._stamp:
            self._stamp = stamp
            self._is_stale.set()

    async def run(self) -> None:
        """It ends by itself rather than being cancelled, since the thread that is rendering cannot be."""
        while self.stream_count and self.refusal is None:
            self._is_stale.clear()
            async with self._turns:
                began = time.monotonic()
                reply = await self._ask_the_view()
                seconds = time.monotonic() - began
            self._take(reply)
            rest = max(
                _REST_FOR_EACH_STREAM * self.stream_count, _REST_FOR_EACH_SECOND_OF_RENDERING * seconds
            )
            await asyncio.sleep(min(rest, _LONGEST_REST))
            with suppress(TimeoutError):
                async with asyncio.timeout(self.watch.recheck_seconds if self.watch else 0):
                    await self._is_stale.wait()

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

    def _take(self, reply: _Reply) -> None:
        status = reply.start["status"]
        watch = header(reply.start, WATCH_HEADER.lower().encode())
        if status == 200 and watch:
            self.watch = Watch.from_header(watch)
            is_json = "json" in header(reply.start, b"content-type")
            earlier = self.rendering
            self.rendering = Rendering(header(reply.start, b"etag"), reply.body.decode(), is_json=is_json)
            if event := self.rendering.since(earlier) if earlier else self.rendering.whole:
                self._publish(event)
        elif status != 304:
            # A page that has nothing to follow gets a 204, which tells a browser not to ask again.
            self.refusal = 204 if status < 400 else status
            self._publish(GONE)
        if time.monotonic() - self._published_at >= USUAL_RECHECK_SECONDS:
            self._publish(STILL_HERE)

    def _publish(self, event: Event) -> None:
        self.event = event
        self.event_count += 1
        self._published_at = time.monotonic()
        self.next_event.set()
        self.next_event = asyncio.Event()
