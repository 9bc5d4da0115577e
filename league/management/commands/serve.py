import os
import shutil
import signal
import socket
from argparse import ArgumentParser
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.urls import reverse
from waitress.server import create_server

from league import demo
from league.arena.queue import heartbeats
from league.arena.sweeping import sweep_for_ever
from league.clubs.accounts import new_host_link
from league.core.addresses import room_addresses
from league.core.errors import RefusedError
from league.hosting.workers import Workers
from league.management import base
from league.wsgi import application

_EVERYWHERE = ("0.0.0.0", "::")


class Command(base.Command):
    help = "Migrate the database, then run the site, its workers and the sweep until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        spare_cores = max(1, min(4, (os.cpu_count() or 1) - 1))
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
        parser.add_argument("--workers", type=int, choices=range(33), metavar="N", default=spare_cores,
                            help=f"worker processes that play bots (default: {spare_cores})")  # fmt: skip

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if options["demo"]:
            demo.refuse_in_production()
        # Listening comes first, so that a second `serve` on the same port fails before it touches anything.
        listener = _listen(host, port)
        port = listener.getsockname()[1]
        address = settings.SITE_URL if settings.PRODUCTION else _address(host, port)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        pool = None
        try:
            lines = self._prepare(address, with_demo=options["demo"])
            lines += [*_open_to_the_room(host, port), "Press Ctrl-C to stop."]
            pool = Workers(workers, heartbeats.forget)
            server = create_server(
                application,
                sockets=[listener],
                threads=8,
                connection_limit=900,
                asyncore_use_poll=True,
                max_request_body_size=10_000_000,
                # Django is the one that decides how many proxies to believe.
                clear_untrusted_proxy_headers=not settings.PROXY_COUNT,
            )
            Thread(target=server.run, daemon=True).start()
            self.stdout.write("\n".join(lines))
            self.stdout.flush()
            sweep_for_ever(pool.restart_dead)
        except KeyboardInterrupt:
            self.stdout.write("\nStopped.")
        finally:
            if pool:
                pool.stop()

    def _prepare(self, address: str, *, with_demo: bool) -> list[str]:
        """Get the data ready, and return what to tell the user."""
        call_command("migrate", verbosity=0, interactive=False)
        # A half-written message would crash the worker that read it, and the sweep resends whatever matters.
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
        if secret := new_host_link():
            link = address + reverse("welcome", args=[secret])
            lines += ["To make your own account and club, open this one-time link:", f"  {link}", ""]
        return lines


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise RefusedError(
            f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port."
        ) from None


def _address(host: str, port: int) -> str:
    """The address to print. Also lets requests use that host's name."""
    name = f"[{host}]" if ":" in host else host
    everywhere = host in _EVERYWHERE
    settings.ALLOWED_HOSTS.append("*" if everywhere else name)
    return f"http://{'localhost' if everywhere else name}:{port}"


def _open_to_the_room(host: str, port: int) -> list[str]:
    """Choose the address for QR codes, if phones can reach us, and return what to tell the user."""
    if host not in _EVERYWHERE or settings.PRODUCTION:
        return []
    found = [f"http://{address}:{port}" for address in room_addresses()]
    if not settings.SITE_URL and not found:
        return [
            "This machine is on no network, so no phone can reach it. Join the wifi, and start again.",
            "",
        ]
    settings.SITE_URL = settings.SITE_URL or found[0]
    lines = [f"Phones on the same wifi, and the QR codes, use {settings.SITE_URL}/"]
    if others := [address for address in found if address != settings.SITE_URL]:
        lines.append(f"If that is the wrong network, set GARBAGE_SITE_URL to one of: {', '.join(others)}")
    return [*lines, ""]
