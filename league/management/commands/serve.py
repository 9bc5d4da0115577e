"""The `serve` command, which runs the web server, the workers and the sweep together."""

import os
import shutil
import subprocess
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import closing, nullcontext
from functools import partial
from threading import Thread
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import call_command
from django.urls import reverse

from league import demo
from league.arena.queue import heartbeats
from league.arena.sweeping import sweep_while
from league.clubs.models import User
from league.clubs.one_time_links import new_host_link
from league.competitions.models.bot_play import Leaderboard
from league.competitions.standings import ratings
from league.core.errors import RefusedError
from league.hosting import chores
from league.hosting.backups import automatic
from league.hosting.laptop.records import DEFAULT_PORT, EXIT_CANNOT_LISTEN
from league.hosting.laptop.restoring import restore_if_waiting
from league.hosting.laptop.running import Ending, Laptop
from league.hosting.web.embedded import EVERY_ADDRESS, LOOPBACK, CannotListenError, EmbeddedServer
from league.hosting.workers import Workers
from league.management import base

_MAX_WORKERS = 32
_MAX_DEFAULT_WORKERS = 4


class Command(base.Command):
    help = "Migrate the database, then run the site, its workers and the sweep until Ctrl-C."
    #: The welcome link, the first time that a site is run.
    first_link: str | None = None

    def add_arguments(self, parser: ArgumentParser) -> None:
        default_workers = _default_worker_count()
        parser.add_argument("--demo", action="store_true", help="run a demo club, apart from any real data")
        parser.add_argument(
            "--host",
            nargs="?",
            const=EVERY_ADDRESS,
            default=LOOPBACK,
            help="the address to listen on; with none, every address, so that phones on the same wifi can score "
            "(default: this machine only)",
        )
        parser.add_argument(
            "--port", type=int, default=DEFAULT_PORT, help="default: %(default)s; 0 picks a free one"
        )
        parser.add_argument(
            "--workers",
            type=int,
            choices=range(_MAX_WORKERS + 1),
            metavar="N",
            default=default_workers,
            help=f"worker processes that play bots (default: {default_workers})",
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if options["demo"]:
            demo.refuse_in_production()
        server = self._take_port(host, port)
        laptop = None if settings.PRODUCTION else Laptop(server, is_demo=options["demo"])
        chores.stop_on_signals()
        try:
            self._run(server, laptop, workers, with_demo=options["demo"])
        except KeyboardInterrupt:
            self._tell("")
        else:
            if laptop and laptop.ending == Ending.START_AGAIN:
                self._tell("Starting again.")
                _start_again(server)
        self._tell("Stopped.")

    def _take_port(self, host: str, port: int) -> EmbeddedServer:
        try:
            # Over plain HTTP a password is taken only on loopback, so the organiser needs the site to be there too.
            return EmbeddedServer(host, port, also_on_loopback=not settings.PRODUCTION)
        except CannotListenError as error:
            self.stderr.write(f"Error: {error} Choose another with --host or --port.")
            raise SystemExit(EXIT_CANNOT_LISTEN) from None

    def _run(self, server: EmbeddedServer, laptop: Laptop | None, workers: int, *, with_demo: bool) -> None:
        """Run until a signal comes, or the host ends it on This laptop."""
        if laptop:
            laptop.restored = restore_if_waiting()
        lines = self._prepare(server.local_address if laptop else settings.SITE_URL, with_demo=with_demo)
        if laptop and (for_phones := laptop.room.look()):
            lines += [*for_phones, ""]
        # The workers stop first, so that the last backup has all that they saved.
        with (
            chores.doing_chores(),
            closing(Workers(workers, on_exit=heartbeats.forget)) as pool,
            laptop.running(self._tell) if laptop else nullcontext(),
        ):
            server.start()
            self._tell("\n".join([*lines, "Press Ctrl-C to stop."]))
            if self.first_link:
                _open_browser(self.first_link)
            sweep_while(partial(_supervise, pool, server, laptop))

    def _tell(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def _prepare(self, address: str, *, with_demo: bool) -> list[str]:
        """Get the data ready, and return what to tell the user."""
        automatic.back_up_before_migrating()
        call_command("migrate", verbosity=0, interactive=False)
        is_new_site = not User.objects.exists()
        # A site that has just been upgraded would show an empty leaderboard until a worker ran.
        if not Leaderboard.objects.exists():
            ratings.work_out(Leaderboard.objects.create(pk=1).pk)
        # The last run's messages are stale. The sweep sends new ones for any work that is waiting.
        shutil.rmtree(settings.QUEUE_DIR, ignore_errors=True)
        settings.QUEUE_DIR.mkdir(exist_ok=True)

        lines = [
            "",
            f"Garbage League is running at {address}/",
            f"Its data folder is {settings.DATA_DIR}",
            "",
        ]
        if with_demo:
            password = demo.ensure_demo() or "(the one that you chose)"
            lines += [
                "Sign in as the demo organiser:",
                f"  username: {demo.USERNAME}",
                f"  password: {password}",
                "",
            ]
            if seat := demo.waiting_seat():
                lines += ["A seat is waiting for you at one of its tables:", f"  {address}{seat}", ""]
        if secret := new_host_link():
            link = address + reverse("welcome", args=[secret])
            self.first_link = link if is_new_site else None
            purpose = "try it as the site's host" if with_demo else "make your own account and club"
            lines += [f"To {purpose}, open this one-time link:", f"  {link}", ""]
        if with_demo:
            lines += [
                "The demo's data is kept apart. For a real club, run `garbage-league serve --host`.",
                "",
            ]
        return lines


def _default_worker_count() -> int:
    """One worker for each core except the one left for the web server, within limits."""
    cores = os.cpu_count() or 1
    spare_cores = max(1, cores - 1)
    return min(spare_cores, _MAX_DEFAULT_WORKERS)


def _supervise(pool: Workers, server: EmbeddedServer, laptop: Laptop | None) -> bool:
    """Replace any worker that has died, and say whether the site should go on."""
    if not server.is_alive:
        raise RefusedError("The web server has stopped, for the reason above. Start it again.")
    pool.restart_dead()
    return laptop is None or laptop.ending is None


def _start_again(server: EmbeddedServer) -> NoReturn:
    """Run the same command in a new Python, so that nothing from before a restore stays in memory."""
    server.stop()
    command = [sys.executable, *sys.orig_argv[1:], "--host", server.host, "--port", str(server.port)]
    if sys.platform == "win32":
        # There `execv` would end this process and start another, which whatever started this one could not follow.
        chores.ignore_signals()
        raise SystemExit(subprocess.call(command))
    os.execv(sys.executable, command)


def _open_browser(link: str) -> None:
    # On Linux with no desktop, Python would start a text browser in this very terminal.
    has_desktop = sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    if sys.stdout.isatty() and has_desktop:
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()
