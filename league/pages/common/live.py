"""Pages that keep themselves up to date: by an event stream, or by polling where there is none."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified

from league.hosting.web.asgi_types import EVENT_STREAM
from league.hosting.web.watching import WATCH_HEADER, Watch
from league.pages.common.finding import show


def live_response(
    request: HttpRequest,
    watch: Watch,
    revision: object,
    render_page: Callable[[dict[str, Any]], HttpResponse],
) -> HttpResponse:
    """`revision` changes whenever the page does. `render_page` is called only if it has, with what base.html needs."""
    if request.headers.get("Accept") == EVENT_STREAM:
        # Only a server that cannot hold streams lets this through. A 204 tells the page to poll.
        return HttpResponse(status=204)
    etag = f'"{revision}"'
    # This header marks a refresh. Pages that are still open from the first release send it too.
    is_refresh = "HX-Request" in request.headers
    if is_refresh and request.headers.get("If-None-Match", "").removeprefix("W/") == etag:
        return HttpResponseNotModified()
    # A refresh keeps only the live part, so it must not use up messages meant for the next page.
    response = render_page({"etag": etag, "messages": ()} if is_refresh else {"etag": etag})
    response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    response[WATCH_HEADER] = watch.as_header()
    return response


def show_live(
    request: HttpRequest,
    template: str,
    subject: Any,
    watch: Watch,
    revision: object,
    context: Callable[[], dict[str, Any]],
) -> HttpResponse:
    """A live page about something that belongs to a club."""

    def render_page(live: dict[str, Any]) -> HttpResponse:
        return show(request, template, subject, **live, **context())

    return live_response(request, watch, f"{subject.club.revision}.{revision}", render_page)
