"""Work with remote bots is done in threads, so that waiting for them holds up nothing else."""

import logging
import random
from threading import Thread
from time import monotonic

from django.db import Error, connection

from league.arena.next_work import Queue, remote_queues
from league.celery import wake_workers

_MOST_THREADS = 16
_MOST_FOR_AN_OWNER = 4
# After this long a thread ends with its piece of work, so that a queue which found no room gets a turn.
_TURN_SECONDS = 30

#: By owner and queue name. A queue has one at most, so that one worker asks a bot one thing at a time.
_threads: dict[tuple[int, str], Thread] = {}


def start_threads() -> None:
    """Give a thread to each queue that has work, while there is room. Only the worker's main thread calls this."""
    for key in [key for key, thread in _threads.items() if not thread.is_alive()]:
        del _threads[key]
    queues = remote_queues()
    random.shuffle(queues)
    for queue in queues:
        owners_busy_queues = [name for owner, name in _threads if owner == queue.owner]
        has_room = len(_threads) < _MOST_THREADS and len(owners_busy_queues) < _MOST_FOR_AN_OWNER
        if has_room and queue.name not in owners_busy_queues:
            _threads[queue.owner, queue.name] = Thread(target=_work, args=(queue,), daemon=True)
            _threads[queue.owner, queue.name].start()


def _work(queue: Queue) -> None:
    """If the worker is stopped meanwhile, the lease runs out and the work is done again."""
    until = monotonic() + _TURN_SECONDS
    try:
        while queue.work() and monotonic() < until:
            pass
        wake_workers()
    except Error as error:
        logging.getLogger(__name__).warning("A worker cannot use the database: %s", error)
    finally:
        connection.close()
