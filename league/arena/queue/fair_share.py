"""Sharing a worker's time fairly: between owners, and then between an owner's queues."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

_T = TypeVar("_T", bound=Hashable)


class FairShare:
    """Whoever has had least of this worker's time goes next.

    Time is what counts, since a chunk of a slow bot can cost a thousand of a quick one. Each worker is fair by
    itself, so they need share nothing.
    """

    def __init__(self) -> None:
        self._seconds_ahead: dict[Any, float] = {}

    def order(self, waiting: Iterable[_T]) -> list[_T]:
        return sorted(waiting, key=lambda each: self._seconds_ahead.get(each, 0))

    def charge(self, served: Hashable, seconds: float) -> None:
        # Leads are measured from whoever was served, so that time when nobody else waited counts against no one.
        baseline = self._seconds_ahead.get(served, 0)
        self._seconds_ahead = {
            each: lead - baseline for each, lead in self._seconds_ahead.items() if lead > baseline
        }
        self._seconds_ahead[served] = seconds
