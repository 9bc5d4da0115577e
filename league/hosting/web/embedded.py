"""The web server that `serve` runs in a thread. It can change where it listens without dropping its own machine."""

import asyncio
import datetime as dt
import socket
from threading import Event, Thread
from typing import NamedTuple

import uvicorn
from django.utils import timezone
from django.utils.module_loading import import_string

from league.core.addresses import as_written_in_url, is_loopback
from league.core.errors import RefusedError
from league.hosting.web.server import APPLICATION, Protocol, uvicorn_options
from league.live.asgi import Receive, Scope, Send

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
#: Listening on one of these accepts connections to any of the machine's addresses.
WILDCARD_HOSTS = (EVERY_ADDRESS, "::")


class CannotListenError(RefusedError):
    """The port is in use, or the address is not this machine's."""


class Visit(NamedTuple):
    """A request from another device."""

    address: str
    at: dt.datetime


class EmbeddedServer:
    def __init__(self, host: str, port: int, *, also_on_loopback: bool) -> None:
        """Take the port at once, so that a second site fails before it touches anything."""
        self._also_on_loopback = also_on_loopback
        self._listeners = self._new_listeners(host, port)
        self.host = host
        # If it was asked for port 0, the system has picked one.
        self.port: int = self._listeners[0].getsockname()[1]
        local_name = as_written_in_url(host) if is_loopback(host) else "localhost"
        #: Where a browser on this machine reaches the site.
        self.local_address = f"http://{local_name}:{self.port}"
        self.last_visit: Visit | None = None

    def start(self) -> None:
        self._site = import_string(APPLICATION.replace(":", "."))
        config = uvicorn.Config(self._answer, interface="asgi3", workers=1, **uvicorn_options())
        config.load()
        self._uvicorn = _Uvicorn(config)
        self._thread = Thread(target=self._uvicorn.run, args=(self._listeners,), daemon=True)
        self._thread.start()

    @property
    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """Finish the replies that have begun, and give the port up."""
        self._uvicorn.should_exit = True
        self._thread.join()

    def listen_on(self, host: str) -> None:
        if host != self.host:
            self._uvicorn.has_loop.wait()
            asyncio.run_coroutine_threadsafe(self._move_to(host), self._uvicorn.loop).result()

    async def _move_to(self, host: str) -> None:
        # Linux does not let a port be open on every address and on loopback at once, so closing comes first.
        self._uvicorn.stop_listening()
        try:
            self._listeners = self._new_listeners(host, self.port)
            self.host = host
        except CannotListenError:
            self._listeners = self._new_listeners(self.host, self.port)
            raise
        finally:
            await self._uvicorn.listen(self._listeners)
        if is_loopback(host):
            self._uvicorn.cut_off_other_devices()

    def _new_listeners(self, host: str, port: int) -> list[socket.socket]:
        listener = _new_listener(host, port)
        if host in WILDCARD_HOSTS or is_loopback(host) or not self._also_on_loopback:
            return [listener]
        return [listener, _new_listener(LOOPBACK, listener.getsockname()[1])]

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and _is_another_device(scope["client"], scope["server"]):
            self.last_visit = Visit(scope["client"][0].removeprefix("::ffff:"), timezone.now())
        await self._site(scope, receive, send)


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.has_loop = Event()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.loop = asyncio.get_running_loop()
        self.has_loop.set()

    def stop_listening(self) -> None:
        """Connections that are already open stay open."""
        for server in self.servers:
            server.close()

    async def listen(self, listeners: list[socket.socket]) -> None:
        def new_connection() -> Protocol:
            return Protocol(self.config, self.server_state, self.lifespan.state)

        self.servers = [
            await self.loop.create_server(new_connection, sock=listener, backlog=self.config.backlog)
            for listener in listeners
        ]

    def cut_off_other_devices(self) -> None:
        for connection in list(self.server_state.connections):
            if isinstance(connection, Protocol) and _is_another_device(connection.client, connection.server):
                connection.transport.abort()


def _is_another_device(client: tuple[str, int] | None, server: tuple[str, int | None] | None) -> bool:
    """A machine that opens one of its own addresses comes from that same address."""
    return client is not None and server is not None and client[0] != server[0]


def _new_listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Phones are given an IPv4 address, so `::` must take IPv4 connections too.
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, OverflowError, ValueError) as error:
        raise CannotListenError(f"Cannot listen on {host} port {port}: {error}.") from None
