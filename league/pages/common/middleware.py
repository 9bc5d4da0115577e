"""Answers that no one view gives: too large, too fast, not found, a full disk, a mended address and a probe."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import resolve
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found

from league.clubs import rate_limits
from league.core.database import is_disk_full, report_disk_full
from league.core.errors import NotFoundError, TooFastError
from league.core.saving import deleted_meanwhile

_View = Callable[[HttpRequest], HttpResponse]


def redirect_with_the_same_method(get_response: _View) -> _View:
    """Turn a 301 to a POST into a 308. A client would follow Django's 301 with a GET, and so change nothing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == HTTPStatus.MOVED_PERMANENTLY and request.method not in ("GET", "HEAD"):
            response.status_code = HTTPStatus.PERMANENT_REDIRECT
        return response

    return middleware


def refuse_large_bodies(get_response: _View) -> _View:
    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if length.isdecimal() and int(length) > limit:
            reason = _("A request can be %(size)s MB at most, and this is larger. Nothing was saved.")
            reason %= {"size": limit // 1_000_000}
            return _failure(request, 413, _("That is too large"), reason)
        return get_response(request)

    return middleware


class PageMiddleware:
    """Counts each account's changes, and turns errors that have a known cause into pages that name it."""

    def __init__(self, get_response: _View) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._get_response(request)

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.method == "POST" and request.user.is_authenticated:
            try:
                rate_limits.spend(rate_limits.CHANGES, request.user.pk)
            except TooFastError as error:
                return _too_fast(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooFastError):
            return _too_fast(request, error)
        if isinstance(error, NotFoundError):
            return page_not_found(request, error)
        if isinstance(error, ObjectDoesNotExist):
            return _failure(request, 409, _("That has gone"), str(deleted_meanwhile(error)))
        if is_disk_full(error):
            return _failure(request, 503, _("Nothing was saved"), report_disk_full(error))
        return None


def _too_fast(request: HttpRequest, error: TooFastError) -> HttpResponse:
    response = render(request, "429.html", {"refusal": error}, status=429)
    response["Retry-After"] = error.wait
    return response


def _failure(request: HttpRequest, status: int, title: str, reason: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": reason}, status=status)
    return HttpResponse(render_to_string("failure.html", {"title": title, "reason": reason}), status=status)


def answer_any_host(get_response: _View) -> _View:
    """Answer /healthz before ALLOWED_HOSTS is checked, because a probe uses an IP address, not the site's name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            health_view: _View = resolve(request.path).func
            return health_view(request)
        return get_response(request)

    return middleware
