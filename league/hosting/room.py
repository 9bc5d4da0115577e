"""The address by which phones in the room reach a laptop, which can change while the site runs."""

import json
import logging
import socket
import time
from collections.abc import Callable
from ipaddress import IPv4Address
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import psutil
from django.conf import settings
from django.db import connection

from league.clubs.services import note_new_address

# Containers, virtual machines and VPNs give their network interfaces names that start like this.
_VIRTUAL_PREFIXES = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "vmware",
    "virtualbox",
    "tun",
    "utun",
    "wg",
    "bridge",
)
# Wifi is usually called wlan0 or wlp3s0 on Linux, Wi-Fi on Windows, and en0 on macOS.
_WIFI_PREFIXES = ("wl", "wi", "en0")
_LOOK_EVERY_SECONDS = 1


class Interface(NamedTuple):
    """One IPv4 address of a network interface, with the interface's name in lower case."""

    name: str
    address: IPv4Address

    @property
    def is_virtual(self) -> bool:
        return self.name.startswith(_VIRTUAL_PREFIXES)


def interfaces() -> list[Interface]:
    """Return this machine's IPv4 addresses, with the likeliest to be on the room's wifi first."""
    stats = psutil.net_if_stats()
    found = []
    for name, addresses in psutil.net_if_addrs().items():
        if name in stats and stats[name].isup:
            ipv4 = [IPv4Address(entry.address) for entry in addresses if entry.family == socket.AF_INET]
            found += [Interface(name.lower(), address) for address in ipv4]
    usable = [each for each in found if not each.address.is_loopback and not each.address.is_link_local]
    return sorted(usable, key=_likeliest_first)


def _likeliest_first(interface: Interface) -> tuple[bool, bool, bool]:
    """Prefer real hardware, then a private address, then wifi. False sorts before True."""
    is_public = not interface.address.is_private
    is_not_wifi = not interface.name.startswith(_WIFI_PREFIXES)
    return interface.is_virtual, is_public, is_not_wifi


class Served(NamedTuple):
    """The addresses that `serve` last had. They are stored for other commands, and for its next run."""

    #: Where a browser on this machine reaches the site.
    local: str = "http://127.0.0.1:8000"
    #: Where phones reach it. It is empty if the last run let none in.
    for_phones: str = ""
    #: The last address that phones were given, even if that was in an earlier run.
    last_for_phones: str = ""


def _record() -> Path:
    return Path(settings.DATA_DIR, "addresses.json")


def last_served() -> Served:
    try:
        return Served(**json.loads(_record().read_text("utf-8")))
    except (OSError, ValueError):
        return Served()


def for_the_terminal(path: str) -> str:
    """Return an absolute link for a command to print."""
    served = last_served()
    return (settings.SITE_URL or served.for_phones or served.local) + path


def use_addresses(local: str, for_phones: str) -> None:
    """Give links and QR codes the address for phones, and tell the clubs if they were given another before."""
    before = last_served().last_for_phones
    settings.SITE_URL = for_phones
    if before and for_phones and for_phones != before:
        note_new_address(before)
    served = Served(local, for_phones, for_phones or before)
    _record().write_text(json.dumps(served._asdict()), "utf-8")


class Room:
    """Follows the machine from one network to another, while `serve` listens on every address."""

    def __init__(self, local: str, port: int) -> None:
        self._local = local
        self._port = port
        self._chosen_address: str = settings.SITE_URL
        # Many networks let a phone find a machine by its name.
        name = socket.gethostname().partition(".")[0]
        self._fixed_hosts = [*settings.ALLOWED_HOSTS, socket.gethostname(), name, f"{name}.local"]
        self._seen: list[Interface] | None = None

    def look(self) -> list[str]:
        """Catch up with the machine's addresses. Return what to tell the user, if that has changed anything."""
        present = interfaces()
        if present == self._seen:
            return []
        settings.ALLOWED_HOSTS = self._fixed_hosts + _own_addresses()
        candidates = [f"http://{each.address}:{self._port}" for each in present]
        # When the wifi drops for a moment, a virtual network must not take its place.
        is_between_networks = all(each.is_virtual for each in present) and bool(settings.SITE_URL)
        likeliest = settings.SITE_URL if is_between_networks else next(iter(candidates), "")
        address = self._chosen_address or likeliest
        is_news = self._seen is None or address != last_served().for_phones
        if is_news:
            use_addresses(self._local, address)
        self._seen = present
        return _in_words(address, candidates) if is_news else []

    def keep_looking(self, tell: Callable[[str], None]) -> None:
        def for_ever() -> None:
            while True:
                time.sleep(_LOOK_EVERY_SECONDS)
                try:
                    if lines := self.look():
                        tell("\n".join(["This machine's address has changed.", *lines]))
                except Exception:
                    logging.getLogger(__name__).exception("Could not follow a change of address.")
                connection.close()

        Thread(target=for_ever, daemon=True).start()


def _own_addresses() -> list[str]:
    """Return every address of this machine, as a browser would put it in the Host header."""
    entries = [entry for addresses in psutil.net_if_addrs().values() for entry in addresses]
    ipv4 = [entry.address for entry in entries if entry.family == socket.AF_INET]
    ipv6 = [f"[{entry.address.partition('%')[0]}]" for entry in entries if entry.family == socket.AF_INET6]
    return ipv4 + ipv6


def _in_words(address: str, candidates: list[str]) -> list[str]:
    if not address:
        return ["This machine is on no network, so no phone can reach it yet. Join the wifi."]
    lines = [f"Phones on the same wifi, and the QR codes, use {address}/"]
    if others := [each for each in candidates if each != address]:
        lines.append(f"If that is the wrong network, set GARBAGE_SITE_URL to one of: {', '.join(others)}")
    return lines
