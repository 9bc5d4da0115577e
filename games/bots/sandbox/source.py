"""Turning an uploaded file into text. Only the sandbox ever parses that text."""

from importlib.util import decode_source

from games.errors import GarbageError

MAX_SOURCE_BYTES = 100_000


def read_source(data: bytes) -> str:
    if len(data) > MAX_SOURCE_BYTES:
        raise GarbageError(f"The file is too large: a bot may have {MAX_SOURCE_BYTES:,} bytes.")
    try:
        source = decode_source(data)
        # A coding line can name a codec that gives lone surrogates, which no database stores. This refuses them.
        source.encode()
    except (SyntaxError, ValueError, LookupError):
        raise GarbageError("The file is not text that the site can read. Save it as UTF-8.") from None
    if "\0" in source:
        raise GarbageError("The file holds null bytes. Save it as plain text, in UTF-8.")
    return source
