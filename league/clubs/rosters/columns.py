"""Which columns under a header hold the names and the emails."""

import re
from collections.abc import Sequence

from openpyxl.utils import get_column_letter

from league.clubs.rosters.headings import Kind, kind_of
from league.clubs.rosters.rows import RosterRow, listed, quoted

_TICK = re.compile(r"[\W\d]*|y|n|x|yes|no|true|false", re.IGNORECASE)
_PART_OF_EMAIL = re.compile(r"\w@\w")
# Finds an empty heading, one that mentions mail, or "Contact".
_POSSIBLE_EMAIL_HEADING = re.compile(r"^$|mail|^contact$", re.IGNORECASE)


def is_tick(text: str) -> bool:
    """Whether a cell is empty, or only a number or a yes or no."""
    return _TICK.fullmatch(text) is not None


class Columns:
    def __init__(self, header: RosterRow, body: Sequence[RosterRow]) -> None:
        self._header = header
        self._body = body
        kinds = {column: kind_of(text) for column, text in header.cells.items()}
        self._places: dict[Kind, int] = {}
        for kind in Kind.NAME, Kind.FIRST, Kind.LAST, Kind.EMAIL:
            self._choose(kind, [column for column in kinds if kinds[column] is kind])
        if Kind.EMAIL not in self._places:
            self._choose(Kind.EMAIL, self._other_email_columns())
        if not self._places.keys() & {Kind.NAME, Kind.FIRST}:
            raise header.error(
                f"the header {quoted(', '.join(header.cells.values()))} has no column for whole names or "
                "first names. Head one “Name”, or two “First name” and “Last name”."
            )

    def _choose(self, kind: Kind, columns: list[int]) -> None:
        if len(columns) > 1 or (kind is Kind.NAME and columns):
            # A column headed "Member" may only say yes or no.
            named = [column for column in columns if not all(map(is_tick, self._values(column)))]
            if named:
                columns = named
            elif kind is Kind.NAME and self._has_first_names():
                columns = []
            else:
                columns = columns[:1]
        if len(columns) > 1:
            raise self._header.error(
                f"more than one column could hold the {kind.value}: {self._labels(columns)}. "
                "Keep one, and rename or delete the others."
            )
        if columns:
            self._places[kind] = columns[0]

    def _has_first_names(self) -> bool:
        return Kind.FIRST in map(kind_of, self._header.cells.values())

    def _values(self, column: int) -> list[str]:
        return [row.cells[column] for row in self._body if column in row.cells]

    def _other_email_columns(self) -> list[int]:
        """Columns that hold addresses, under no heading or one such as "Parent's email"."""
        found = {
            column for row in self._body for column, text in row.cells.items() if _PART_OF_EMAIL.search(text)
        }
        return [
            column
            for column in sorted(found - set(self._places.values()))
            if _POSSIBLE_EMAIL_HEADING.search(self._header.cells.get(column, ""))
        ]

    def _labels(self, columns: Sequence[int]) -> str:
        def label(column: int) -> str:
            heading = self._header.cells.get(column)
            letter = get_column_letter(column + 1)
            return f"column {letter} ({quoted(heading)})" if heading else f"column {letter}"

        return listed([label(column) for column in columns])

    def _cell(self, row: RosterRow, kind: Kind) -> str:
        return row.cells.get(self._places[kind], "") if kind in self._places else ""

    def part_read(self, row: RosterRow) -> RosterRow:
        return RosterRow(row.number, {column: row.cells.get(column, "") for column in self._places.values()})

    def email(self, row: RosterRow) -> str:
        return self._cell(row, Kind.EMAIL)

    def name(self, row: RosterRow) -> str:
        name = self._cell(row, Kind.NAME)
        first = self._cell(row, Kind.FIRST)
        last = self._cell(row, Kind.LAST)
        if Kind.FIRST in self._places and Kind.LAST in self._places:
            return name or f"{first} {last}".strip()
        # Beside only "Surname" or only "First name", "Name" may be the other half or the whole.
        # It is the whole if it has every word of the known half, and more.
        words_of_half = set((first or last).casefold().split())
        words_of_name = set(name.casefold().replace(",", " ").split())
        if words_of_half < words_of_name:
            return name
        return f"{first} {name} {last}".strip()

    def notes(self) -> list[str]:
        notes = [f"Read {kind.value} from {self._labels([column])}." for kind, column in self._places.items()]
        if Kind.EMAIL not in self._places:
            notes.append("No column is headed “Email”.")
        filled = set(self._header.cells).union(*(row.cells for row in self._body))
        if unread := sorted(filled - set(self._places.values())):
            notes.append(f"Did not read {self._labels(unread)}.")
        return notes
