"""The events that a stream sends, and working out which one brings a page up to date.

A template puts its live part between `<!--live-->` comments. Within that, it can put elements that change often
between `<!--part-->` comments. If only such elements have changed, only they are sent.
"""

import json
import re
import zlib
from functools import cached_property
from typing import Any

# Users' text is escaped, so none of it can pass for these comments.
_LIVE = re.compile(r"<!--live-->(.*)<!--/live-->", re.DOTALL)
_PART = re.compile(r'<!--part-->(<\w+ id="([\w-]+)".*?)<!--/part-->', re.DOTALL)
# A CSRF token is masked afresh in every rendering, which is no change to the page.
_CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')
#: A gzip stream is this header, and then blocks of deflated data.
GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"


class Event:
    """One server-sent event. It is encoded once, however many streams send it."""

    def __init__(self, text: str) -> None:
        self.plain = f"{text}\n\n".encode()

    @cached_property
    def deflated(self) -> bytes:
        """The event as compressed blocks that refer to nothing earlier, and so fit into any gzip stream."""
        compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return compressor.compress(self.plain) + compressor.flush(zlib.Z_SYNC_FLUSH)


def _data(**fields: Any) -> Event:
    return Event(f"data: {json.dumps(fields, separators=(',', ':'))}")


#: Clients ignore this comment. It only shows them that the connection is alive.
STILL_HERE = Event(": still here")
#: This is the last event of a stream whose address has been deleted, or may no longer be seen.
GONE = _data(gone=True)


class Rendering:
    """One reply of a live view, as HTML or JSON."""

    def __init__(self, etag: str, body: str, *, is_json: bool) -> None:
        self.etag = etag
        self._is_json = is_json
        live = None if is_json else _LIVE.search(body)
        self._content = live[1] if live else body
        self._parts = {} if is_json else {name: html for html, name in _PART.findall(self._content)}
        # The outline is everything but the parts, each of which is replaced by its id.
        self._outline = _CSRF_TOKEN.sub("", _PART.sub(r"\2", self._content))

    @cached_property
    def whole(self) -> Event:
        """The event that replaces whatever a client was showing."""
        if self._is_json:
            # The views write JSON on one line, so it can go into an event as it is.
            return Event(f'data: {{"etag":{json.dumps(self.etag)},"json":{self._content}}}')
        return _data(etag=self.etag, html=self._content)

    def changes_since(self, earlier: "Rendering") -> Event | None:
        """Return the event for a client that shows the earlier rendering, or None if the two look the same."""
        if self._outline != earlier._outline:
            return self.whole
        changed = [html for name, html in self._parts.items() if html != earlier._parts[name]]
        return _data(etag=self.etag, parts=changed) if changed else None
