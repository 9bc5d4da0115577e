"""Running uvicorn, within the limits of whatever machine this is."""

import asyncio
import gc
import socket
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from league.hosting.web import limits
from league.hosting.web.asgi_types import wants_stream

APPLICATION = "league.asgi:application"
#: Longer than the two minutes for which Caddy keeps a connection, or it could reuse one that we are closing.
KEEP_ALIVE_SECONDS = 130
# With a room's streams and rankings in memory, a full garbage collection stops every thread for a quarter of a
# second. At Python's own thresholds there is one every few seconds.
_COLLECTION_THRESHOLDS = (10_000, 10, 30)


class Protocol(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """At the limit, the longest idle connection makes way. uvicorn's own limit would keep the sockets open."""
        super().connection_made(transport)
        # Otherwise a reply's body waits 40 ms for its headers to be acknowledged. asyncio sets this only on a
        # socket that names its protocol, and neither `serve`'s listener nor uvicorn's does.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.idle_since = self.loop.time()
        if len(self.connections) > limits.most_connections():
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
        """uvicorn waits for every reply to end, and a stream never would."""
        if self.cycle is not None and wants_stream(self.scope):
            self.transport.abort()
        else:
            super().shutdown()


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Every web process calls this once as it starts.

    It is the selector loop on Windows too, since that is the only one that we have been able to test there.
    """
    limits.most_connections()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    return asyncio.SelectorEventLoop()


def uvicorn_options() -> dict[str, Any]:
    return {
        "http": f"{__name__}:Protocol",
        "loop": f"{__name__}:new_event_loop",
        "ws": "none",
        "lifespan": "off",
        "backlog": limits.backlog(),
        "timeout_keep_alive": KEEP_ALIVE_SECONDS,
        "timeout_graceful_shutdown": 20,
        # Django decides how many proxies to believe.
        "proxy_headers": False,
        "server_header": False,
        "access_log": False,
        "log_config": None,
    }
