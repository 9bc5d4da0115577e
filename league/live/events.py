"""The events that a stream sends, and working out which one brings a page up to date.

A template puts its live part between `<!--live-->` comments. Within that, it can put elements that change often
between `<!--part-->` comments. If only such elements have changed, only they are sent.
"""

import json
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

# Users' text is escaped, so none of it can pass for these comments.
_LIVE = re.compile(r"<!--live-->(.*)<!--/live-->", re.DOTALL)
_PART = re.compile(r'<!--part-->(<\w+ id="([\w-]+)".*?)<!--/part-->', re.DOTALL)
# A CSRF token is masked afresh in every rendering, which is no change to the page.
_CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')
# A page that is put together from two renderings is no reply of its view, so no ETag matches it.
_NO_ETAG = '""'
# Setting up zlib's usual window takes longer than compressing an event that is smaller than this.
_SMALL_EVENT_BYTES = 2048
#: A gzip stream is this header, and then blocks of deflated data.
GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"


class Event:
    """One server-sent event. It is encoded once, however many streams send it."""

    def __init__(self, text: str) -> None:
        self.plain = f"{text}\n\n".encode()

    @cached_property
    def deflated(self) -> bytes:
        """The event as compressed blocks that refer to nothing earlier, and so fit into any gzip stream."""
        if len(self.plain) < _SMALL_EVENT_BYTES:
            compressor = zlib.compressobj(wbits=-10, memLevel=2)
        else:
            compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return compressor.compress(self.plain) + compressor.flush(zlib.Z_SYNC_FLUSH)


def _data(**fields: Any) -> Event:
    return Event(f"data: {json.dumps(fields, separators=(',', ':'))}")


#: Clients ignore this comment. It only shows them that the connection is alive.
STILL_HERE = Event(": still here")
#: This is the last event of a stream whose address has been deleted, or may no longer be seen.
GONE = _data(gone=True)


class JsonRendering:
    """One reply of a live view that answers in JSON."""

    def __init__(self, etag: str, data: Any, find_changes: Callable[[Any, Any], object] | None) -> None:
        self.etag = etag
        self._data = data
        self._find_changes = find_changes

    @cached_property
    def whole(self) -> Event:
        """The event that replaces whatever a client had."""
        return _data(etag=self.etag, json=self._data)

    def changes_since(self, earlier: "Rendering") -> Event | None:
        """Return the event for a client that has the earlier rendering, or None if the two are the same."""
        assert isinstance(earlier, JsonRendering)
        if self._data == earlier._data:
            return None
        if self._find_changes is None:
            return self.whole
        return _data(etag=self.etag, changes=self._find_changes(earlier._data, self._data))


@dataclass(frozen=True)
class PageRendering:
    """The live part of one reply of a view that answers in HTML."""

    etag: str
    content: str
    #: Each part's HTML, by its id.
    parts: dict[str, str]
    #: It is everything but the parts, each of which is replaced by its id.
    outline: str

    @classmethod
    def of(cls, etag: str, body: str) -> "PageRendering":
        live = _LIVE.search(body)
        content = live[1] if live else body
        parts = {name: html for html, name in _PART.findall(content)}
        return cls(etag, content, parts, outline=_CSRF_TOKEN.sub("", _PART.sub(r"\2", content)))

    @cached_property
    def whole(self) -> Event:
        """The event that replaces whatever a client was showing."""
        return _data(etag=self.etag, html=self.content)

    @cached_property
    def all_parts(self) -> Event:
        """The event for a client that has another rendering's outline."""
        return _data(etag=_NO_ETAG, parts=list(self.parts.values()))

    def changes_since(self, earlier: "Rendering") -> Event | None:
        """Return the event for a client that shows the earlier rendering, or None if the two look the same."""
        assert isinstance(earlier, PageRendering)
        if self.outline != earlier.outline:
            return self.whole
        changed = [html for name, html in self.parts.items() if html != earlier.parts[name]]
        return _data(etag=self.etag, parts=changed) if changed else None

    def with_parts_of(self, other: "PageRendering") -> "PageRendering":
        content = self.content
        for name, html in self.parts.items():
            content = content.replace(html, other.parts[name])
        return PageRendering(_NO_ETAG, content, other.parts, self.outline)


Rendering = JsonRendering | PageRendering
