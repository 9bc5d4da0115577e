"""Rows as files that open properly in a spreadsheet, with text that stays text. Each is made as it is sent.

A workbook's XML is written here because XlsxWriter, even in its constant-memory mode, takes about six times as long.
It also cannot send anything until it has written everything. The same goes for openpyxl.
"""

import codecs
import csv
import datetime as dt
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from itertools import chain, islice
from typing import Any, NamedTuple

from django.utils.formats import get_format
from django.utils.translation import pgettext
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

from league.exports.streaming import zipped

Rows = Iterable[Sequence[Any]]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_ROWS_AT_A_TIME = 500
_DAY_ZERO = dt.date(1899, 12, 30)  # a workbook stores a date as the days since this one
# These are positions in the list of cell formats in styles.xml.
_BOLD = 1
_DATE = 2

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Default Extension="xml" ContentType="application/xml"/>
        <Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
        <Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>
        <Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/>
        </Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
        <Relationship Id="rId1" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>
        </Relationships>""",
    "xl/workbook.xml": f"""<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">
        <bookViews><workbookView/></bookViews>
        <sheets><sheet name="Garbage League" sheetId="1" r:id="rId1"/></sheets>
        </workbook>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
        <Relationship Id="rId1" Type="{_RELATIONS}/worksheet" Target="worksheets/sheet1.xml"/>
        <Relationship Id="rId2" Type="{_RELATIONS}/styles" Target="styles.xml"/>
        </Relationships>""",
    "xl/styles.xml": f"""<styleSheet xmlns="{_MAIN}">
        <numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/></numFmts>
        <fonts count="2">
        <font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font>
        </fonts>
        <fills count="2">
        <fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
        </fills>
        <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
        <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
        <cellXfs count="3">
        <xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
        <xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
        <xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
        </cellXfs>
        <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
        </styleSheet>""",
}
_FROZEN_HEADER = (
    '<sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    "</sheetView></sheetViews>"
)


def as_xlsx(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    files: list[tuple[str, Iterable[bytes]]] = [
        (name, [(_XML + xml).encode()]) for name, xml in _FIXED_PARTS.items()
    ]
    files.append(("xl/worksheets/sheet1.xml", map(str.encode, _sheet(header, rows))))
    return zipped(files)


def _sheet(header: Sequence[str], rows: Rows) -> Iterator[str]:
    letters = [get_column_letter(number) for number in range(1, len(header) + 1)]
    widths = "".join(
        f'<col min="{number}" max="{number}" width="{_width(title)}" customWidth="1"/>'
        for number, title in enumerate(header, 1)
    )
    titles = "".join(_text(f"{letter}1", title, _BOLD) for letter, title in zip(letters, header, strict=True))
    yield f'{_XML}<worksheet xmlns="{_MAIN}">{_FROZEN_HEADER}<cols>{widths}</cols><sheetData><row r="1">{titles}</row>'
    numbered = enumerate(rows, 2)
    while some := list(islice(numbered, _ROWS_AT_A_TIME)):
        yield "".join(_row(number, letters, row) for number, row in some)
    yield "</sheetData></worksheet>"


def _width(heading: str) -> int:
    of_names = (
        pgettext("spreadsheet heading", "Name"),
        pgettext("spreadsheet heading", "Bot"),
        pgettext("spreadsheet heading", "Owner"),
    )
    return 24 if heading in of_names else max(14, len(heading) + 2)


def _row(number: int, letters: list[str], values: Sequence[Any]) -> str:
    cells = []
    for letter, value in zip(letters, values, strict=True):
        if isinstance(value, str):
            cells.append(_text(f"{letter}{number}", value) if value else "")
        elif isinstance(value, dt.date):
            cells.append(f'<c r="{letter}{number}" s="{_DATE}"><v>{(value - _DAY_ZERO).days}</v></c>')
        elif value is not None:
            cells.append(f'<c r="{letter}{number}"><v>{value}</v></c>')
    return f'<row r="{number}">{"".join(cells)}</row>'


def _text(where: str, text: str, style: int = 0) -> str:
    """An inline string is never taken for a formula, whatever it starts with."""
    allowed = ILLEGAL_CHARACTERS_RE.sub("", text).replace("\ufffe", "").replace("\uffff", "")
    return f'<c r="{where}" s="{style}" t="inlineStr"><is><t>{escape(allowed)}</t></is></c>'


def as_csv(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    # Excel takes a file for UTF-8 only if it has the byte order mark.
    yield codecs.BOM_UTF8
    decimal_mark = get_format("DECIMAL_SEPARATOR")
    # Where a comma marks decimals, Excel expects a semicolon between cells.
    delimiter = ";" if decimal_mark == "," else ","
    lines = chain([header], rows)
    while some := list(islice(lines, _ROWS_AT_A_TIME)):
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter)
        writer.writerows([_csv_cell(value, decimal_mark) for value in row] for row in some)
        yield text.getvalue().encode()


def _csv_cell(value: Any, decimal_mark: str) -> Any:
    if isinstance(value, float):
        return str(value).replace(".", decimal_mark)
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
