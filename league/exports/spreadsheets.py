"""Rows as files that open properly in a spreadsheet, with text that stays text."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

Rows = Iterable[Sequence[Any]]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_csv(header: Sequence[str], rows: Rows) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(map(_not_a_formula, row) for row in rows)
    # Excel takes a file for UTF-8 only if it has the byte order mark.
    return text.getvalue().encode("utf-8-sig")


def _not_a_formula(value: Any) -> Any:
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value


def as_xlsx(header: Sequence[str], rows: Rows) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Garbage League")
    sheet.freeze_panes = "A2"
    for column, title in enumerate(header, 1):
        sheet.column_dimensions[get_column_letter(column)].width = (
            24 if title in ("Name", "Bot", "Owner") else 14
        )

    def cell(value: Any, font: Font | None = None) -> Any:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value))
        text.data_type = "s"  # openpyxl would make a formula of anything that starts with "="
        if font:
            text.font = font
        return text

    sheet.append([cell(title, Font(bold=True)) for title in header])
    for row in rows:
        sheet.append([cell(value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


class FileType(NamedTuple):
    media_type: str
    write: Callable[[Sequence[str], Rows], bytes]


#: By the ending of the file's name.
FILE_TYPES = {
    "csv": FileType("text/csv; charset=utf-8", as_csv),
    "xlsx": FileType("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", as_xlsx),
}
