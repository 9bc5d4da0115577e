"""The `worker` command, which runs one worker as a process of its own."""

from typing import Any

from league.hosting.workers import run_worker
from league.management import base


class Command(base.Command):
    help = "Run one worker, which plays bots on one core. `serve` runs its own."

    def handle(self, *args: Any, **options: Any) -> None:
        run_worker()
