from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.defaults import page_not_found

from league.clubs import rate_limits
from league.core.errors import NotFoundError, TooFastError


class PageMiddleware:
    """Counts each account's changes, and turns the services' errors into the 404 and 429 pages."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            if request.method == "POST" and request.user.is_authenticated:
                rate_limits.spend(rate_limits.CHANGES, request.user.pk)
        except TooFastError as error:
            return _too_fast(request, error)
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooFastError):
            return _too_fast(request, error)
        if isinstance(error, NotFoundError):
            return page_not_found(request, error)
        return None


def _too_fast(request: HttpRequest, error: TooFastError) -> HttpResponse:
    response = render(request, "429.html", {"refusal": error}, status=429)
    response["Retry-After"] = error.wait
    return response
