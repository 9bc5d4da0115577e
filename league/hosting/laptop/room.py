"""Whether phones in the room can reach a laptop, and by what address. Both can change while the site runs."""

import socket
from dataclasses import replace
from threading import RLock
from typing import NamedTuple

from django.conf import settings

from league.clubs.services import note_new_address
from league.core.addresses import as_written_in_url, is_loopback
from league.hosting.laptop import networks
from league.hosting.laptop.announcing import Announcer, local_name
from league.hosting.laptop.networks import Interface
from league.hosting.laptop.records import Choices, Served
from league.hosting.web.embedded import EVERY_ADDRESS, LOOPBACK, WILDCARD_HOSTS, EmbeddedServer


def for_the_terminal(path: str) -> str:
    """Return an absolute link for a command to print."""
    served = Served.load(settings.DATA_DIR)
    return (settings.SITE_URL or served.for_phones or served.local) + path


class _Situation(NamedTuple):
    """All that the address for phones depends on."""

    host: str
    chosen_network: str
    interfaces: list[Interface]


class Room:
    """Follows the machine from one network to another, and keeps SITE_URL at the address that phones can reach."""

    def __init__(self, server: EmbeddedServer) -> None:
        self._server = server
        #: It is GARBAGE_SITE_URL, which overrules the machine's own address.
        self.fixed_address: str = settings.SITE_URL
        self._closed_host = server.host if is_loopback(server.host) else LOOPBACK
        self._open_host = EVERY_ADDRESS if is_loopback(server.host) else server.host
        self._fixed_hosts = [*settings.ALLOWED_HOSTS, as_written_in_url(server.host)]
        self._announcer = Announcer(server.port)
        self._seen: _Situation | None = None
        # A page and the thread that watches the networks can both look.
        self._lock = RLock()

    @property
    def lets_phones_in(self) -> bool:
        return not is_loopback(self._server.host)

    @property
    def networks_on_offer(self) -> list[Interface]:
        is_free_to_choose = self._server.host in WILDCARD_HOSTS and not self.fixed_address
        return networks.interfaces() if is_free_to_choose else []

    @property
    def network_in_use(self) -> Interface | None:
        in_use = (
            each for each in networks.interfaces() if self._address_of(each.address) == settings.SITE_URL
        )
        return next(in_use, None)

    @property
    def address_by_name(self) -> str:
        """The address that stays the same when the machine's number changes. It is empty unless it is announced."""
        return f"http://{local_name()}:{self._server.port}" if self._announcer.is_announcing else ""

    def let_phones_in(self, is_wanted: bool) -> None:
        with self._lock:
            self._server.listen_on(self._open_host if is_wanted else self._closed_host)
            choices = Choices.load(settings.DATA_DIR)
            replace(choices, lets_phones_in=is_wanted).save(settings.DATA_DIR)
            self.look()

    def choose_network(self, name: str) -> None:
        with self._lock:
            replace(Choices.load(settings.DATA_DIR), network=name).save(settings.DATA_DIR)
            self.look()

    def look(self) -> list[str]:
        """Catch up with the machine's addresses. Return what to tell the user, if that has changed anything."""
        with self._lock:
            chosen_network = Choices.load(settings.DATA_DIR).network
            now = _Situation(self._server.host, chosen_network, networks.interfaces())
            if now == self._seen:
                return []
            address = self._address_for_phones(now)
            is_news = self._seen is None or address != settings.SITE_URL
            settings.ALLOWED_HOSTS = self._fixed_hosts + (_own_names() if self.lets_phones_in else [])
            if is_news:
                self._use(address)
            self._announce()
            self._seen = now
            return self._in_words() if is_news else []

    def close(self) -> None:
        self._announcer.announce(None)

    def _address_for_phones(self, now: _Situation) -> str:
        if self.fixed_address or not self.lets_phones_in:
            return self.fixed_address
        if now.host not in WILDCARD_HOSTS:
            return self._address_of(now.host)
        chosen = [each for each in now.interfaces if each.name == now.chosen_network]
        # When the wifi drops for a moment, a virtual network must not take its place.
        is_between_networks = not chosen and all(each.is_virtual for each in now.interfaces)
        if is_between_networks and settings.SITE_URL:
            return settings.SITE_URL
        likeliest_first = chosen or now.interfaces
        return self._address_of(likeliest_first[0].address) if likeliest_first else ""

    def _address_of(self, host: object) -> str:
        return f"http://{as_written_in_url(str(host))}:{self._server.port}"

    def _use(self, address: str) -> None:
        """Give links and QR codes the address, and tell the clubs if they were given another before."""
        served = Served.load(settings.DATA_DIR)
        before = served.last_for_phones
        settings.SITE_URL = address
        self._server.last_visit = None
        if before and address and address != before:
            note_new_address(before)
        replace(served, for_phones=address, last_for_phones=address or before).save(settings.DATA_DIR)

    def _announce(self) -> None:
        has_name = settings.ANNOUNCES_NAME and self.lets_phones_in and not self.fixed_address
        network = self.network_in_use
        self._announcer.announce(network.address if has_name and network else None)

    def _in_words(self) -> list[str]:
        if not self.lets_phones_in:
            return []
        if not settings.SITE_URL:
            return ["This machine is on no network, so no phone can reach it yet. Join the wifi."]
        lines = [f"Phones on the same wifi, and the QR codes, use {settings.SITE_URL}/"]
        if len(self.networks_on_offer) > 1:
            lines.append("If that is the wrong network, choose another on the site's page This laptop.")
        return lines


def _own_names() -> list[str]:
    # Many networks let a phone find a machine by its name.
    name = socket.gethostname().partition(".")[0]
    return [local_name(), socket.gethostname(), name, f"{name}.local", *networks.own_addresses()]
