"""The worker processes that `serve` keeps alive. Run as a script, this module starts one worker."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

import django
import psutil

from league.celery import app

logger = logging.getLogger(__name__)


def run_worker(restart: Callable[[], None]) -> None:
    """Run a worker in this process. `restart` replaces the process if the worker stops taking work."""
    # This needs the models, and a worker of `serve` imports this module before Django is set up.
    from league.arena.watchdog import watchdog

    watchdog.keep_looking(restart)
    # Django's checks would load every page, which a worker has no use for.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    no_cluster_messages = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    # The solo pool is used because it does not fork, which Windows cannot do.
    app.start(["--quiet", "worker", "--pool=solo", "--concurrency=1", *no_cluster_messages])


class Workers:
    def __init__(self, count: int, on_exit: Callable[[int], None]) -> None:
        """Start `count` workers. `on_exit` is called with the process id of each one that ends."""
        self._on_exit = on_exit
        self._processes = [_spawn() for _ in range(count)]

    def restart_dead(self) -> None:
        for index, process in enumerate(self._processes):
            if process.poll() is not None:
                logger.warning("A worker stopped with code %s. Starting another.", process.returncode)
                process.communicate()
                self._on_exit(process.pid)
                self._processes[index] = _spawn()

    def close(self) -> None:
        # Killing a worker loses nothing. A chunk of games is saved whole or not at all, and an unsaved one
        # is played again when its lease runs out.
        for process in self._processes:
            _kill_children(process.pid)
            process.kill()
            process.communicate()
        for process in self._processes:
            self._on_exit(process.pid)


def _spawn() -> subprocess.Popen[bytes]:
    # In its own process group a worker does not receive the terminal's Ctrl-C, so only `serve` handles it.
    # In a session of its own, Linux would give it an equal share of the CPU whatever its priority.
    return subprocess.Popen([sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, process_group=0)


def _kill_children(pid: int) -> None:
    """Kill any process that a worker has started, which can only be the sandbox's compiler."""
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()


def _take_pipe_from_parent() -> int:
    """Move it away from standard input.

    On Windows, while a thread is reading standard input, starting a child or importing NumPy can hang.
    """
    pipe = os.dup(sys.stdin.fileno())
    null_device = os.open(os.devnull, os.O_RDONLY)
    os.dup2(null_device, sys.stdin.fileno())
    os.close(null_device)
    return pipe


def _exit_with_parent(pipe: int) -> None:
    # This read blocks until the parent's end of the pipe closes. That happens however the parent dies,
    # so even a killed `serve` leaves no orphan.
    os.read(pipe, 1)
    _exit_at_once()


def _exit_at_once() -> None:
    """End this worker. If `serve` is still running, it starts another."""
    _kill_children(os.getpid())
    os._exit(0)


if __name__ == "__main__":
    Thread(target=_exit_with_parent, args=(_take_pipe_from_parent(),), daemon=True).start()
    django.setup()
    run_worker(restart=_exit_at_once)
