"""Threads beside a worker's main one, for online games' moves, for trials, and for work that waits for remote bots."""

import logging
import random
import sys
from collections.abc import Callable, Hashable
from threading import Event, Thread
from time import monotonic

from django.db import Error, connection

from league.arena.online_moves import is_anything_due
from league.arena.queue.kinds import Lane
from league.arena.queue.scheduling import Queue, queues_in
from league.celery import wake_workers

logger = logging.getLogger(__name__)

_MOST_THREADS = 16
# Each can fill a sandbox's memory.
_MOST_TRIALS = 6
_MOST_FOR_AN_OWNER = 4
# After this long a thread ends with its piece of work, so that a queue which found no room gets a turn.
_TURN_SECONDS = 30
_LOOK_FOR_MOVES_SECONDS = 0.1
# On a site where nobody has played online lately, the first move can wait a little longer.
_QUIET_LOOK_SECONDS = 0.5
_QUIET_AFTER_SECONDS = 300
_LOOK_WHILE_BUSY_SECONDS = 0.5
_AFTER_A_FAULT_SECONDS = 2
# A move gives up the GIL at each of its hundreds of calls to the database and the sandbox. While a series is being
# played it waits this long to get it back, and Python's own 5 ms would add up to more than a second.
_SWITCH_SECONDS = 0.0002


class LaneThreads:
    """The threads of one lane. A queue has one at most, so that a worker asks a bot one thing at a time."""

    def __init__(
        self, lane: Lane, when_done: Callable[[], None] = lambda: None, most: int = _MOST_THREADS
    ) -> None:
        self._lane = lane
        self._most = most
        self._when_done = when_done
        #: They are keyed by their queue's owner and name.
        self._threads: dict[tuple[int | None, Hashable], Thread] = {}

    def start(self) -> None:
        """Give a thread to each queue that has work, while there is room. Only one thread may call this."""
        self._threads = {key: thread for key, thread in self._threads.items() if thread.is_alive()}
        queues = queues_in(self._lane)
        random.shuffle(queues)
        for queue in queues:
            owners_queues = [name for owner, name in self._threads if owner == queue.owner]
            has_had_share = queue.owner is not None and len(owners_queues) >= _MOST_FOR_AN_OWNER
            if len(self._threads) < self._most and not has_had_share and queue.name not in owners_queues:
                thread = Thread(target=self._work, args=(queue,), daemon=True)
                self._threads[queue.owner, queue.name] = thread
                thread.start()

    def _work(self, queue: Queue) -> None:
        """Work through a queue. If the worker is stopped meanwhile, the lease runs out and the piece is done again."""
        until = monotonic() + _TURN_SECONDS
        try:
            while queue.work() and monotonic() < until:
                pass
            self._when_done()
        except Error as error:
            logger.warning("A worker cannot use the database: %s", error)
        finally:
            connection.close()


# Their results can lead to more work, which an idle main thread would not see until it was woken.
_side_lanes = [
    LaneThreads(Lane.TRIALS, when_done=wake_workers, most=_MOST_TRIALS),
    LaneThreads(Lane.REMOTE, when_done=wake_workers),
]


def start_side_work() -> None:
    for lane in _side_lanes:
        lane.start()


def keep_starting_side_work(finished: Event) -> None:
    """Start trials and remote work as they come, while the main thread is too busy to be woken for them."""
    try:
        while not finished.wait(_LOOK_WHILE_BUSY_SECONDS):
            start_side_work()
    except Error as error:
        logger.warning("A worker cannot use the database: %s", error)
    finally:
        connection.close()


def look_for_moves(finished: Event) -> None:
    """Start threads for online games' moves as they fall due, until `finished` is set."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    threads = LaneThreads(Lane.MOVES)
    quiet_from = 0.0
    while not finished.wait(_LOOK_FOR_MOVES_SECONDS if monotonic() < quiet_from else _QUIET_LOOK_SECONDS):
        try:
            if is_anything_due():
                quiet_from = monotonic() + _QUIET_AFTER_SECONDS
                threads.start()
        except Error as error:
            logger.warning("A worker cannot use the database: %s", error)
            connection.close()
            finished.wait(_AFTER_A_FAULT_SECONDS)
