"""The address by which other people's phones reach this site."""

import socket
from ipaddress import ip_address

import psutil
from django.conf import settings
from django.http import HttpRequest

_VIRTUAL = (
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


def room_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be on the room's wifi first."""
    stats = psutil.net_if_stats()
    found = [
        (name.lower(), ip_address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in stats and stats[name].isup
    ]
    usable = [
        (name, address) for name, address in found if not address.is_loopback and not address.is_link_local
    ]
    usable.sort(
        key=lambda each: (
            each[0].startswith(_VIRTUAL),
            not each[1].is_private,
            not each[0].startswith(("wl", "wi", "en0")),
        )
    )
    return [str(address) for _, address in usable]


def for_others(request: HttpRequest, path: str) -> str:
    """An organiser at their own laptop is on localhost, which would lead a phone to itself."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def for_the_terminal(path: str) -> str:
    """A link for a command to print. With no stated address, that of a plain `serve`."""
    return (settings.SITE_URL or "http://127.0.0.1:8000") + path
