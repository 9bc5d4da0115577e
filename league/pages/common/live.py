"""Pages that poll for changes, and stand up to a room full of phones doing so."""

import gzip
import time
from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from math import inf
from typing import Any, NamedTuple

from django.contrib.messages import get_messages
from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified

from league.clubs.access import share_keys
from league.core.cache import Cache
from league.pages.common.finding import show

_View = Callable[..., HttpResponse]
_LONGEST_SHARED_ADDRESS = 300
_LARGEST_ID = 2**63 - 1


class _SharedPage(NamedTuple):
    etag: str
    gzipped: bytes


# It is sized in bytes, with an allowance for each page's key.
_PAGES = Cache(16_000_000, lambda page: len(page.gzipped) + 2000)


def _is_unchanged(request: HttpRequest, etag: str) -> bool:
    return "HX-Request" in request.headers and request.headers.get("If-None-Match") == etag


def show_live(
    request: HttpRequest, template: str, subject: Any, revision: object, context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """A page that polls. An unchanged poll is answered before any of the page is worked out."""
    etag = f'"{subject.club.revision}.{revision}"'
    if _is_unchanged(request, etag):
        return HttpResponseNotModified()
    # A poll's page is thrown away but for its live part, so it must not use up messages meant for the next one.
    polled = {"messages": ()} if "HX-Request" in request.headers else {}
    response = show(request, template, subject, etag=etag, **polled, **context())
    response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    return response


def shared_by_visitors(revisions: QuerySet[Any], *, seconds: float = inf) -> Callable[[_View], _View]:
    """Let visitors with no login share one rendering of a live page for each change.

    `revisions` gives, for a row, values that change whenever its page does or who may see it does.
    A page that also shows things with no revision is kept for no more than `seconds`.
    The view itself decides whether a visitor with some share keys may, and only a page that it allows is kept.
    """

    @cache
    def sql() -> str:
        # Building the query would cost several times as much as the rest of the request.
        return revisions.filter(pk=1).order_by().query.sql_with_params()[0]

    def decorate(view: _View) -> _View:
        @wraps(view)
        def shared(request: HttpRequest, pk: int) -> HttpResponse:
            address = request.build_absolute_uri()
            is_personal = request.user.is_authenticated or len(get_messages(request)) > 0
            if is_personal or pk > _LARGEST_ID or len(address) > _LONGEST_SHARED_ADDRESS:
                return view(request, pk)
            with connection.cursor() as cursor:
                cursor.execute(sql(), [pk])
                current_revisions = cursor.fetchone()
            if current_revisions is None:
                return view(request, pk)

            def render() -> _SharedPage:
                # Without its headers the request is never taken for a poll, so the whole page is rendered.
                whole = copy(request)
                whole.headers = {}  # type: ignore[assignment]
                response = view(whole, pk)
                return _SharedPage(response["ETag"], gzip.compress(response.content, compresslevel=3))

            period = time.time() // seconds
            return _send(
                request, _PAGES.get((address, *share_keys(request), current_revisions, period), render)
            )

        return shared

    return decorate


def _send(request: HttpRequest, page: _SharedPage) -> HttpResponse:
    if _is_unchanged(request, page.etag):
        return HttpResponseNotModified()
    headers = {"ETag": page.etag, "Vary": "Accept-Encoding", "Cache-Control": "private, no-cache"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(page.gzipped, headers={"Content-Encoding": "gzip", **headers})
    return HttpResponse(gzip.decompress(page.gzipped), headers=headers)
