"""Sharing a worker's time fairly: between clubs, and then between a club's brackets."""

from collections.abc import Iterable


class FairShare:
    """Whoever has had least of this worker's time goes next.

    Time is what counts, since a chunk of a slow bot can cost a thousand of a quick one. Each worker is fair by
    itself, so they need share nothing.
    """

    def __init__(self) -> None:
        self._seconds_ahead: dict[int, float] = {}

    def order(self, waiting: Iterable[int]) -> list[int]:
        return sorted(waiting, key=lambda each: (self._seconds_ahead.get(each, 0), each))

    def charge(self, served: int, seconds: float) -> None:
        # Leads are measured from whoever was served, so that time when nobody else waited counts against no one.
        baseline = self._seconds_ahead.get(served, 0)
        self._seconds_ahead = {
            each: lead - baseline for each, lead in self._seconds_ahead.items() if lead > baseline
        }
        self._seconds_ahead[served] = seconds
