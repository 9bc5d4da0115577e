"""The filled rows of a text or a workbook, the limits on them, and helpers for quoting them in messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from openpyxl.utils import get_column_letter

from games.errors import GarbageError

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 20_000
TOO_LARGE = "larger than 5 MB. Keep only the names and emails, or split the roster into parts."
TOO_MANY_ROWS = f"The roster has more than {MAX_ROWS:,} rows. Split it into parts."
#: The header is sought among this many filled rows.
TOP_ROWS = 50

# Copied text often carries these invisible characters. Joiners are kept, since some scripts are spelled with them.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# No name or address is this long, so the rest of a cell is never worth searching.
_MAX_CELL = 500
_MAX_QUOTED_LENGTH = 60
_MAX_LISTED_ITEMS = 5


@dataclass(frozen=True)
class RosterRow:
    number: int
    #: The filled cells, by column from 0.
    cells: dict[int, str]
    #: How many cells a line of text had, empty ones included. It is 0 for a row of a workbook.
    width: int = 0
    has_comma_and_space: bool = False
    #: How many empty rows are just above it.
    gap: int = 0

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())

    def error(self, message: str) -> GarbageError:
        return GarbageError(f"Row {self.number}: {message}")


def filled_cells(values: Iterable[str]) -> dict[int, str]:
    cells = {}
    for column, value in enumerate(values):
        if not value:
            continue
        text = _tidy(value)
        if text:
            cells[column] = text
    return cells


def _tidy(value: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", value).strip()[:_MAX_CELL])


def within_limit(rows: Iterable[RosterRow]) -> list[RosterRow]:
    """The rows, but reading stops as soon as there are surely too many."""
    most = TOP_ROWS + MAX_ROWS
    taken = list(islice(rows, most + 1))
    if len(taken) > most:
        raise GarbageError(TOO_MANY_ROWS)
    return taken


def column_label(column: int, header: RosterRow | None) -> str:
    heading = header.cells.get(column) if header else None
    letter = get_column_letter(column + 1)
    return f"column {letter} ({quoted(heading)})" if heading else f"column {letter}"


def quoted(text: str) -> str:
    shown = "".join(char if char.isprintable() else " " for char in text[:_MAX_QUOTED_LENGTH])
    if len(text) > _MAX_QUOTED_LENGTH:
        return f"“{shown}…”"
    return f"“{shown}”"


def listed(items: Sequence[str]) -> str:
    shown = ", ".join(items[:_MAX_LISTED_ITEMS])
    left_out = len(items) - _MAX_LISTED_ITEMS
    if left_out > 0:
        return f"{shown} and {left_out:,} more"
    return shown


def note_on(rows: Sequence[RosterRow], what: str) -> list[str]:
    """One note that names the rows, or none if there are none."""
    if not rows:
        return []
    labels = [f"row {row.number} ({quoted(row.text)})" for row in rows]
    return [f"{what}: {listed(labels)}."]
