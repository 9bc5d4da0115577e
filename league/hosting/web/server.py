"""Running uvicorn, within this machine's limit on open connections."""

import asyncio
import gc
import socket
import sys
from contextlib import suppress
from functools import cache
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from league.live.asgi import wants_stream

_MOST_FILES = 10_240  # macOS refuses a higher limit
# On Windows, `select` can watch no more sockets than this.
_WINDOWS_SOCKETS = 512
# Each thread has three SQLite files open, and some have a template or a static file too.
_OTHER_FILES = 100
_LONGEST_BACKLOG = 1024
APPLICATION = "league.asgi:application"
# This is longer than the two minutes for which Caddy keeps a connection, or it could reuse one that we are closing.
_KEEP_ALIVE_SECONDS = 130
# With a room's streams and rankings in memory, a full garbage collection stops every thread for a quarter of a
# second. At Python's own thresholds there is one every few seconds.
_COLLECTION_THRESHOLDS = (10_000, 10, 30)


@cache
def _open_file_limit() -> int:
    """Raise the limit on open files, and return it. macOS starts a process with 256, and Linux often with 1,024."""
    if sys.platform == "win32":
        return _WINDOWS_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return wanted
    return soft


def backlog() -> int:
    """Return how many connections asyncio may accept at a time, before any can be turned away."""
    return min(_open_file_limit() // 16, _LONGEST_BACKLOG)


def most_connections() -> int:
    # A connection that is turned away is closed three turns of the event loop later.
    return max(_open_file_limit() - _OTHER_FILES - 3 * backlog(), 8)


def most_streams() -> int:
    """Return how many of the connections may be streams. A phone that gets no stream polls instead."""
    return most_connections() * 3 // 4


class Protocol(H11Protocol):
    """httptools is quicker than h11, but drops the body of a request that offers an upgrade, as Java's clients do."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """At the limit, close the connection that has been idle longest. uvicorn's own limit closes none."""
        super().connection_made(transport)
        # Otherwise a reply's body waits 40 ms for its headers to be acknowledged. asyncio sets this only on a
        # socket that names its protocol, and neither `serve`'s listener nor uvicorn's does.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.idle_since = self.loop.time()
        if len(self.connections) > most_connections():
            idle = [each for each in self.connections if isinstance(each, Protocol) and each.is_idle]
            longest_idle = min(idle, key=lambda each: each.idle_since, default=self)
            longest_idle.transport.abort()

    def on_response_complete(self) -> None:
        self.idle_since = self.loop.time()
        super().on_response_complete()

    @property
    def is_idle(self) -> bool:
        is_answering = self.cycle is not None and not self.cycle.response_complete
        return not (is_answering or self.transport.is_closing() or self.transport.get_write_buffer_size())

    def shutdown(self) -> None:
        """Cut a stream off at shutdown, since uvicorn waits for every reply to end and a stream never would."""
        if self.cycle is not None and wants_stream(self.scope):
            self.transport.abort()
        else:
            super().shutdown()


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Set up a web process as it starts, and return its event loop.

    uvloop saves a tenth of a move's CPU. Windows has none, and the selector loop is the only one tested there.
    """
    most_connections()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    if sys.platform == "win32":
        return asyncio.SelectorEventLoop()
    import uvloop

    return uvloop.new_event_loop()


def uvicorn_options() -> dict[str, Any]:
    return {
        "http": f"{__name__}:Protocol",
        "loop": f"{__name__}:new_event_loop",
        "ws": "none",
        "lifespan": "on",
        "backlog": backlog(),
        "timeout_keep_alive": _KEEP_ALIVE_SECONDS,
        "timeout_graceful_shutdown": 20,
        # Django decides how many proxies to believe.
        "proxy_headers": False,
        "server_header": False,
        "access_log": False,
        "log_config": None,
    }
