"""The numbers and bullets that start the items of a list."""

import re
from collections.abc import Sequence
from dataclasses import replace

from league.clubs.rosters.cells import is_email
from league.clubs.rosters.rows import Row

_MARKER = re.compile(r"\(?#?\d+\s*[.):]\s*|[-–—*+>](\s+|$)|-(?=\w)|[•◦▪●○■·‣☐☑✓\uf0b7]\s*")
_NUMBER = re.compile(r"#?\d+(\s+([-–—]\s+)?|$)")


def without_markers(rows: Sequence[Row]) -> list[Row]:
    """The same rows with their markers cut off. An empty item is left with no cells."""
    firsts = [next(iter(row.cells.values())) for row in rows]
    # One plain number may belong to a name, as in "50 Cent".
    numbered = sum(_NUMBER.match(text) is not None for text in firsts) > 1

    def cut(row: Row) -> Row:
        (column, text), *others = row.cells.items()
        marker = _MARKER.match(text) or (_NUMBER.match(text) if numbered else None)
        if not marker or is_email(text.split()[0]):
            return row
        rest = text[marker.end() :]
        return replace(row, cells=dict([(column, rest), *others] if rest else others))

    return [cut(row) for row in rows]
