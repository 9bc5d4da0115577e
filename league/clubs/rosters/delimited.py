"""Rows from text: a CSV file or pasted lines."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from games.errors import GarbageError
from league.clubs.rosters.headings import find_header, strength
from league.clubs.rosters.rows import TOP_ROWS, RosterRow, filled_cells, within_limit

# On a tie the earlier wins, being less likely to be part of a cell.
_SEPARATORS = "\t;,"
_DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_MAX_COLUMNS = 1000
_OTHER_LINE_ENDINGS = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_BYTE_ORDER_MARK = "\ufeff"
_CTRL_Z = "\x1a"


def text_rows(text: str) -> list[RosterRow]:
    # Word ends lines with a vertical tab, and DOS ends files with Ctrl-Z.
    text = text.lstrip(_BYTE_ORDER_MARK).rstrip(_CTRL_Z)
    text = _OTHER_LINE_ENDINGS.sub("\n", text)
    # Excel does not show the `sep=` line, so it has no row number.
    declared = _DECLARED.match(text)
    if declared:
        text = text[declared.end() :]
    # The extra line makes a quote left open on the last line run on, like any other.
    lines = [*io.StringIO(text), "\n"]
    if declared:
        return within_limit(_rows(lines, declared[1]))
    top = list(islice(filter(str.strip, lines), 2 * TOP_ROWS))
    samples = {separator: _sample(top, separator) for separator in _SEPARATORS}
    headers = {}
    for separator, sample in samples.items():
        header = find_header(sample)
        if header:
            headers[separator] = header
    if headers:
        separator = max(headers, key=lambda each: (strength(headers[each]), headers[each].width))
        return within_limit(_rows(lines, separator))
    rows_split = {separator: _count_split_rows(sample) for separator, sample in samples.items()}
    separator = max(rows_split, key=lambda each: rows_split[each]) if any(rows_split.values()) else ","
    rows = within_limit(_rows(lines, separator))
    return rows if separator == "," else [_split_at_commas(row) for row in rows]


def _count_split_rows(rows: Sequence[RosterRow]) -> int:
    return len([row for row in rows if row.width > 1])


def _sample(lines: Sequence[str], separator: str) -> list[RosterRow]:
    rows: list[RosterRow] = []
    # The wrong separator can make quotes look broken. The real reading reports those that are.
    with suppress(GarbageError):
        rows.extend(_rows(lines, separator))
    return rows


def _split_at_commas(row: RosterRow) -> RosterRow:
    """A list typed by hand may change separator from line to line."""
    cells = filled_cells(row.text.split(",")) if row.width == 1 else {}
    return RosterRow(row.number, cells) if cells else row


def _rows(lines: Sequence[str], separator: str) -> Iterator[RosterRow]:
    # Quotes are read leniently within a line, to allow `"Lee, Ann" <ann@example.org>`.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    # A quoted cell can span lines, so the index of the row's first line is kept apart from the row's number.
    start = 0
    try:
        for values in reader:
            if reader.line_num > start + 1:
                # A row that spans lines is parsed again strictly, because a stray quote would swallow people.
                record = lines[start : reader.line_num]
                next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            cells = filled_cells(values) if any(values) else {}
            if cells:
                row = RosterRow(number, cells, len(values))
                if max(cells) >= _MAX_COLUMNS:
                    raise row.error(f"there are over {_MAX_COLUMNS:,} columns. Put one person on each row.")
                yield row
            number += 1
            start = reader.line_num
    except csv.Error:
        cause = (
            'a double quote (") is opened and not closed. Close it, or delete it.'
            if '"' in lines[start]
            else "a cell is far too long. Put one person on each row."
        )
        raise RosterRow(number, {}).error(cause) from None
