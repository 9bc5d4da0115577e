"""Turning an uploaded file into text. Only the sandbox ever parses that text."""

from importlib.util import decode_source

from games.errors import GarbageError
from games.messages import Wording

MAX_SOURCE_BYTES = 100_000

_TOO_LARGE = Wording(
    "bot_file_too_large",
    "The file is too large: a bot may have %(count)s byte.",
    "The file is too large: a bot may have %(count)s bytes.",
)
_NOT_TEXT = Wording("bot_file_not_text", "The file is not text that the site can read. Save it as UTF-8.")
_HAS_NULLS = Wording("bot_file_has_nulls", "The file holds null bytes. Save it as plain text, in UTF-8.")


def read_source(data: bytes) -> str:
    if len(data) > MAX_SOURCE_BYTES:
        raise GarbageError(_TOO_LARGE(count=MAX_SOURCE_BYTES))
    try:
        source = decode_source(data)
        # A coding line can name a codec that gives lone surrogates, which no database stores. This refuses them.
        source.encode()
    except (SyntaxError, ValueError, LookupError):
        raise GarbageError(_NOT_TEXT()) from None
    if "\0" in source:
        raise GarbageError(_HAS_NULLS())
    return source
