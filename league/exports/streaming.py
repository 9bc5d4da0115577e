"""Sending a file as it is made, so that the browser shows its progress and no memory fills."""

import io
from collections.abc import Iterable, Iterator
from threading import BoundedSemaphore
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from league.core.errors import TooFastError

# Each large file keeps a thread busy for some seconds, and most of the threads must stay free for scoring.
_turns = BoundedSemaphore(2)
_USUAL_WAIT_SECONDS = 20


class _Turn:
    """Django calls `close` when the response ends, even if it was never read."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        if not _turns.acquire(blocking=False):
            raise TooFastError(
                _("The site is making two large files already. Try again shortly."), _USUAL_WAIT_SECONDS
            )
        self._pieces = pieces

    def __iter__(self) -> Iterator[bytes]:
        return self._pieces

    def close(self) -> None:
        _turns.release()


def file_response(name: str, media_type: str, pieces: Iterator[bytes], *, is_large: bool) -> HttpResponseBase:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    headers = {"Content-Type": media_type, "Content-Disposition": str(disposition)}
    if is_large:
        return StreamingHttpResponse(_Turn(pieces), headers=headers)
    return HttpResponse(b"".join(pieces), headers=headers)


def in_language(language: str, pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Make each piece in one language. A large file is made after its view has returned, perhaps in another thread."""
    while True:
        with translation.override(language):
            piece = next(pieces, None)
        if piece is None:
            return
        yield piece


class _Pipe(io.RawIOBase):
    """It cannot seek, so `ZipFile` never goes back over what it has written."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, data: Any) -> int:
        self._pieces.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        taken = b"".join(self._pieces)
        self._pieces.clear()
        return taken


def zipped(files: Iterable[tuple[str, Iterable[bytes]]]) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED) as archive:
        for name, pieces in files:
            with archive.open(name, "w") as member:
                for piece in pieces:
                    member.write(piece)
                    if written := pipe.take():
                        yield written
    yield pipe.take()
