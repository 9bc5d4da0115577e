"""Rendering a club's pages. It follows the links from the front page, and calls the site's own view for each."""

import logging
import re
from collections import deque
from collections.abc import Iterator
from hashlib import sha256
from html import escape, unescape
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin, urlsplit

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, QueryDict
from django.urls import resolve
from django.utils import timezone, translation
from django.utils.translation import pgettext

from league.clubs.access import Publisher
from league.clubs.models import Club
from league.clubs.times import time_in_words
from league.competitions.standings.happening import current_standings
from league.core.errors import ConflictError
from league.core.words import date_in_words
from league.publishing import troubles
from league.publishing.routes import FRONT_PAGE, file_for

#: It stands in each page for the time. A page's digest is taken first, so a new time alone is no change.
_WHEN = "<!--when-->"
# Users' text has its quotation marks escaped, so none of it can match this.
_LINK = re.compile(r'(?P<attribute> href| src|"og:image" content)="(?P<address>[^"]*)"')
_INDENT = re.compile(r"\n\s+")


class File(NamedTuple):
    name: str
    content: bytes
    digest: str


def published_files(club: Club, public_address: str = "") -> Iterator[File]:
    """Yield every file, one at a time, in the club's language.

    `public_address` is where they will be, which a link's preview needs.
    """
    yield from _Crawl(club, public_address).pages()
    yield from _static_files()


def _static_files() -> Iterator[File]:
    root = files("league") / "static/league"
    names = [f"{folder}/{file.name}" for folder in ("css", "fonts") for file in (root / folder).iterdir()]
    for name in sorted([*names, "icon.svg", "preview.png"]):
        content = (root / name).read_bytes()
        yield File(f"static/{name}", content, _digest(content))


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]


def _now_in_words(club: Club) -> str:
    now = timezone.now().astimezone(club.zone)
    values = {"date": date_in_words(now, "d MMMM y"), "time": time_in_words(club, now)}
    return pgettext("when pages were published", "%(date)s at %(time)s") % values


class _Crawl:
    def __init__(self, club: Club, public_address: str) -> None:
        self._publisher = Publisher(club, (current_standings(club) or club).get_absolute_url())
        self._public_address = public_address
        self._static_prefix = f"{settings.STATIC_URL}league/"
        self._found = {FRONT_PAGE}
        self._waiting = deque([(FRONT_PAGE, club.get_absolute_url())])
        self._language = club.language
        with translation.override(self._language):
            self._when = escape(_now_in_words(club))

    def pages(self) -> Iterator[File]:
        while self._waiting:
            name, address = self._waiting.popleft()
            # The yield is outside this block, or the caller would go on in the club's language.
            with translation.override(self._language):
                html = self._with_relative_links(self._render(address), name, address)
            yield File(name, html.replace(_WHEN, self._when).encode(), _digest(html.encode()))

    def _render(self, address: str) -> str:
        parts = urlsplit(address)
        request = HttpRequest()
        request.method = "GET"
        request.path = parts.path
        request.GET = QueryDict(parts.query)
        request.user = self._publisher
        request.resolver_match = route = resolve(parts.path)
        try:
            response = route.func(request, **route.kwargs)
        except (Http404, ObjectDoesNotExist):
            raise ConflictError(troubles.DELETED_MEANWHILE()) from None
        return _INDENT.sub("\n", response.text)

    def _with_relative_links(self, html: str, name: str, address: str) -> str:
        to_the_top = "../" * name.count("/")

        def rewritten(link: re.Match[str]) -> str:
            target = unescape(link["address"])
            if target.startswith("#"):
                return link[0]
            file = self._follow(target if target.startswith("/") else urljoin(address, target))
            if file is None:
                logging.getLogger(__name__).error("%s links to a page that is not published.", name)
                return ""
            # The programs that make previews need a whole address.
            base = self._public_address if "og:image" in link["attribute"] else ""
            return f'{link["attribute"]}="{escape(base) or to_the_top}{file}"'

        return _LINK.sub(rewritten, html)

    def _follow(self, target: str) -> str | None:
        """Return the file that a link leads to, and see that it is rendered too."""
        if target.startswith(self._static_prefix):
            return f"static/{target.removeprefix(self._static_prefix)}"
        address, fragment = urldefrag(target)
        file = file_for(address)
        if file and file not in self._found:
            self._found.add(file)
            self._waiting.append((file, address))
        return f"{file}#{fragment}" if file and fragment else file
