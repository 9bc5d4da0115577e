"""The `serve` command, which runs the web server, the workers and the sweep together."""

import os
import shutil
import socket
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import closing
from functools import partial
from threading import Thread
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.urls import reverse

from league import demo
from league.arena.queue import heartbeats
from league.arena.sweeping import sweep_for_ever
from league.clubs.models import User
from league.clubs.one_time_links import new_host_link
from league.competitions.models.bot_play import Leaderboard
from league.competitions.standings import ratings
from league.core.addresses import as_written_in_url, is_loopback
from league.core.errors import RefusedError
from league.hosting import chores, room
from league.hosting.backups import automatic
from league.hosting.web.server import APPLICATION, uvicorn_options
from league.hosting.workers import Workers
from league.management import base

# Listening on one of these accepts connections to any of the machine's addresses.
_WILDCARD_HOSTS = ("0.0.0.0", "::")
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
            const="0.0.0.0",
            default="127.0.0.1",
            help="the address to listen on; with none, every address, so that phones on the same wifi can score "
            "(default: this machine only)",
        )
        parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")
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
        # Listening comes first, so that a second `serve` on the same port fails before it touches anything.
        listeners = _listen(host, port)
        # With --port 0 the system has picked the port, so it is read back from the socket.
        port = listeners[0].getsockname()[1]
        address = settings.SITE_URL if settings.PRODUCTION else _local_address(host, port)
        chores.stop_on_signals()
        try:
            lines = self._prepare(address, with_demo=options["demo"])
            lines += self._let_phones_in(address, host, port)
            lines.append("Press Ctrl-C to stop.")
            # The workers stop first, so that the last backup has all that they saved.
            with chores.doing_chores(), closing(Workers(workers, on_exit=heartbeats.forget)) as pool:
                web_thread = _start_web_server(listeners)
                self._tell("\n".join(lines))
                if self.first_link:
                    _open_browser(self.first_link)
                sweep_for_ever(partial(_supervise, pool, web_thread))
        except KeyboardInterrupt:
            self._tell("\nStopped.")

    def _tell(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def _let_phones_in(self, address: str, host: str, port: int) -> list[str]:
        """Choose the address that links and QR codes use, and return what to tell the user."""
        if settings.PRODUCTION:
            return []
        if host in _WILDCARD_HOSTS:
            watcher = room.Room(address, port)
            lines = watcher.look()
            watcher.keep_looking(self._tell)
            return [*lines, ""]
        settings.ALLOWED_HOSTS.append(as_written_in_url(host))
        if is_loopback(host):
            room.use_addresses(address, settings.SITE_URL)
            return []
        room.use_addresses(address, settings.SITE_URL or f"http://{as_written_in_url(host)}:{port}")
        return [f"Phones on the same wifi, and the QR codes, use {settings.SITE_URL}/", ""]

    def _prepare(self, address: str, *, with_demo: bool) -> list[str]:
        """Get the data ready, and return what to tell the user."""
        automatic.back_up_before_migrating()
        call_command("migrate", verbosity=0, interactive=False)
        is_new_site = not User.objects.exists()
        # A site from before the leaderboard was stored would show an empty one until a worker ran.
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


def _listen(host: str, port: int) -> list[socket.socket]:
    listener = _new_listener(host, port)
    if host in _WILDCARD_HOSTS or is_loopback(host) or settings.PRODUCTION:
        return [listener]
    # Over plain HTTP a password is taken only on loopback, so the organiser needs the site to be there too.
    return [listener, _new_listener("127.0.0.1", listener.getsockname()[1])]


def _new_listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Phones are given an IPv4 address, so `::` must take IPv4 connections too.
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, OverflowError, ValueError) as error:
        raise RefusedError(
            f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port."
        ) from None


def _start_web_server(listeners: list[socket.socket]) -> Thread:
    config = uvicorn.Config(APPLICATION, workers=1, **uvicorn_options())
    config.load()
    thread = Thread(target=uvicorn.Server(config).run, args=(listeners,), daemon=True)
    thread.start()
    return thread


def _supervise(pool: Workers, web_thread: Thread) -> None:
    if not web_thread.is_alive():
        raise RefusedError("The web server has stopped, for the reason above. Start it again.")
    pool.restart_dead()


def _open_browser(link: str) -> None:
    # On Linux with no desktop, Python would start a text browser in this very terminal.
    has_desktop = sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    if sys.stdout.isatty() and has_desktop:
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def _local_address(host: str, port: int) -> str:
    """Return the address at which a browser on this machine reaches the site."""
    name = as_written_in_url(host) if is_loopback(host) else "localhost"
    return f"http://{name}:{port}"
