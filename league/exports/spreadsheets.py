"""Rows as files that open properly in a spreadsheet, with text that stays text. Each is made as it is sent."""

import codecs
import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from league.exports.xlsx import as_xlsx

Rows = Iterable[Sequence[Any]]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_ROWS_AT_A_TIME = 500


def as_csv(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    # Excel takes a file for UTF-8 only if it has the byte order mark.
    yield codecs.BOM_UTF8
    lines = chain([header], rows)
    while some := list(islice(lines, _ROWS_AT_A_TIME)):
        text = io.StringIO()
        csv.writer(text).writerows(map(_not_a_formula, row) for row in some)
        yield text.getvalue().encode()


def _not_a_formula(value: Any) -> Any:
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value


class FileType(NamedTuple):
    media_type: str
    write: Callable[[Sequence[str], Rows], Iterator[bytes]]


#: By the ending of the file's name.
FILE_TYPES = {
    "csv": FileType("text/csv; charset=utf-8", as_csv),
    "xlsx": FileType("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", as_xlsx),
}
