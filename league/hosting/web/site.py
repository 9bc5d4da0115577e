"""The ASGI application. It gives event streams to the hub, and every other request to Django."""

import asyncio
import logging
import time
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings

from league.core.threads import in_a_thread
from league.hosting.web.lanes import Lanes
from league.live.asgi import Message, Receive, Scope, Send, header, wants_stream
from league.online import uptime

logger = logging.getLogger(__name__)

_UPLOAD_SECONDS = 120
_MOST_BYTES_IN_MEMORY = 64 * 1024


class Site:
    def __init__(self, django_application: Callable[..., Any]) -> None:
        self._lanes = Lanes(django_application)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        # WSGI cannot tell X_Forwarded_For from X-Forwarded-For, so the first could be used to forge the second.
        scope["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        if logger.isEnabledFor(logging.INFO):
            send = _logged(scope, send)
        if wants_stream(scope):
            await self._lanes.hub.stream(scope, receive, send)
            return
        with SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY) as body:
            if await _read_body(scope, receive, body):
                await self._lanes.answer(scope, body, send)
            else:
                await send(
                    {"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]}
                )
                await send({"type": "http.response.body"})

    async def _live(self, receive: Receive, send: Send) -> None:
        """Follow ASGI's lifespan protocol, whose two messages say that the server is starting and stopping."""
        await receive()
        with in_a_thread(uptime.keep_noting):
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})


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
