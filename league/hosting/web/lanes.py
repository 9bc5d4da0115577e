"""Choosing the threads and the turn in which Django answers a request, so that reads never hold up a save.

Threads share one interpreter. Running many requests at once therefore finishes none sooner, and uses more CPU.
"""

from collections.abc import Callable
from contextlib import nullcontext
from typing import IO, Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.urls import reverse

from league.hosting.web.moves import MovesLane
from league.hosting.web.server import most_streams
from league.live.asgi import Application, Message, Receive, Scope, Send
from league.live.channels import Views
from league.live.priority import MOST_READS, Priority, Queue
from league.live.streams import Hub
from league.live.views import ON_ANNOUNCE, Announcement

_QUICK_READING_THREADS = 3
_SAVING_THREADS = 6
_BLOCK_BYTES = 64 * 1024


class Lanes:
    def __init__(self, django_application: Callable[..., Any]) -> None:
        self._priority = Priority()

        def between_saves(environ: Any, start_response: Any) -> Any:
            with self._priority.queries_give_way():
                return django_application(environ, start_response)

        self._read = _in_threads(between_saves, MOST_READS)
        self._read_at_once = _in_threads(django_application, _QUICK_READING_THREADS)
        self._save = _in_threads(django_application, _SAVING_THREADS)
        self._quick_reads = (settings.STATIC_URL, reverse("healthz"), reverse("pad-table"))
        self._moves = MovesLane()
        self.hub = Hub(Views(self._read, self._read_at_once), self._priority, most_streams())

    async def answer(self, scope: Scope, body: IO[bytes], send: Send) -> None:
        """Answer a request whose body has been read."""
        if self._moves.handles(scope):
            await self._answer_move(scope, body, send)
        elif scope["method"] not in ("GET", "HEAD"):
            with self._priority.saving():
                await self._save(scope, _replay(body), send)
        elif scope["path"].startswith(self._quick_reads):
            await self._read_at_once(scope, _replay(body), send)
        else:
            await self._answer_page(scope, body, send)

    async def _answer_page(self, scope: Scope, body: IO[bytes], send: Send) -> None:
        async with self._priority.turn(Queue.PAGES) as end_turn:

            async def make_way_and_send(message: Message) -> None:
                # A download can take minutes to reach a slow phone, and must not keep other pages waiting.
                end_turn()
                await send(message)

            await self._read(scope, _replay(body), make_way_and_send)

    async def _answer_move(self, scope: Scope, body: IO[bytes], send: Send) -> None:
        announcements: list[Announcement] = []
        with nullcontext() if scope["method"] == "GET" else self._priority.saving():
            reply = await self._moves.answer({**scope, ON_ANNOUNCE: announcements.append}, body)
        await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
        await send({"type": "http.response.body", "body": reply.body})
        for announcement in announcements:
            await self.hub.announce(announcement)


def _in_threads(django_application: Callable[..., Any], threads: int) -> Application:
    # With no limit on the queue of a reply's pieces, a slow phone never keeps a thread waiting.
    return cast(Application, WSGIMiddleware(django_application, workers=threads, send_queue_size=0))


def _replay(body: IO[bytes]) -> Receive:
    async def receive() -> Message:
        block = body.read(_BLOCK_BYTES)
        return {"type": "http.request", "body": block, "more_body": len(block) == _BLOCK_BYTES}

    return receive
