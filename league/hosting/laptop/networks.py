"""The networks that this machine is on, and which of them is likeliest to be the room's wifi."""

import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import psutil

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


def own_addresses() -> list[str]:
    """Return every address of this machine, as a browser would put it in the Host header."""
    entries = [entry for addresses in psutil.net_if_addrs().values() for entry in addresses]
    ipv4 = [entry.address for entry in entries if entry.family == socket.AF_INET]
    ipv6 = [f"[{entry.address.partition('%')[0]}]" for entry in entries if entry.family == socket.AF_INET6]
    return ipv4 + ipv6
