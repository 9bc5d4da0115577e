"""Rows from an xlsx workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import load_workbook

from games.errors import GarbageError
from league.clubs.rosters.cells import NO_RESULT
from league.clubs.rosters.roster import MAX_BYTES, TOO_LARGE
from league.clubs.rosters.rows import RosterRow, filled_cells, listed, quoted, within_limit

_UNREADABLE = "The file is not an xlsx workbook, or is damaged. Open it, and save it again as xlsx or CSV."
# A program other than a spreadsheet writes formulas without results. An empty text result has t="str".
_UNCALCULATED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f\b[^<>]*>[^<]*</f>(<v ?/>|<v></v>)?</c>')
_NOTES_SHEET = re.compile(r"read ?me|notes?|instructions|about|info|help|cover", re.IGNORECASE)
# openpyxl pads every gap with empty cells and rows, so a tiny file can stand for billions of them.
_MAX_PADDED_CELLS = 12_000_000
# Even an empty row takes time to read, so each row counts as at least this many cells.
_MIN_CELLS_PER_ROW = 10


def workbook_rows(data: bytes) -> tuple[list[RosterRow], list[str]]:
    """The rows of the one sheet that can be the roster, and notes on the choice."""
    try:
        # openpyxl warns of features that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            return _read(_unpacked(data))
    except GarbageError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise GarbageError(_UNREADABLE) from error


def _unpacked(data: bytes) -> bytes:
    """The same archive uncompressed, so that no part can grow beyond the size that it declares."""
    plain = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(plain, "w") as target:
        parts = source.infolist()
        if sum(part.file_size for part in parts) > MAX_BYTES:
            raise GarbageError(
                f"Unpacked, the workbook is {TOO_LARGE} Saving it as CSV also makes it smaller."
            )
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise GarbageError(_UNREADABLE)
            with source.open(part) as file:
                content = file.read(part.file_size)
            # XML entities are another way to grow, and no spreadsheet writes them.
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise GarbageError(_UNREADABLE)
            target.writestr(part.filename, content)
    return plain.getvalue()


def _read(data: bytes) -> tuple[list[RosterRow], list[str]]:
    calculated = not _UNCALCULATED.search(data)
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=calculated, keep_links=False)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    filled = [sheet for sheet in visible if any(_rows(sheet, sharing=len(visible)))]
    filled = [sheet for sheet in filled if not _NOTES_SHEET.fullmatch(sheet.title)] or filled
    if len(filled) > 1:
        raise GarbageError(
            f"The workbook has several filled sheets: {listed([quoted(sheet.title) for sheet in filled])}. "
            "Save the one with the roster as CSV, or paste its cells."
        )
    notes = [f"Read the sheet {quoted(sheet.title)}." for sheet in filled]
    if unread := [quoted(sheet.title) for sheet in book.worksheets if sheet not in filled]:
        notes.append(f"Did not read sheets that are empty, hidden or only notes: {listed(unread)}.")
    return within_limit(row for sheet in filled for row in _rows(sheet, sharing=1)), notes


def _rows(sheet: Any, sharing: int) -> Iterator[RosterRow]:
    """A sheet's filled rows. The allowance for empty cells is split among `sharing` sheets."""
    sheet.reset_dimensions()  # The declared size may be huge, or too small.
    allowance = _MAX_PADDED_CELLS // sharing
    for number, cells in enumerate(sheet.iter_rows(), 1):
        allowance -= max(len(cells), _MIN_CELLS_PER_ROW)
        if allowance < 0:
            raise GarbageError(
                f"The sheet {quoted(sheet.title)} stretches over too many empty cells. "
                "Copy the roster into a new workbook, or save it as CSV."
            )
        texts = filled_cells(map(_text, cells)) if cells else {}
        if texts:
            yield RosterRow(number, texts)


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    # Excel writes a carriage return inside a cell as _x000D_.
    return NO_RESULT if cell.data_type == "f" else str(cell.value).replace("_x000D_", "\r")
