import pytest

from games import GarbageError
from games.bots.sandbox.source import MAX_SOURCE_BYTES, read_source

TEXT = "name = 'Zoë'\nx = ("  # it need not parse


@pytest.mark.parametrize(
    "data",
    [TEXT.encode(), TEXT.encode("utf-8-sig"), *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r"))],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert read_source(data) == TEXT


def test_a_coding_line_is_obeyed():
    assert read_source(f"# coding: cp1252\n{TEXT}".encode("cp1252")).endswith(TEXT)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"#" * (MAX_SOURCE_BYTES + 1), "too large"),
        (TEXT.encode("utf-16"), "UTF-8"),
        (f"\n\n\n{TEXT}".encode("cp1252"), "UTF-8"),
        (b"# coding: nonsense\n", "not text"),
        (b"# coding: zlib\n", "not text"),
        (b"# coding: unicode_escape\n'\\ud800'", "not text"),
        (b"\n\nx = 1\0", "null bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(GarbageError, match=cause):
        read_source(data)
