"""How many connections one web process can hold on this machine."""

import sys
from contextlib import suppress
from functools import cache

_MOST_FILES = 10_240  # macOS refuses a higher limit
# On Windows, `select` can watch no more sockets than this.
_WINDOWS_SOCKETS = 512
# Each thread has three SQLite files open, and some have a template or a static file too.
_OTHER_FILES = 80
_LONGEST_BACKLOG = 1024


@cache
def _open_file_limit() -> int:
    """macOS starts a process with 256 and Linux often with 1,024, but both let it ask for more."""
    if sys.platform == "win32":
        return _WINDOWS_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return wanted
    return soft


def backlog() -> int:
    """asyncio accepts this many connections at a time, before any can be turned away."""
    return min(_open_file_limit() // 16, _LONGEST_BACKLOG)


def most_connections() -> int:
    # A connection that is turned away is closed three turns of the event loop later.
    return max(_open_file_limit() - _OTHER_FILES - 3 * backlog(), 8)


def most_streams() -> int:
    """The other connections are kept for pages and scores. A phone that gets no stream polls instead."""
    return most_connections() * 3 // 4
