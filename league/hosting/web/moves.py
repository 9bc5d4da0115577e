"""A short way into Django for the few addresses that an online game asks for many times a second.

They are the API's own views. A key is all that they need, so the middleware for sessions and pages is left out.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import IO, Any, NamedTuple

from a2wsgi.wsgi import build_environ
from django.contrib.auth.models import AnonymousUser
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.middleware.security import SecurityMiddleware
from django.template.response import SimpleTemplateResponse
from django.urls import resolve, reverse

from league.live.asgi import Scope, header

_ROUTES = ("play-state", "play-connected")
_MOST_BYTES = 1024
_STUCK_AFTER_SECONDS = 0.1
_SPARE_THREADS = 2
_CHECK_CONNECTION_SECONDS = 1
_this_thread = threading.local()


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


class MovesLane:
    """Answers requests one after another in one thread, which is far cheaper than handing the GIL between several."""

    def __init__(self) -> None:
        paths = [reverse(route) for route in _ROUTES]
        self._views: dict[str, Callable[[HttpRequest], HttpResponse]] = {
            path: resolve(path).func for path in paths
        }
        # As in Django's own handler, an exception at either level becomes a response.
        call_view: Any = convert_exception_to_response(self._call_view)
        in_the_readers_language: Any = LocaleMiddleware(call_view)
        self._respond: Any = convert_exception_to_response(SecurityMiddleware(in_the_readers_language))
        self._thread = ThreadPoolExecutor(1)
        self._spare_threads = ThreadPoolExecutor(_SPARE_THREADS)
        #: When the request that is in the one thread began.
        self._busy_since: float | None = None

    def handles(self, scope: Scope) -> bool:
        """Return whether a request can come this way. The usual way refuses one that is too large."""
        return scope["path"] in self._views and int(header(scope, b"content-length") or 0) <= _MOST_BYTES

    async def answer(self, scope: Scope, body: IO[bytes]) -> Reply:
        """Answer a request. While one is stuck, perhaps waiting for a lock, new ones go round it."""
        environ = build_environ(scope, body)  # type: ignore[arg-type]
        loop = asyncio.get_running_loop()
        busy_since = self._busy_since
        if busy_since and monotonic() > busy_since + _STUCK_AFTER_SECONDS:
            return await loop.run_in_executor(self._spare_threads, self._answer, environ)
        return await loop.run_in_executor(self._thread, self._answer_in_turn, environ)

    def _answer_in_turn(self, environ: Any) -> Reply:
        self._busy_since = monotonic()
        try:
            return self._answer(environ)
        finally:
            self._busy_since = None

    def _answer(self, environ: Any) -> Reply:
        _check_connection_now_and_then()
        response = self._respond(WSGIRequest(environ))
        response["Content-Length"] = len(response.content)
        headers = [(name.lower().encode(), value.encode("latin-1")) for name, value in response.items()]
        return Reply(response.status_code, headers, response.content)

    def _call_view(self, request: HttpRequest) -> HttpResponse:
        # This refuses a host that is not in ALLOWED_HOSTS.
        request.get_host()
        request.user = AnonymousUser()
        response = self._views[request.path](request)
        # A 304 is not one of DRF's responses, and needs no rendering.
        return response.render() if isinstance(response, SimpleTemplateResponse) else response


def _check_connection_now_and_then() -> None:
    """Replace a database connection that is old or broken. Django does so for every request, at the cost of a query."""
    if monotonic() > getattr(_this_thread, "check_at", 0):
        close_old_connections()
        _this_thread.check_at = monotonic() + _CHECK_CONNECTION_SECONDS
