"""The address by which other people's phones reach this site."""

import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import psutil
from django.conf import settings
from django.http import HttpRequest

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
_DEFAULT_SERVE_ADDRESS = "http://127.0.0.1:8000"


class _Interface(NamedTuple):
    """One IPv4 address of a network interface, with the interface's name in lower case."""

    name: str
    address: IPv4Address


def room_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be on the room's wifi first."""
    usable = [
        interface
        for interface in _active_interfaces()
        if not interface.address.is_loopback and not interface.address.is_link_local
    ]
    usable.sort(key=_likeliest_first)
    return [str(interface.address) for interface in usable]


def _active_interfaces() -> list[_Interface]:
    stats = psutil.net_if_stats()
    interfaces = []
    for name, addresses in psutil.net_if_addrs().items():
        if name not in stats or not stats[name].isup:
            continue
        for entry in addresses:
            if entry.family == socket.AF_INET:
                interfaces.append(_Interface(name.lower(), IPv4Address(entry.address)))
    return interfaces


def _likeliest_first(interface: _Interface) -> tuple[bool, bool, bool]:
    """A sort key that prefers real hardware, then a private address, then wifi. False sorts before True."""
    is_virtual = interface.name.startswith(_VIRTUAL_PREFIXES)
    is_public = not interface.address.is_private
    is_not_wifi = not interface.name.startswith(_WIFI_PREFIXES)
    return is_virtual, is_public, is_not_wifi


def for_others(request: HttpRequest, path: str) -> str:
    """An absolute link for other people to open.

    SITE_URL is preferred to the request's address. An organiser at their own laptop is on localhost, and a link
    to localhost would lead a phone to itself.
    """
    site_address: str = settings.SITE_URL
    if site_address:
        return site_address + path
    return request.build_absolute_uri(path)


def for_the_terminal(path: str) -> str:
    """An absolute link for a command to print. Without SITE_URL, it uses the default address of `serve`."""
    site_address = settings.SITE_URL or _DEFAULT_SERVE_ADDRESS
    return site_address + path
