"""The `scheduler` command, which runs the sweep and the automatic backups as a process of its own."""

from contextlib import suppress
from typing import Any

from league.arena.sweeping import sweep_while
from league.hosting import chores
from league.management import base


class Command(base.Command):
    help = "Wake workers for timed starts and for work that was lost, and make the backups. `serve` runs its own."

    def handle(self, *args: Any, **options: Any) -> None:
        chores.stop_on_signals()
        with suppress(KeyboardInterrupt), chores.doing_chores():
            sweep_while(lambda: True)
