"""Noticing that a worker is alive but no longer takes work, so that it can say so and be restarted."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from time import sleep

from django.db import Error, connection

from league.arena.queue.scheduling import waiting_work
from league.celery import MAX_WAKES, broker_answers, wake_workers

_LOOK_EVERY_SECONDS = 2
# A look takes a dozen queries, so a worker that has seen no work waiting looks less often.
_QUIET_LOOK_EVERY_SECONDS = 12
_LOOKS_UNTIL_STALLED = 5
_CALLS_UNTIL_RESTART = 10


class Watchdog:
    """Counts how long work has waited while this process's worker stood idle."""

    def __init__(self) -> None:
        self._is_working = False
        self._idle_looks = 0
        self._unanswered_calls = 0

    @contextmanager
    def taking_work(self) -> Iterator[None]:
        self._is_working = True
        self._start_counting_again()
        try:
            yield
        finally:
            self._is_working = False

    def is_stalled(self) -> bool:
        return self._idle_looks >= _LOOKS_UNTIL_STALLED

    def look(self) -> bool:
        """Check on the worker, and say whether it needs restarting."""
        if self._is_working or not any(waiting_work().values()):
            self._start_counting_again()
            return False
        self._idle_looks += 1
        if self._idle_looks == 1:
            # The message about new work may still be on its way.
            return False
        if not broker_answers():
            # A restart cannot help. The worker connects again by itself.
            self._unanswered_calls = 0
            return False
        # Other workers may take some of these messages, so enough are sent for all.
        wake_workers(MAX_WAKES)
        self._unanswered_calls += 1
        return self._unanswered_calls > _CALLS_UNTIL_RESTART

    def keep_looking(self, restart: Callable[[], None]) -> None:
        def for_ever() -> None:
            while True:
                sleep(_LOOK_EVERY_SECONDS if self._idle_looks else _QUIET_LOOK_EVERY_SECONDS)
                # The heartbeat already logs a database that cannot be reached.
                with suppress(Error):
                    if self.look():
                        logging.getLogger(__name__).error("A worker has stopped taking work, and restarts.")
                        restart()
                connection.close_if_unusable_or_obsolete()

        Thread(target=for_ever, daemon=True).start()

    def _start_counting_again(self) -> None:
        self._idle_looks = 0
        self._unanswered_calls = 0


watchdog = Watchdog()
