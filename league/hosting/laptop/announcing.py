"""Announcing the site's `.local` name on the room's network, by multicast DNS."""

import logging
from ipaddress import IPv4Address

import zeroconf
from django.utils.crypto import salted_hmac

_WEB_SITES = "_http._tcp.local."


def local_name() -> str:
    """Return a name such as garbage-3fa9c1.local.

    It follows from the secret key. So two clubs in one building differ, and a backup takes it to a new laptop.
    """
    digest = salted_hmac("local name", "", algorithm="sha256").hexdigest()
    return f"garbage-{digest[:6]}.local"


class Announcer:
    def __init__(self, port: int) -> None:
        self._port = port
        self._address: IPv4Address | None = None
        self._responder: zeroconf.Zeroconf | None = None

    @property
    def is_announcing(self) -> bool:
        return self._responder is not None

    def announce(self, address: IPv4Address | None) -> None:
        """Answer to the name with this address, on its own network alone. With None, stop answering."""
        if address == self._address:
            return
        self._address = address
        if self._responder:
            self._responder.close()
            self._responder = None
        try:
            self._responder = self._start(address) if address else None
        except (OSError, RuntimeError, zeroconf.Error) as error:
            logging.getLogger(__name__).warning("Could not announce %s: %r", local_name(), error)

    def _start(self, address: IPv4Address) -> zeroconf.Zeroconf:
        name = local_name()
        service = zeroconf.ServiceInfo(
            _WEB_SITES,
            f"{name.removesuffix('.local')}.{_WEB_SITES}",
            port=self._port,
            addresses=[address.packed],
            server=f"{name}.",
        )
        responder = zeroconf.Zeroconf(interfaces=[str(address)])
        try:
            # After a crash, other machines still remember the name. Checking that it is free would find it taken.
            responder.register_service(service, cooperating_responders=True)
        except zeroconf.Error:
            responder.close()
            raise
        return responder
