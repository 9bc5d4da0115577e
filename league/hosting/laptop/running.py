"""The laptop that `serve` is running on, as its own pages see it. They are served by the same process."""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from threading import Event

from django.conf import settings
from django.db import connection

from league.core.threads import in_a_thread
from league.hosting.laptop.awake import StayingAwake
from league.hosting.laptop.records import Served
from league.hosting.laptop.restoring import Outcome
from league.hosting.laptop.room import Room
from league.hosting.web.embedded import EmbeddedServer

_LOOK_EVERY_SECONDS = 1


class Ending(Enum):
    STOP = auto()
    START_AGAIN = auto()


class Laptop:
    def __init__(self, server: EmbeddedServer, *, is_demo: bool = False) -> None:
        self.server = server
        self.is_demo = is_demo
        self.room = Room(server)
        self.awake = StayingAwake()
        self.run_id = secrets.token_hex(8)
        #: A page sets this, and `serve` then acts on it.
        self.ending: Ending | None = None
        #: How the restore with which this run began went, until the host has been told.
        self.restored: Outcome | None = None

    @contextmanager
    def running(self, tell: Callable[[str], None]) -> Iterator[None]:
        """Make this the current laptop, and follow its networks and its nights for the length of the block."""
        global _current
        served = Served.load(settings.DATA_DIR)
        replace(served, local=self.server.local_address, run_id=self.run_id).save(settings.DATA_DIR)
        _current = self
        with in_a_thread(partial(self._keep_looking, tell)):
            yield

    def _keep_looking(self, tell: Callable[[str], None], finished: Event) -> None:
        with closing(self.awake), closing(self.room), closing(connection):
            while not finished.wait(_LOOK_EVERY_SECONDS):
                try:
                    if lines := self.room.look():
                        tell("\n".join(["This machine's address has changed.", *lines]))
                    self.awake.look()
                except Exception:
                    logging.getLogger(__name__).exception(
                        "Could not follow the laptop's networks and nights."
                    )
                    connection.close()


_current: Laptop | None = None


def current() -> Laptop | None:
    """Return None on a server, which means under `web` or in production."""
    return _current


def address_by_name() -> str:
    return _current.room.address_by_name if _current else ""
