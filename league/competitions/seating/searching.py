"""Keeping seating searches, which can take seconds, out of the transactions that hold a lock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from league.core.errors import ConflictError

_P = ParamSpec("_P")
_T = TypeVar("_T")
# A first draft needs two searches. The other tries are for people who are ticked off meanwhile.
_MOST_TRIES = 6
#: The results that the running service has so far, by question.
_results: ContextVar[dict[str, Any] | None] = ContextVar("search results", default=None)


class _SearchNeededError(Exception):
    def __init__(self, question: str, run: Callable[[], Any]) -> None:
        self.question = question
        self.run = run


def atomic_but_for_searches(service: Callable[_P, _T]) -> Callable[_P, _T]:
    """Use it in place of `transaction.atomic`.

    When the service reaches a `search`, its transaction is rolled back, the search runs with no lock held, and the
    service starts again. If anything that the search depends on has changed by then, the search is run again.
    """

    @wraps(service)
    def run(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        if _results.get() is not None:
            # An outer service is already doing this.
            with transaction.atomic():
                return service(*args, **kwargs)
        results: dict[str, Any] = {}
        for _try in range(_MOST_TRIES):
            try:
                # The results are put away before the commit, since a callback that it runs is a service of its own.
                with transaction.atomic(), _using(results):
                    return service(*args, **kwargs)
            except _SearchNeededError as needed:
                results[needed.question] = needed.run()
        raise ConflictError(_("Other changes kept coming while the seating was drawn. Try again."))

    return run


@contextmanager
def _using(results: dict[str, Any]) -> Iterator[None]:
    token = _results.set(results)
    try:
        yield
    finally:
        _results.reset(token)


def search(function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """Call a function of `league.planning`, whose result depends on its arguments alone."""
    results = _results.get()
    if results is None:
        return function(*args, **kwargs)
    question = repr((function.__name__, args, kwargs))
    if question not in results:
        raise _SearchNeededError(question, partial(function, *args, **kwargs))
    result: _T = results[question]
    return result
