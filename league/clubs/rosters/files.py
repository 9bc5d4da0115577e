"""From a CSV file, pasted lines or an xlsx workbook to its filled rows."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import chardet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from openpyxl import load_workbook

from games.errors import GarbageError
from league.clubs.rosters.cells import NO_RESULT
from league.clubs.rosters.guessing import find_header, strength
from league.clubs.rosters.rows import (
    MAX_BYTES,
    TOP_ROWS,
    RosterRow,
    filled_cells,
    listed,
    quoted,
    row_error,
    within_limit,
)
from league.core import words

#: What spreadsheets save CSV in, around the world.
_ENCODINGS = (
    *(
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "gb18030",
        "big5hkscs",
        "cp932",
        "cp949",
        "cp874",
        "iso8859-9",
    ),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
)
_WEIGHTS: dict[str | None, float] = {"Windows-1252": 1.5}
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ZIP_SIGNATURE = b"PK\x03\x04"
# Matches the start of a PDF, RTF, HTML, XML, JSON or vCard file.
_DOCUMENT = re.compile(
    r'\s*(%PDF|\{\\rtf|<[?!]|<(html|table)\b|(\[\s*)?\{\s*"|\[\s*"|BEGIN:VCARD)', re.IGNORECASE
)

# On a tie the earlier wins, being less likely to be part of a cell.
_SEPARATORS = "\t;,"
_DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
MAX_COLUMNS = 1000
_OTHER_LINE_ENDINGS = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_BYTE_ORDER_MARK = "\ufeff"
_CTRL_Z = "\x1a"

_UNREADABLE = gettext_lazy(
    "The file is not an xlsx workbook, or is damaged. Open it, and save it again as xlsx or CSV."
)
# A program other than a spreadsheet writes formulas without results. An empty text result has t="str".
_UNCALCULATED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f\b[^<>]*>[^<]*</f>(<v ?/>|<v></v>)?</c>')
_NOTES_SHEET = re.compile(
    r"read ?me|notes?|instructions|about|info|help|cover|export summary"
    r"|l[ée][ae]me|instrucciones|ayuda|portada|resumen de (la )?exportaci[oó]n"
    r"|lisez[- ]?moi|consignes|aide|mode d['’]emploi|r[ée]sum[ée] de l['’]exportation",
    re.IGNORECASE,
)
_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/spreadsheetml/main"
# openpyxl pads every gap with empty cells and rows, so a tiny file can stand for billions of them.
_MAX_PADDED_CELLS = 12_000_000
# Even an empty row takes time to read, so each row counts as at least this many cells.
_MIN_CELLS_PER_ROW = 10


@dataclass(frozen=True)
class Sheet:
    """The rows of a text, or of one sheet of a workbook."""

    rows: list[RosterRow]
    notes: Sequence[str] = ()
    title: str = ""
    #: Those of a workbook's sheets that have anything in them.
    titles: Sequence[str] = ()
    #: Why the choice of sheet is only a guess.
    question: str = ""


def open_file(data: bytes, sheet: str | None) -> Sheet:
    """Read CSV or xlsx, told apart by content."""
    if len(data) > MAX_BYTES:
        raise GarbageError(
            _("The file is larger than 5 MB. Keep only the names and emails, or split the roster into parts.")
        )
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        raise GarbageError(
            _(
                "The file is an old Office file (.xls), or has a password. Save it as xlsx or CSV, with no password."
            )
        )
    if data.startswith(_ZIP_SIGNATURE):
        return _open_workbook(data, sheet)
    # A short list gives little to go on. Unweighted, one list in ten that has an ñ or an ê is taken for Polish.
    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _WEIGHTS.get(guess["encoding"], 1))
    if best["encoding"] is None:
        raise GarbageError(
            _("The file is neither xlsx nor text that can be read. Save it as xlsx or CSV UTF-8.")
        )
    return Sheet(_text_rows(data.decode(best["encoding"], errors="replace")))


def open_text(text: str) -> Sheet:
    """Read pasted lines, which may be cells from a spreadsheet."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise GarbageError(
            _("The text is larger than 5 MB. Keep only the names and emails, or split the roster into parts.")
        )
    return Sheet(_text_rows(text))


