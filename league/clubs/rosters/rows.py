"""The filled rows of a text or a workbook, the limits on them, and helpers for quoting them in messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from openpyxl.utils import get_column_letter

from games.errors import GarbageError
from league.core import words

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 20_000
#: The header is sought among this many filled rows.
TOP_ROWS = 50

# Copied text often carries these invisible characters. Joiners are kept, since some scripts are spelled with them.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# No name or address is this long, so the rest of a cell is never worth searching.
_MAX_CELL = 500
_MAX_QUOTED_LENGTH = 60
_MAX_LISTED_ITEMS = 5
_ACCENT = re.compile("[\u0300-\u036f]")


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

    def error(self, problem: str) -> GarbageError:
        return row_error(self.number, problem)


def row_error(number: int, problem: str) -> GarbageError:
    """`problem` is a whole clause that can stand after a colon."""
    return GarbageError(_("Row %(number)s: %(problem)s") % {"number": number, "problem": problem})


def too_many_rows() -> GarbageError:
    message = _("The roster has more than %(most)s rows. Split it into parts.")
    return GarbageError(message % {"most": words.number(MAX_ROWS)})


def without_accents(text: str) -> str:
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text))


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
        raise too_many_rows()
    return taken


def column_label(column: int, header: RosterRow | None) -> str:
    """Name a column as a sentence would."""
    values = _letter_and_heading(column, header)
    # Translators: This stands inside sentences, so give it an article if it needs one.
    label = _("column %(letter)s (%(heading)s)") if "heading" in values else _("column %(letter)s")
    return label % values


def column_title(column: int, header: RosterRow | None) -> str:
    """Name a column as the label of a field would."""
    values = _letter_and_heading(column, header)
    title = _("Column %(letter)s (%(heading)s)") if "heading" in values else _("Column %(letter)s")
    return title % values


def _letter_and_heading(column: int, header: RosterRow | None) -> dict[str, str]:
    values = {"letter": get_column_letter(column + 1)}
    if header and header.cells.get(column):
        values["heading"] = quoted(header.cells[column])
    return values


def quoted(text: str) -> str:
    shown = "".join(char if char.isprintable() else " " for char in text[:_MAX_QUOTED_LENGTH])
    if len(text) > _MAX_QUOTED_LENGTH:
        shown += "…"
    return pgettext("quotation", "“%(text)s”") % {"text": shown}


def listed(items: Sequence[str]) -> str:
    shown = ", ".join(items[:_MAX_LISTED_ITEMS])
    left_out = len(items) - _MAX_LISTED_ITEMS
    if left_out <= 0:
        return shown
    message = ngettext("%(items)s and %(count)s more", "%(items)s and %(count)s more", left_out)
    return message % {"items": shown, "count": words.number(left_out)}


def note_on(rows: Sequence[RosterRow], note: str) -> list[str]:
    """Return a note with the rows in place of its `%(rows)s`, or no note if there are none."""
    if not rows:
        return []
    label = _("row %(number)s (%(text)s)")
    labels = [label % {"number": row.number, "text": quoted(row.text)} for row in rows]
    return [note % {"rows": listed(labels)}]
