"""A roster from a file or from pasted lines: everyone in it, or an error that says what to fix."""

import re
from collections import Counter

from charset_normalizer import from_bytes

from games.errors import GarbageError
from league.clubs.rosters.bare_list import read_list
from league.clubs.rosters.captions import sounds_like_title
from league.clubs.rosters.delimited import text_rows
from league.clubs.rosters.headings import find_header
from league.clubs.rosters.roster import MAX_BYTES, MAX_ROWS, TOO_LARGE, TOO_MANY_ROWS, Person, Roster
from league.clubs.rosters.rows import RosterRow, listed, note_on, quoted
from league.clubs.rosters.table import read_table
from league.clubs.rosters.workbook import workbook_rows

__all__ = ["MAX_BYTES", "MAX_ROWS", "Person", "Roster", "read_file", "read_text"]

_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ZIP_SIGNATURE = b"PK\x03\x04"
_THREE_DIGITS = re.compile(r"\d{3}")
# Matches the start of a PDF, RTF, HTML, XML, JSON or vCard file.
_DOCUMENT = re.compile(
    r'\s*(%PDF|\{\\rtf|<[?!]|<(html|table)\b|(\[\s*)?\{\s*"|\[\s*"|BEGIN:VCARD)', re.IGNORECASE
)


def read_file(data: bytes) -> Roster:
    """Read CSV or xlsx, told apart by content."""
    if len(data) > MAX_BYTES:
        raise GarbageError(f"The file is {TOO_LARGE}")
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        raise GarbageError(
            "The file is an old Office file (.xls), or has a password. Save it as xlsx or CSV, with no password."
        )
    if data.startswith(_ZIP_SIGNATURE):
        rows, sheet_notes = workbook_rows(data)
        return _roster(rows, sheet_notes)
    # The default threshold takes a short list with many accents for noise.
    match = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise GarbageError(
            "The file is neither xlsx nor text that can be read. Save it as xlsx or CSV UTF-8."
        )
    notes = ["Read the file as Windows-1252: check the accents."] if match.encoding == "cp1252" else []
    return _text_roster(str(match), notes)


def read_text(text: str) -> Roster:
    """Read pasted lines, which may be cells from a spreadsheet."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise GarbageError(f"The text is {TOO_LARGE}")
    return _text_roster(text, [])


def _text_roster(text: str, notes: list[str]) -> Roster:
    if _DOCUMENT.match(text):
        raise GarbageError(
            "This is PDF, RTF, HTML, XML, JSON or vCard. Save the roster as xlsx or CSV, or paste the names."
        )
    return _roster(text_rows(text), notes)


def _roster(rows: list[RosterRow], notes: list[str]) -> Roster:
    header = find_header(rows)
    roster = read_table(header, rows) if header else read_list(rows)
    if not roster.people:
        if header:
            raise GarbageError(
                f"There are no names under the header in row {header.number}. Put one person on each row."
            )
        raise GarbageError("There are no names. Put one person on each row.")
    if len(roster.people) > MAX_ROWS:
        raise GarbageError(TOO_MANY_ROWS)
    return Roster(roster.people, [*notes, *roster.notes, *_cautions(roster.people)])


def _is_odd(name: str) -> bool:
    return sounds_like_title(name) or _THREE_DIGITS.search(name) is not None


def _cautions(people: list[Person]) -> list[str]:
    names = [RosterRow(person.row, {0: person.name}) for person in people]
    notes = [
        *note_on([row for row in names if "," in row.text], "Kept as one name, comma and all"),
        *note_on([row for row in names if _is_odd(row.text)], "Read as a name, but check it"),
    ]
    counts = Counter(person.name for person in people)
    if shared := [quoted(name) for name, count in counts.items() if count > 1]:
        notes.append(f"On more than one row, and kept each time: {listed(shared)}.")
    return notes