def _text_rows(text: str) -> list[RosterRow]:
    if _DOCUMENT.match(text):
        raise GarbageError(
            _(
                "This is PDF, RTF, HTML, XML, JSON or vCard. Save the roster as xlsx or CSV, or paste the names."
            )
        )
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
                row = RosterRow(
                    number, cells, len(values), has_comma_and_space=separator == "," and ", " in lines[start]
                )
                if max(cells) >= MAX_COLUMNS:
                    problem = _("there are over %(most)s columns. Put one person on each row.")
                    raise row.error(problem % {"most": words.number(MAX_COLUMNS)})
                yield row
            number += 1
            start = reader.line_num
    except csv.Error:
        if '"' in lines[start]:
            problem = _('a double quote (") is opened and not closed. Close it, or delete it.')
        else:
            problem = _("a cell is far too long. Put one person on each row.")
        raise row_error(number, problem) from None


def _open_workbook(data: bytes, title: str | None) -> Sheet:
    try:
        # openpyxl warns of features that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            return _read_workbook(_unpacked(data), title)
    except GarbageError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise GarbageError(str(_UNREADABLE)) from error


def _unpacked(data: bytes) -> bytes:
    """The same archive uncompressed, so that no part can grow beyond the size that it declares."""
    plain = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(plain, "w") as target:
        parts = source.infolist()
        if sum(part.file_size for part in parts) > MAX_BYTES:
            raise GarbageError(
                _(
                    "Unpacked, the workbook is larger than 5 MB. Keep only the names and emails, "
                    "or split the roster into parts. Saving it as CSV also makes it smaller."
                )
            )
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise GarbageError(str(_UNREADABLE))
            with source.open(part) as file:
                content = file.read(part.file_size)
            # XML entities are another way to grow, and no spreadsheet writes them.
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise GarbageError(str(_UNREADABLE))
            target.writestr(part.filename, content)
    return plain.getvalue()


def _read_workbook(data: bytes, title: str | None) -> Sheet:
    if _STRICT_NAMESPACE in data:
        raise GarbageError(
            _(
                "The file is a Strict Open XML workbook. Save it again as an ordinary Excel Workbook (xlsx), or as CSV."
            )
        )
    calculated = not _UNCALCULATED.search(data)
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=calculated, keep_links=False)
    sheets = book.worksheets
    filled = {sheet.title: sheet for sheet in sheets if any(_sheet_rows(sheet, sharing=len(sheets)))}
    visible = [name for name, sheet in filled.items() if sheet.sheet_state == "visible"]
    likely = [name for name in visible if not _NOTES_SHEET.fullmatch(name)] or visible or list(filled)
    if title is not None and title not in filled:
        message = _("There is no filled sheet called %(title)s. Choose from %(titles)s.")
        raise GarbageError(message % {"title": quoted(title), "titles": _all(filled)})
    if not likely:
        return Sheet([])

    chosen = title or likely[0]
    notes = [_("Read the sheet %(title)s.") % {"title": quoted(chosen)}]
    if unread := [sheet.title for sheet in sheets if sheet.title not in (chosen, *likely)]:
        note = _("Did not read sheets that are empty, hidden or only notes: %(titles)s.")
        notes.append(note % {"titles": _all(unread)})
    question = ""
    if title is None and len(likely) > 1:
        question = _("The workbook has several filled sheets: %(titles)s. Choose the one with the roster.")
        question %= {"titles": _all(likely)}
    return Sheet(within_limit(_sheet_rows(filled[chosen], sharing=1)), notes, chosen, list(filled), question)


def _all(titles: Iterable[str]) -> str:
    return listed([quoted(title) for title in titles])


def _sheet_rows(sheet: Any, sharing: int) -> Iterator[RosterRow]:
    """A sheet's filled rows. The allowance for empty cells is split among `sharing` sheets."""
    sheet.reset_dimensions()  # The declared size may be huge, or too small.
    allowance = _MAX_PADDED_CELLS // sharing
    for number, cells in enumerate(sheet.iter_rows(), 1):
        allowance -= max(len(cells), _MIN_CELLS_PER_ROW)
        if allowance < 0:
            message = _(
                "The sheet %(title)s stretches over too many empty cells. "
                "Copy the roster into a new workbook, or save it as CSV."
            )
            raise GarbageError(message % {"title": quoted(sheet.title)})
        texts = filled_cells(map(_text, cells)) if cells else {}
        if texts:
            yield RosterRow(number, texts)


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    # Excel writes a carriage return inside a cell as _x000D_.
    return NO_RESULT if cell.data_type == "f" else str(cell.value).replace("_x000D_", "\r")
