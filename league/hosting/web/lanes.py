"""Choosing the threads and the turn in which Django answers a request, so that reads never hold up a save.

Threads share one interpreter. Running many requests at once therefore finishes none sooner, and uses more CPU.
"""

from collections.abc import Callable
from contextlib import nullcontext
from typing import IO, Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.db import connection
from django.urls import reverse

from league.hosting.web.moves import MovesLane
from league.hosting.web.server import most_streams
from league.live.asgi import Application, Message, Receive, Scope, Send
from league.live.priority import MOST_READS, TURN, Priority, Queue
from league.live.streams import Hub
from league.live.views import ON_ANNOUNCE, Announcement

# The spare ones are for the reads that take no turn, and for exports, which are made as they are sent.
_READING_THREADS = MOST_READS + 3
_SAVING_THREADS = 6
_BLOCK_BYTES = 64 * 1024


class Lanes:
    def __init__(self, django_application: Callable[..., Any]) -> None:
        self._priority = Priority()
        self._read = _in_threads(_giving_way(django_application), _READING_THREADS)
        self._save = _in_threads(django_application, _SAVING_THREADS)
        self._quick_reads = (settings.STATIC_URL, reverse("healthz"), reverse("pad-table"))
        self._moves = MovesLane()
        self.hub = Hub(self._read, self._priority, most_streams())

    async def answer(self, scope: Scope, body: IO[bytes], send: Send) -> None:
        """Answer a request whose body has been read."""
        if self._moves.handles(scope):
            await self._answer_move(scope, body, send)
        elif scope["method"] not in ("GET", "HEAD"):
            with self._priority.saving():
                await self._save(scope, _replay(body), send)
        elif scope["path"].startswith(self._quick_reads):
            await self._read(scope, _replay(body), send)
        else:
            await self._answer_page(scope, body, send)

    async def _answer_page(self, scope: Scope, body: IO[bytes], send: Send) -> None:
        async with self._priority.turn(Queue.PAGES) as turn:

            async def make_way_and_send(message: Message) -> None:
                # A download can take minutes to reach a slow phone, and must not keep other pages waiting.
                turn.end()
                await send(message)

            await self._read({**scope, TURN: turn}, _replay(body), make_way_and_send)

    async def _answer_move(self, scope: Scope, body: IO[bytes], send: Send) -> None:
        announcements: list[Announcement] = []
        with nullcontext() if scope["method"] == "GET" else self._priority.saving():
            reply = await self._moves.answer({**scope, ON_ANNOUNCE: announcements.append}, body)
        await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
        await send({"type": "http.response.body", "body": reply.body})
        for announcement in announcements:
            await self.hub.announce(announcement)


def _giving_way(django_application: Callable[..., Any]) -> Callable[..., Any]:
    """Return a WSGI application in which the queries of a read that has a turn wait for saves."""

    def application(environ: dict[str, Any], start_response: Any) -> Any:
        turn = environ["asgi.scope"].get(TURN)
        with connection.execute_wrapper(turn.execute_after_saves) if turn else nullcontext():
            return django_application(environ, start_response)

    return application


def _in_threads(django_application: Callable[..., Any], threads: int) -> Application:
    # With no limit on the queue of a reply's pieces, a slow phone never keeps a thread waiting.
    return cast(Application, WSGIMiddleware(django_application, workers=threads, send_queue_size=0))


def _replay(body: IO[bytes]) -> Receive:
    async def receive() -> Message:
        block = body.read(_BLOCK_BYTES)
        return {"type": "http.request", "body": block, "more_body": len(block) == _BLOCK_BYTES}

    return receive
