"""Running a loop in a thread for the length of a block."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread


@contextmanager
def in_a_thread(loop: Callable[[Event], None]) -> Iterator[None]:
    """Run `loop` in a thread. When the block ends, set the event that it was given, and wait for it to return."""
    finished = Event()
    thread = Thread(target=loop, args=(finished,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
