"""Rows as files that open properly in a spreadsheet, with text that stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

Rows = Iterable[Sequence[Any]]


def as_csv(header: Sequence[str], rows: Rows) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(map(_not_a_formula, row) for row in rows)
    # Excel takes a file for UTF-8 only if it has the byte order mark.
    return text.getvalue().encode("utf-8-sig")


def _not_a_formula(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value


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


#: For each file ending, its media type and its writer.
FORMATS = {
    "csv": ("text/csv; charset=utf-8", as_csv),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", as_xlsx),
}
