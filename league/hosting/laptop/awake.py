"""Keeping the laptop from falling asleep while a night is under way."""

from contextlib import ExitStack
from enum import Enum, auto

from wakepy import keep

from league.clubs.models import Club
from league.competitions.standings.happening import nights_under_way


class Wakefulness(Enum):
    NOT_NEEDED = auto()
    KEPT_AWAKE = auto()
    REFUSED = auto()


class StayingAwake:
    """Use it from one thread only, because Windows ties the request to the thread that made it."""

    def __init__(self) -> None:
        self.state = Wakefulness.NOT_NEEDED
        self._request = ExitStack()

    @property
    def is_kept_awake(self) -> bool:
        return self.state == Wakefulness.KEPT_AWAKE

    @property
    def is_refused(self) -> bool:
        return self.state == Wakefulness.REFUSED

    def look(self) -> None:
        is_needed = any(nights_under_way(club).exists() for club in Club.objects.all())
        if not is_needed:
            self.close()
        elif self.state == Wakefulness.NOT_NEEDED:
            mode = self._request.enter_context(keep.running(on_fail="pass"))
            self.state = Wakefulness.KEPT_AWAKE if mode.active else Wakefulness.REFUSED

    def close(self) -> None:
        self._request.close()
        self.state = Wakefulness.NOT_NEEDED
