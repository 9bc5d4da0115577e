"""How a view says what it watches, and answers a conditional request.

A view gives two things. Its `Watch` names a row, and a change to that row makes a channel call the view again. Its
`revision` is a value that changes with the reply, and decides whether the view then renders or answers with a 304.
"""

from collections.abc import Callable
from hashlib import blake2s
from typing import Any, NamedTuple

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from league.live.topics import TOPICS, Row

#: A page's script sends this header when it wants only the page's live part.
REFRESH_HEADER = "X-Refresh"
#: When a channel calls a view, it puts a callback under this name in the ASGI scope, to learn what the view watches.
ON_WATCH = "live.on_watch"


class Update(NamedTuple):
    """A JSON reply that was made without calling the view."""

    revision: object
    data: object


class Watch:
    """The row whose changes make a reply out of date.

    The view is also called every `recheck_seconds`, for things that have no revision, such as the time or a sign-out.

    A busy JSON view can give a `shortcut`, which is tried first after each change. It returns the new reply. If the
    right to see the reply may have changed, it must return None, and the view is then called to check that.
    """

    def __init__(
        self, row: Model, recheck_seconds: int = 15, shortcut: Callable[[], Update | None] | None = None
    ) -> None:
        self.row = Row(type(row), row.pk)
        self.is_urgent = TOPICS[type(row)].is_urgent
        self.recheck_seconds = recheck_seconds
        self.shortcut = shortcut


def etag_of(revision: object) -> str:
    """Return the ETag for a revision, which can be any value that has the same `repr` in every process."""
    return f'"{blake2s(repr(revision).encode(), digest_size=8).hexdigest()}"'


def live_json(
    request: HttpRequest, watch: Watch, revision: object, render: Callable[[], HttpResponse]
) -> HttpResponse:
    """Return what `render` makes, or a 304 if the client has this revision. The revision must change with the reply."""
    etag = etag_of(revision)
    return _finish(request, watch, etag, get_conditional_response(request, etag) or render())


def live_page(
    request: HttpRequest, watch: Watch, revision: object, render: Callable[[dict[str, Any]], HttpResponse]
) -> HttpResponse:
    """Return a page that keeps itself up to date. `render` is given the context that base.html needs for that."""
    etag = etag_of(revision)
    if REFRESH_HEADER in request.headers:
        # Only the live part will be shown, so this must not use up the messages that are meant for the next page.
        response = get_conditional_response(request, etag) or render({"etag": etag, "messages": ()})
    else:
        # The revision covers only the live part, so a browser that is opening the whole page never gets a 304.
        response = render({"etag": etag})
    return _finish(request, watch, etag, response)


def _finish(request: HttpRequest, watch: Watch, etag: str, response: HttpResponse) -> HttpResponse:
    # a2wsgi, which runs Django for the ASGI server, puts the request's scope in META.
    if on_watch := request.META.get("asgi.scope", {}).get(ON_WATCH):
        on_watch(watch)
    response["ETag"] = etag
    response.setdefault("Cache-Control", "private, no-cache")
    return response
