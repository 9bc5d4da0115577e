"""Network addresses: the site's own, and that of the visitor."""

import logging
from functools import cache
from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest

_MAX_ADDRESS_LENGTH = 64


def is_loopback(host: str) -> bool:
    """Say whether a host name or an IP address always means this very machine."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    # A socket that listens on both kinds of address gives 127.0.0.1 as ::ffff:127.0.0.1.
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped.is_loopback
    return address.is_loopback


def as_written_in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def for_others(request: HttpRequest, path: str) -> str:
    """Return an absolute link for other people to open.

    SITE_URL is preferred to the request's address. An organiser at their own laptop is on localhost, and a link
    to localhost would lead a phone to itself.
    """
    site_address: str = settings.SITE_URL
    if site_address:
        return site_address + path
    return request.build_absolute_uri(path)


def address_of(request: HttpRequest) -> str:
    """Return the visitor's address, believing only as many proxies as the settings state."""
    forwarded = request.headers.get("X-Forwarded-For")
    if not forwarded or not settings.PROXY_COUNT:
        return str(request.META.get("REMOTE_ADDR", ""))
    addresses = forwarded.split(",")
    if len(addresses) < settings.PROXY_COUNT:
        _report_missing_proxies(len(addresses))
    believed = addresses[-settings.PROXY_COUNT :]
    return believed[0].strip()[:_MAX_ADDRESS_LENGTH]


@cache
def _report_missing_proxies(count: int) -> None:
    """Log the mistake. The cache keeps it from being logged again for every request."""
    logging.getLogger(__name__).error(
        "GARBAGE_PROXY_COUNT is %s, but a request came through only %s. Set it to the real number of proxies.",
        settings.PROXY_COUNT,
        count,
    )


def is_encrypted_or_local(request: HttpRequest) -> bool:
    """Say whether a request is safe from others on the network, by using HTTPS or never leaving this machine."""
    return request.is_secure() or is_from_this_machine(request)


def is_from_this_machine(request: HttpRequest) -> bool:
    # Behind a proxy on the same machine, every request seems to come from loopback.
    is_proxied = "X-Forwarded-For" in request.headers
    return not is_proxied and is_loopback(request.META.get("REMOTE_ADDR", ""))
