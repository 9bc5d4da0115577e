"""The filled rows of any source, and how messages speak of them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from games.errors import GarbageError
from league.clubs.rosters.roster import MAX_ROWS, TOO_MANY_ROWS

#: The header is sought among this many filled rows.
TOP_ROWS = 50

# Copied text carries these. Joiners stay, since some scripts are spelled with them.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# No name or address is this long, so the rest of a cell is never worth searching.
_MAX_CELL = 500


@dataclass(frozen=True)
class Row:
    number: int
    #: The filled cells, by column from 0.
    cells: dict[int, str]
    #: How many cells a line of text had, empty ones included. A sheet's rows have no end, and so 0.
    width: int = 0

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())

    def error(self, message: str) -> GarbageError:
        return GarbageError(f"Row {self.number}: {message}")


def filled_cells(values: Iterable[str]) -> dict[int, str]:
    return {column: text for column, value in enumerate(values) if value and (text := _tidy(value))}


def _tidy(value: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", value).strip()[:_MAX_CELL])


def within_limit(rows: Iterable[Row]) -> list[Row]:
    """The rows, but reading stops as soon as there are surely too many."""
    most = TOP_ROWS + MAX_ROWS
    taken = list(islice(rows, most + 1))
    if len(taken) > most:
        raise GarbageError(TOO_MANY_ROWS)
    return taken


def quoted(text: str) -> str:
    shown = "".join(char if char.isprintable() else " " for char in text[:60])
    return f"“{shown}{'…' if len(text) > 60 else ''}”"


def listed(items: Sequence[str]) -> str:
    more = f" and {len(items) - 5:,} more" if len(items) > 5 else ""
    return ", ".join(items[:5]) + more


def note_on(rows: Sequence[Row], what: str) -> list[str]:
    """One note that names the rows, or none if there are none."""
    return [f"{what}: {listed([f'row {row.number} ({quoted(row.text)})' for row in rows])}."] if rows else []
