"""What the scheduler does besides the sweep: making backups, and clearing out sign-ins that have expired."""

import logging
import signal
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Event

from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection

from league.core.threads import in_a_thread
from league.hosting.backups import automatic

_LOOK_EVERY_SECONDS = 2
_CLEAR_EVERY_SECONDS = 3600
# On a site where something ends every few seconds, backups still take up only a fifth of one core.
_REST_FOR_EACH_SECOND_OF_WORK = 4
# Closing the terminal's window sends SIGHUP, or on Windows SIGBREAK.
_STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


def stop_on_signals() -> None:
    """Make each way of stopping the process raise KeyboardInterrupt, so that the last backup is made."""
    for number in _STOP_SIGNALS:
        # `nohup` asks for the closing of the terminal to be ignored.
        is_under_nohup = number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN
        if not is_under_nohup:
            signal.signal(number, _stop)


def ignore_signals() -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _stop(*details: object) -> None:
    # A second signal would cut the last backup short, and a closing terminal sends two.
    ignore_signals()
    raise KeyboardInterrupt


def doing_chores() -> AbstractContextManager[None]:
    """Do the chores in a thread for the length of the block, and make a last backup when it ends."""
    return in_a_thread(_work)


def _work(finished: Event) -> None:
    next_clearing = time.monotonic()
    while not finished.is_set():
        began = time.monotonic()
        with _failure_logged():
            automatic.catch_up()
            if began >= next_clearing:
                next_clearing = began + _CLEAR_EVERY_SECONDS
                SessionStore.clear_expired()
        connection.close_if_unusable_or_obsolete()
        rest = (time.monotonic() - began) * _REST_FOR_EACH_SECOND_OF_WORK
        finished.wait(max(rest, _LOOK_EVERY_SECONDS))
    with _failure_logged():
        automatic.catch_up(is_stopping=True)
    connection.close()


@contextmanager
def _failure_logged() -> Iterator[None]:
    try:
        yield
    except (Error, OSError) as error:
        logging.getLogger(__name__).warning("The scheduler could not do its chores: %s", error)
