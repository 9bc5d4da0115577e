"""The worker processes that `serve` keeps alive. Running this module is one worker."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable
from threading import Thread

import django

from league.celery import app

logger = logging.getLogger(__name__)


def run_worker() -> None:
    # Django's checks would load every page, which a worker has no use for.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # The solo pool needs no fork, which Windows lacks.
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", "--pool=solo", "--concurrency=1", *quiet])


class Workers:
    def __init__(self, count: int, ended: Callable[[int], None]) -> None:
        """`ended` is told the id of each process that has gone."""
        self._ended = ended
        self._processes = [_spawn() for _ in range(count)]

    def restart_dead(self) -> None:
        for index, process in enumerate(self._processes):
            if process.poll() is not None:
                logger.warning("A worker stopped with code %s. Starting another.", process.returncode)
                process.communicate()
                self._ended(process.pid)
                self._processes[index] = _spawn()

    def stop(self) -> None:
        # Nothing is lost by a kill: a chunk is saved whole or not at all, and its lease runs out.
        for process in self._processes:
            process.kill()
            process.communicate()
        for process in self._processes:
            self._ended(process.pid)


def _spawn() -> subprocess.Popen[bytes]:
    # In its own session a worker does not hear the terminal's Ctrl-C, so only `serve` answers it.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, start_new_session=True
    )


def _exit_with_parent() -> None:
    # The pipe closes however the parent dies, so even a killed `serve` leaves no orphan.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    Thread(target=_exit_with_parent, daemon=True).start()
    django.setup()
    run_worker()
