"""Pages that poll for changes, and stand up to a room full of phones doing so."""

import gzip
from collections.abc import Callable
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified

from league.memo import Memo
from league.pages.base import show

_PAGES = Memo(16_000_000, lambda packed: len(packed) + 2000)


def show_live(
    request: HttpRequest, template: str, subject: Any, revision: object, context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """An unchanged poll gets a 304 before any work. Visitors with no login share one rendering of each change."""
    etag = f'"{subject.club.revision}.{revision}"'
    is_poll = "HX-Request" in request.headers
    if is_poll and request.headers.get("If-None-Match") == etag:
        return HttpResponseNotModified()

    def render() -> HttpResponse:
        # A poll's page is thrown away but for its live part, so it must not use up messages meant for the next.
        return show(
            request, template, subject, etag=etag, **({"messages": ()} if is_poll else {}), **context()
        )

    if request.user.is_authenticated or len(get_messages(request)):
        return render()
    packed = _PAGES.one((request.build_absolute_uri(), etag), lambda: gzip.compress(render().content, 3))
    headers = {"ETag": etag, "Vary": "Accept-Encoding", "Cache-Control": "private, no-cache"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(packed, headers={"Content-Encoding": "gzip", **headers})
    return HttpResponse(gzip.decompress(packed), headers=headers)
