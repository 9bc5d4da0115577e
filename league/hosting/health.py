from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import resolve

_View = Callable[[HttpRequest], HttpResponse]


def answer_any_host(get_response: _View) -> _View:
    """Answer /healthz before the host's name is checked, since a probe asks by address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        view: _View = resolve(request.path).func if request.path == "/healthz" else get_response
        return view(request)

    return middleware
