"""How a view says what it watches, and answers a conditional request.

A view gives two things. Its `Watch` names a row, and a change to that row makes a channel call the view again. Its
`revision` is a value that changes with the reply, and decides whether the view then renders or answers with a 304.
"""

from collections.abc import Callable, Hashable, Mapping
from hashlib import blake2s
from typing import Any, NamedTuple

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language

from league.live.topics import TOPICS, Row

#: A page's script sends this header when it wants only the page's live part.
REFRESH_HEADER = "X-Refresh"
#: When a channel calls a view, it puts a callback under this name in the ASGI scope, to learn what the view watches.
ON_WATCH = "live.on_watch"
#: The server puts a callback under this name in the ASGI scope of a request whose view may `announce` a change.
ON_ANNOUNCE = "live.on_announce"


class Update(NamedTuple):
    """A JSON reply that was made without calling the view."""

    revision: object
    data: object


class Announcement(NamedTuple):
    """A change that a request has just saved, with what the shortcuts of those who watch the row would return."""

    row: Row
    #: The ETag of their reply before the change.
    etag_before: str
    #: The first field of the row's revision after it.
    revision: object
    etag: str
    data: object


class Sharing(NamedTuple):
    """It lets a group of signed-in people share the rendering of a page's parts, which are the same for them all."""

    #: The one who is asking.
    member: Hashable
    #: For each member, a value that changes with the rest of their page, and with their right to see it.
    stamps: Mapping[Any, object]


class Watch:
    """The row whose changes make a reply out of date.

    The view is also called every `recheck_seconds`, for things that have no revision, such as the time or a sign-out.

    A busy JSON view can give a `shortcut`, which is tried first after each change. It returns the new reply. If the
    right to see the reply may have changed, it must return None, and the view is then called to check that.
    It can also give `find_changes`, which takes two replies. Its result is then sent in place of the second.

    `seldom_changes` is for a reply that most changes to the row leave as it was. Other pages are updated first.
    """

    def __init__(
        self,
        row: Model,
        recheck_seconds: int = 15,
        *,
        shortcut: Callable[[], Update | None] | None = None,
        find_changes: Callable[[Any, Any], object] | None = None,
        sharing: Sharing | None = None,
        seldom_changes: bool = False,
    ) -> None:
        self.row = Row(type(row), row.pk)
        self.is_urgent = TOPICS[type(row)].is_urgent
        self.recheck_seconds = recheck_seconds
        self.shortcut = shortcut
        self.find_changes = find_changes
        self.sharing = sharing
        self.seldom_changes = seldom_changes


def etag_of(revision: object, language: str | None = None) -> str:
    """Return the ETag for a revision in a language, which is usually the active one.

    A revision can be any value that has the same `repr` in every process.
    """
    version = repr((language or get_language(), revision))
    return f'"{blake2s(version.encode(), digest_size=8).hexdigest()}"'


def announce(request: HttpRequest, row: Any, revision_before: object, update: Update) -> None:
    """Tell this process's channels of a change, so that they need not find it in the database and read it back.

    The change must have left everyone's right to see the row as it was.
    """
    if on_announce := _scope_of(request).get(ON_ANNOUNCE):
        watched = Row(type(row), row.pk)
        on_announce(
            Announcement(
                watched, etag_of(revision_before), row.revision, etag_of(update.revision), update.data
            )
        )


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


def _scope_of(request: HttpRequest) -> Mapping[str, Any]:
    # a2wsgi, which runs Django for the ASGI server, puts the request's scope in META.
    scope: Mapping[str, Any] = request.META.get("asgi.scope", {})
    return scope


def _finish(request: HttpRequest, watch: Watch, etag: str, response: HttpResponse) -> HttpResponse:
    if on_watch := _scope_of(request).get(ON_WATCH):
        on_watch(watch)
    response["ETag"] = etag
    response.setdefault("Cache-Control", "private, no-cache")
    return response
