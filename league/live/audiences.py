"""Who shares a rendering: the streams of one audience share a whole page, and those of one group its parts.

Each signed-in person is an audience of their own. If a view offers `Sharing`, their channels form a group. Its first
channel, the leader, renders each change. The others take its parts, and call the view only if their own stamp changes.
"""

import re
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.utils.translation import get_language_from_request

from league.live.asgi import Scope, header

_C = TypeVar("_C")

# Other sites and apps add parameters like these to a link. They would give each visitor a channel of their own.
_TRACKING_PARAMETER = re.compile(r"utm_.*|.*clid|igsh.*|mc_.*|_.*|si")


class Audience(NamedTuple):
    """Everything in a request that can change what a live page shows, or whether it may be seen."""

    host: str
    scheme: str
    path: str
    query: str
    language: str
    cookies: str
    authorization: str

    @classmethod
    def of(cls, scope: Scope) -> "Audience":
        cookies = parse_cookie(header(scope, b"cookie"))
        names = [settings.KEYS_COOKIE_NAME]
        if settings.SESSION_COOKIE_NAME in cookies:
            names += [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME]
        parameters = parse_qsl(scope["query_string"].decode("latin-1"))
        return cls(
            host=header(scope, b"host"),
            scheme=header(scope, b"x-forwarded-proto"),
            path=scope["path"],
            query=urlencode([each for each in parameters if not _TRACKING_PARAMETER.fullmatch(each[0])]),
            language=_language(scope, cookies),
            cookies=urlencode({name: cookies[name] for name in names if name in cookies}).replace("&", "; "),
            authorization=header(scope, b"authorization"),
        )

    @property
    def address(self) -> "Audience":
        """The same page, whoever is asking for it."""
        return self._replace(cookies="", authorization="")


def _language(scope: Scope, cookies: dict[str, str]) -> str:
    """Return the language that a request gets. Browsers have many ways to ask for each, and they share a channel."""
    request = HttpRequest()
    request.COOKIES = cookies
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
    return get_language_from_request(request)


class Groups(Generic[_C]):
    """The channels that share the parts of each address, in the order in which they joined."""

    def __init__(self) -> None:
        self._channels: dict[Audience, list[_C]] = {}

    def join(self, address: Audience, channel: _C) -> None:
        group = self._channels.setdefault(address, [])
        if channel not in group:
            group.append(channel)

    def leave(self, address: Audience, channel: _C) -> _C | None:
        """Take a channel out of its group, if it is in one. If it was the leader, return the new leader."""
        group = self._channels.get(address, [])
        followers = self.followers_of(address, channel)
        if channel in group:
            group.remove(channel)
        if not group:
            self._channels.pop(address, None)
        return followers[0] if followers else None

    def is_following(self, address: Audience, channel: _C) -> bool:
        return channel in self._channels.get(address, [])[1:]

    def followers_of(self, address: Audience, channel: _C) -> list[_C]:
        """Return those that follow a channel. There are none unless it is a leader."""
        group = self._channels.get(address, [])
        return group[1:] if group[:1] == [channel] else []
