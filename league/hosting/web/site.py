"""The ASGI application. It gives event streams to the hub, and every other request to Django."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings

from league.hosting.web.server import most_streams
from league.live.asgi import Application, Message, Receive, Scope, Send, header, wants_stream
from league.live.priority import Priority
from league.live.streams import Hub

logger = logging.getLogger(__name__)

_THREADS = 8
_UPLOAD_SECONDS = 120
_BLOCK_BYTES = 64 * 1024
_LONGEST_TURN_SECONDS = 0.04


class OneAtATime:
    """Runs small, frequent requests in a row. Threads that compete for the interpreter would use more CPU."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, request: Callable[[], Awaitable[None]]) -> None:
        """Run a request in its turn. A slow one, such as one that waits for a lock, finishes beside the others."""
        async with self._turn:
            under_way = asyncio.ensure_future(request())
            await asyncio.wait([under_way], timeout=_LONGEST_TURN_SECONDS)
        await under_way


class Site:
    def __init__(self, django_application: Callable[..., Any], serial_path: str) -> None:
        """Wrap Django's WSGI application. Changes that are sent to `serial_path` are made one at a time."""
        # With no limit on the queue of a reply's pieces, a slow phone never keeps a thread waiting.
        self._django = cast(
            Application, WSGIMiddleware(django_application, workers=_THREADS, send_queue_size=0)
        )
        self._priority = Priority()
        self._hub = Hub(self._django, self._priority, most_streams())
        self._serial_path = serial_path
        self._one_at_a_time = OneAtATime()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        # WSGI cannot tell X_Forwarded_For from X-Forwarded-For, so the first could be used to forge the second.
        scope["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        if logger.isEnabledFor(logging.INFO):
            send = _logged(scope, send)
        if wants_stream(scope):
            await self._hub.stream(scope, receive, send)
            return
        with SpooledTemporaryFile(_BLOCK_BYTES) as body:
            if await _read_body(scope, receive, body):
                await self._answer(scope, body, send)
            else:
                await send(
                    {"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]}
                )
                await send({"type": "http.response.body"})

    async def _answer(self, scope: Scope, body: IO[bytes], send: Send) -> None:
        ask_django = partial(self._django, scope, _replay(body), send)
        if scope["method"] in ("GET", "HEAD"):
            await ask_django()
            return
        with self._priority.saving():
            if scope["path"] == self._serial_path:
                await self._one_at_a_time.run(ask_django)
            else:
                await ask_django()


async def _read_body(scope: Scope, receive: Receive, body: IO[bytes]) -> bool:
    """Take the whole body before any thread is given the request, and say whether it came.

    Reading stops past the limit. Django then refuses the request by its length alone.
    """
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    has_more = int(header(scope, b"content-length") or 0) <= limit
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            while has_more and body.tell() <= limit:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return False
                body.write(message.get("body", b""))
                has_more = message.get("more_body", False)
    except TimeoutError:
        return False
    if body.tell():
        # A body that came in chunks has no length of its own, and Django would read none of it.
        others = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
        scope["headers"] = [*others, (b"content-length", str(body.tell()).encode())]
    body.seek(0)
    return True


def _replay(body: IO[bytes]) -> Receive:
    async def receive() -> Message:
        block = body.read(_BLOCK_BYTES)
        return {"type": "http.request", "body": block, "more_body": len(block) == _BLOCK_BYTES}

    return receive


def _logged(scope: Scope, send: Send) -> Send:
    """Wrap `send` so that it logs the reply. The query string and the referrer can hold secrets, so are left out."""
    began = time.monotonic()

    async def log_and_send(message: Message) -> None:
        if message["type"] == "http.response.start":
            milliseconds = 1000 * (time.monotonic() - began)
            address = header(scope, b"x-forwarded-for") or "-"
            logger.info(
                "%s %s %s %s %.0f ms",
                address,
                scope["method"],
                scope["path"],
                message["status"],
                milliseconds,
            )
        await send(message)

    return log_and_send
