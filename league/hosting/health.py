"""Middleware that lets a health probe reach /healthz in production."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import resolve

_View = Callable[[HttpRequest], HttpResponse]


def answer_any_host(get_response: _View) -> _View:
    """Answer /healthz before ALLOWED_HOSTS is checked, because a probe uses an IP address, not the site's name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            health_view: _View = resolve(request.path).func
            return health_view(request)
        return get_response(request)

    return middleware
