"""The `worker` command, which runs one worker as a process of its own."""

import os
import sys
from typing import Any

from league.hosting.workers import run_worker
from league.management import base


class Command(base.Command):
    help = "Run one worker, which plays bots on one core. `serve` runs its own."

    def handle(self, *args: Any, **options: Any) -> None:
        run_worker(restart=_run_this_command_again)


def _run_this_command_again() -> None:
    """Replace the process and keep its id, so that recovery needs nothing else to be watching it."""
    _, *arguments = sys.orig_argv
    os.execv(sys.executable, [sys.executable, *arguments])
