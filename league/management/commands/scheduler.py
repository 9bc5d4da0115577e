"""The `scheduler` command, which runs the sweep as a process of its own."""

import signal
from contextlib import suppress
from typing import Any

from league.arena.sweeping import sweep_for_ever
from league.management import base


class Command(base.Command):
    help = "Run the sweep, which wakes workers for timed starts and for work that was lost. `serve` runs its own."

    def handle(self, *args: Any, **options: Any) -> None:
        # This makes SIGTERM raise KeyboardInterrupt, so that it stops the sweep as cleanly as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            sweep_for_ever()
