"""The numbers and bullets that start the items of a list."""

import re
from collections.abc import Sequence
from dataclasses import replace

from league.clubs.rosters.cells import is_email
from league.clubs.rosters.rows import RosterRow

# Matches a number with punctuation, such as "1." or "(2)", a dash or a bullet.
_MARKER = re.compile(r"\(?#?\d+\s*[.):]\s*|[-–—*+>](\s+|$)|-(?=\w)|[•◦▪●○■·‣☐☑✓\uf0b7]\s*")
# Matches a plain number, as in "1 Ann" or "1 - Ann".
_NUMBER = re.compile(r"#?\d+(\s+([-–—]\s+)?|$)")


def without_markers(rows: Sequence[RosterRow]) -> list[RosterRow]:
    """The same rows with their markers cut off. An empty item is left with no cells."""
    firsts = [next(iter(row.cells.values())) for row in rows]
    # One plain number may belong to a name, as in "50 Cent".
    starting_with_number = [text for text in firsts if _NUMBER.match(text)]
    is_numbered = len(starting_with_number) > 1

    def cut(row: RosterRow) -> RosterRow:
        column, text = next(iter(row.cells.items()))
        marker = _MARKER.match(text)
        if not marker and is_numbered:
            marker = _NUMBER.match(text)
        if not marker or is_email(text.split()[0]):
            return row
        rest = text[marker.end() :]
        cells = dict(row.cells)
        if rest:
            cells[column] = rest
        else:
            del cells[column]
        return replace(row, cells=cells)

    return [cut(row) for row in rows]
