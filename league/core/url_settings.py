"""Reading the settings that are addresses: those of the site, its database, Redis and its mail server.

An error never repeats the value, which may hold a password.
"""

import re
from collections.abc import Collection
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ

from league.core.addresses import as_written_in_url, is_loopback
from league.core.environment import refuse, text

_HOST_PATTERN = re.compile(r"\*|[a-z0-9.-]+|\[[a-f0-9:.]+\]")
_LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
_POSTGRESQL_SCHEMES = ("postgres", "postgresql", "psql", "pgsql")
_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
_ENCRYPTED_FROM_THE_START = ("smtp+ssl", "smtps")
_DEVELOPERS_MAIL = ("consolemail", "filemail", "memorymail", "dummymail")


def _read_url(name: str, schemes: Collection[str], example: str) -> SplitResult | None:
    """Split a variable's URL, and drop any final slash. Return None if the variable is not set."""
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        # A list of database servers has several ports, and so cannot be checked this way.
        has_good_port = "," in url.netloc or url.port != 0
    except ValueError:
        has_good_port = False
    if not has_good_port or url.fragment:
        refuse(f"{name} must be like {example}. In a password, write / as %2F, # as %23 and ? as %3F.")
    if url.scheme not in schemes:
        refuse(f"{name} must be like {example}.")
    return url._replace(path=url.path.rstrip("/"))


def _joined(url: SplitResult) -> str:
    # `geturl` would drop the two slashes of an address that has no host, as a socket's has none.
    query = f"?{url.query}" if url.query else ""
    return f"{url.scheme}://{url.netloc}{url.path}{query}"


def site_url() -> str:
    example = "https://league.example.org or http://192.168.1.20:8000, with no path"
    url = _read_url("GARBAGE_SITE_URL", ("http", "https"), example)
    if url is None:
        return ""
    host = as_written_in_url(url.hostname or "")
    if host == "*" or not _HOST_PATTERN.fullmatch(host) or url.path or url.query or "@" in url.netloc:
        refuse(f"GARBAGE_SITE_URL must be like {example}.")
    return _joined(url)


def allowed_hosts(site_address: str, *, with_loopback: bool) -> list[str]:
    """Return the host names that the site answers to. Its own is always among them."""
    hosts = text("GARBAGE_ALLOWED_HOSTS").lower().replace(",", " ").split()
    for host in hosts:
        if not _HOST_PATTERN.fullmatch(host):
            refuse(
                f"GARBAGE_ALLOWED_HOSTS takes host names with no scheme, port or wildcard, and has {host}."
            )
    if own_host := urlsplit(site_address).hostname:
        hosts.append(as_written_in_url(own_host))
    return hosts + _LOOPBACK_HOSTS if with_loopback else hosts


def database() -> dict[str, Any] | None:
    example = "postgres://user:password@host/name"
    url = _read_url("DATABASE_URL", (*_POSTGRESQL_SCHEMES, "sqlite"), example)
    if url is None:
        return None
    if not url.path:
        refuse(f"DATABASE_URL names no database. It must be like {example}.")
    return dict(environ.Env.db_url_config(_joined(url)))


def redis_url() -> str:
    example = "redis://host:6379/0"
    url = _read_url("REDIS_URL", ("redis", "rediss", "redis+socket"), example)
    if url is None:
        return ""
    if url.scheme != "redis+socket" and not (url.hostname and re.fullmatch(r"(/[0-9]+)?", url.path)):
        refuse(f"REDIS_URL must be like {example}, with a host and then the number of a database.")
    return _joined(url)


def mail() -> dict[str, Any]:
    """Return EMAIL_BACKEND, EMAIL_HOST and Django's other mail settings."""
    example = "smtp+tls://user:password@mail.example.org:587"
    url = _read_url("GARBAGE_EMAIL_URL", (*_MAIL_PORTS, *_DEVELOPERS_MAIL), example)
    config = dict(environ.Env.email_url_config(_joined(url) if url else "dummymail://"))
    if url is None or url.scheme in _DEVELOPERS_MAIL:
        return config
    if not url.hostname or url.path or url.query:
        refuse(f"GARBAGE_EMAIL_URL must be like {example}.")
    port = url.port or _MAIL_PORTS[url.scheme]
    uses_ssl = url.scheme in _ENCRYPTED_FROM_THE_START
    # With the wrong kind of encryption for the port, each side waits for the other until the time runs out.
    if port in _MAIL_PORTS.values() and uses_ssl != (port == _MAIL_PORTS["smtp+ssl"]):
        refuse("GARBAGE_EMAIL_URL must start with smtp+ssl:// for port 465, and smtp+tls:// for 587 or 25.")
    may_be_plain = url.scheme == "smtp" and is_loopback(url.hostname)
    uses_tls = not uses_ssl and not may_be_plain
    return config | {"EMAIL_PORT": port, "EMAIL_USE_SSL": uses_ssl, "EMAIL_USE_TLS": uses_tls}
