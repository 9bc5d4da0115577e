"""The `serve` command, which runs the web server, the workers and the sweep together."""

import os
import shutil
import signal
import socket
import sys
import webbrowser
from argparse import ArgumentParser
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
from league.clubs.accounts import new_host_link
from league.clubs.models import User
from league.competitions.models.ladders import Leaderboard
from league.competitions.standings import ratings
from league.core.addresses import room_addresses
from league.core.errors import RefusedError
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
        parser.add_argument("--demo", action="store_true", help="add a demo club, unless there is one")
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
        listener = _listen(host, port)
        # With --port 0 the system has picked the port, so it is read back from the socket.
        port = listener.getsockname()[1]
        if settings.PRODUCTION:
            address = settings.SITE_URL
        else:
            _allow_host(host)
            address = _local_address(host, port)
        # Both signals now raise KeyboardInterrupt, so that either one stops the workers too.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        pool = None
        try:
            lines = self._prepare(address, with_demo=options["demo"])
            lines += _choose_address_for_phones(host, port)
            lines.append("Press Ctrl-C to stop.")
            pool = Workers(workers, on_exit=heartbeats.forget)
            web_thread = _start_web_server(listener)
            automatic.keep_backing_up()
            self.stdout.write("\n".join(lines))
            self.stdout.flush()
            if self.first_link:
                _open_browser(self.first_link)
            sweep_for_ever(partial(_supervise, pool, web_thread))
        except KeyboardInterrupt:
            self.stdout.write("\nStopped.")
        finally:
            if pool:
                pool.stop()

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
            lines += ["To make your own account and club, open this one-time link:", f"  {link}", ""]
        return lines


def _default_worker_count() -> int:
    """One worker for each core except the one left for the web server, within limits."""
    cores = os.cpu_count() or 1
    spare_cores = max(1, cores - 1)
    return min(spare_cores, _MAX_DEFAULT_WORKERS)


def _is_ipv6(host: str) -> bool:
    return ":" in host


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if _is_ipv6(host) else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise RefusedError(
            f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port."
        ) from None


def _start_web_server(listener: socket.socket) -> Thread:
    config = uvicorn.Config(APPLICATION, workers=1, **uvicorn_options())
    config.load()
    thread = Thread(target=uvicorn.Server(config).run, args=([listener],), daemon=True)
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


def _as_written_in_url(host: str) -> str:
    return f"[{host}]" if _is_ipv6(host) else host


def _allow_host(host: str) -> None:
    """Let Django accept requests that are addressed to the host on which the server listens."""
    if host in _WILDCARD_HOSTS:
        settings.ALLOWED_HOSTS.append("*")
    else:
        settings.ALLOWED_HOSTS.append(_as_written_in_url(host))


def _local_address(host: str, port: int) -> str:
    """The address at which a browser on this machine reaches the site."""
    name = "localhost" if host in _WILDCARD_HOSTS else _as_written_in_url(host)
    return f"http://{name}:{port}"


def _choose_address_for_phones(host: str, port: int) -> list[str]:
    """Set SITE_URL, which QR codes use, if phones can reach the site. Returns the lines to tell the user."""
    if host not in _WILDCARD_HOSTS or settings.PRODUCTION:
        return []
    candidates = [f"http://{address}:{port}" for address in room_addresses()]
    if not settings.SITE_URL:
        if not candidates:
            return [
                "This machine is on no network, so no phone can reach it. Join the wifi, and start again.",
                "",
            ]
        settings.SITE_URL = candidates[0]
    lines = [f"Phones on the same wifi, and the QR codes, use {settings.SITE_URL}/"]
    others = [address for address in candidates if address != settings.SITE_URL]
    if others:
        lines.append(f"If that is the wrong network, set GARBAGE_SITE_URL to one of: {', '.join(others)}")
    return [*lines, ""]
