"""Rows from text: a CSV file or pasted lines."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from games.errors import GarbageError
from league.clubs.rosters.headings import find_header, strength
from league.clubs.rosters.rows import TOP_ROWS, Row, filled_cells, within_limit

# On a tie the earlier wins, being less likely to be part of a cell.
_SEPARATORS = "\t;,"
_DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_MAX_COLUMNS = 1000


def text_rows(text: str) -> list[Row]:
    # Word ends lines with a vertical tab, and DOS ends files with Ctrl-Z.
    text = re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    # Excel does not show the `sep=` line, so it has no row number.
    declared = _DECLARED.match(text)
    # The extra line makes a quote left open on the last line run on, like any other.
    lines = [*io.StringIO(text[declared.end() if declared else 0 :]), "\n"]
    if declared:
        return within_limit(_rows(lines, declared[1]))
    top = list(islice(filter(str.strip, lines), 2 * TOP_ROWS))
    samples = {separator: _sample(top, separator) for separator in _SEPARATORS}
    headers = {separator: header for separator, rows in samples.items() if (header := find_header(rows))}
    if headers:
        separator = max(headers, key=lambda each: (strength(headers[each]), headers[each].width))
        return within_limit(_rows(lines, separator))
    splits = {separator: sum(row.width > 1 for row in rows) for separator, rows in samples.items()}
    separator = max(splits, key=lambda each: splits[each]) if any(splits.values()) else ","
    rows = within_limit(_rows(lines, separator))
    return rows if separator == "," else [_split_at_commas(row) for row in rows]


def _sample(lines: Sequence[str], separator: str) -> list[Row]:
    rows: list[Row] = []
    # The wrong separator can make quotes look broken. The real reading reports those that are.
    with suppress(GarbageError):
        rows.extend(_rows(lines, separator))
    return rows


def _split_at_commas(row: Row) -> Row:
    """A list typed by hand may change separator from line to line."""
    cells = filled_cells(row.text.split(",")) if row.width == 1 else {}
    return Row(row.number, cells) if cells else row


def _rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    # Lenient within a line, for the sake of `"Lee, Ann" <ann@example.org>`.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, start = 1, 0
    try:
        for values in reader:
            if reader.line_num > start + 1:
                # Strict across lines, where a stray quote would swallow people.
                record = lines[start : reader.line_num]
                next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            if any(values) and (cells := filled_cells(values)):
                row = Row(number, cells, len(values))
                if max(cells) >= _MAX_COLUMNS:
                    raise row.error(f"there are over {_MAX_COLUMNS:,} columns. Put one person on each row.")
                yield row
            number, start = number + 1, reader.line_num
    except csv.Error:
        cause = (
            'a double quote (") is opened and not closed. Close it, or delete it.'
            if '"' in lines[start]
            else "a cell is far too long. Put one person on each row."
        )
        raise Row(number, {}).error(cause) from None
