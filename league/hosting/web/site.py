"""The ASGI application. It gives event streams to the hub, and every other request to Django."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings

from league.hosting.web.asgi_types import Application, Message, Receive, Scope, Send, header, wants_stream
from league.hosting.web.streams import Hub
from league.hosting.web.turns import Turns

logger = logging.getLogger(__name__)

_THREADS = 8
_UPLOAD_SECONDS = 120
_BLOCK_BYTES = 64 * 1024
_MOVE_PATH = "/api/v1/play/"


class Site:
    def __init__(self, django_application: Callable[..., Any]) -> None:
        # With no limit on the queue of a reply's pieces, a slow phone never keeps a thread waiting.
        self._django = cast(
            Application, WSGIMiddleware(django_application, workers=_THREADS, send_queue_size=0)
        )
        self._turns = Turns()
        self._hub = Hub(self._django, self._turns)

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
        with self._turns.saving():
            if scope["path"] == _MOVE_PATH:
                await self._turns.one_at_a_time(ask_django)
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
    """The query string and the referrer are left out because they can hold secrets."""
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
