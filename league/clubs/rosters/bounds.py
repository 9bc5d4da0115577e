"""Finding where a list of people ends.

A gap alone does not end a list, since people leave empty rows between classes. What follows the gap decides. In doubt
the rows are kept, because a child who is left out is harder to notice than a stray row in the preview.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto

from league.clubs.rosters.cells import is_tick, words_of
from league.clubs.rosters.guessing import SURELY_A_HEADER, strength
from league.clubs.rosters.remarks import (
    has_a_first_name,
    is_about_accounts,
    is_remark,
    labels_a_group,
    labels_others,
)
from league.clubs.rosters.rows import RosterRow

_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b")
#: People type these in a column of scores, for somebody who did not come.
ABSENCE_WORDS = (
    r"abs(ent)?\.?|away|ill|dnp|n/a"
    r"|aus(ente|encia)?\.?|falt[aoó]|no (vino|asisti[oó]|jug[oó])|enferm[oa]|n[./]?p\.?|n/d"
    r"|absen(te|t\(e\)|ce)|malade|excus[ée](e|\(e\))?"
)
_NO_SCORE = re.compile(rf"{ABSENCE_WORDS}|bye|na|\w", re.IGNORECASE)


class _Kind(Enum):
    NUMBER = auto()
    DATE = auto()
    EMAIL = auto()
    WORDS = auto()


def outside_rows(
    rows: Sequence[RosterRow], name_columns: Collection[int], restarts: Collection[int]
) -> set[int]:
    """Return the numbers of the rows that are not part of the list.

    `name_columns` is empty for a list with no header. `restarts` are the numbers of rows that follow a repeated header.
    """
    names = {row.number: _name_in(row, name_columns) for row in rows}
    remarks = _remarks(rows, names)
    outside = remarks | _beside_the_table(rows, names, name_columns)
    table = _Table(names, remarks)
    has_ended = False
    is_under_a_label = False
    for block in _blocks(rows, restarts):
        if labels_a_group(block[0]) or (block[0].number in restarts and not is_under_a_label):
            has_ended = False
        elif table.size and not has_ended:
            has_ended = table.is_ended_by(block)
        is_under_a_label = labels_others(block[-1])
        if has_ended:
            outside.update(row.number for row in block)
        else:
            table.extend(row for row in block if row.number not in outside)
    return outside


def _name_in(row: RosterRow, name_columns: Collection[int]) -> str:
    if not name_columns:
        return " ".join(text for text in row.cells.values() if not is_tick(text))
    return " ".join(row.cells[column] for column in sorted(name_columns) if column in row.cells)


def _remarks(rows: Sequence[RosterRow], names: dict[int, str]) -> set[int]:
    # A second header among the names may have its columns in another order, so it is left to be refused.
    headers = {row.number for row in rows[1:] if not row.gap and strength(row) >= SURELY_A_HEADER}
    remarks = {row.number for row in rows if is_remark(row, names[row.number])} - headers
    # Where every row reads like a remark, that is only how these people have been written down.
    return set() if len(remarks) == len(rows) else remarks


def _beside_the_table(
    rows: Sequence[RosterRow], names: dict[int, str], name_columns: Collection[int]
) -> set[int]:
    """Return the rows that have cells only in another block, with an empty column between it and the names."""
    if not name_columns:
        return set()
    filled = {column for row in rows for column in row.cells}
    left, right = min(name_columns), max(name_columns)
    while left - 1 in filled:
        left -= 1
    while right + 1 in filled:
        right += 1
    nameless = [row for row in rows if not names[row.number] and "@" not in row.text]
    return {row.number for row in nameless if not any(left <= column <= right for column in row.cells)}


def _blocks(rows: Sequence[RosterRow], restarts: Collection[int]) -> list[list[RosterRow]]:
    """Split the rows at each gap, each repeated header, and each label over people who do not play."""
    blocks: list[list[RosterRow]] = []
    for row in rows:
        if not blocks or row.gap or row.number in restarts or labels_others(row):
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _kind(text: str) -> _Kind | None:
    """Return what sort of value a cell holds. A dash or a tick could stand in any column, and so has none."""
    if _DATE.match(text):
        return _Kind.DATE
    if is_tick(text):
        return _Kind.NUMBER if any(map(str.isdigit, text)) else None
    if "@" in text:
        return _Kind.EMAIL
    return None if _NO_SCORE.fullmatch(text) else _Kind.WORDS


def _cell_count(row: RosterRow) -> int:
    """Count a row's cells, apart from an email, which anyone may be without."""
    return len([text for text in row.cells.values() if "@" not in text])


class _Table:
    """What the rows that belong to the list have had in common so far."""

    def __init__(self, names: dict[int, str], remarks: Collection[int]) -> None:
        self._names = names
        self._remarks = remarks
        self.size = 0
        self._seen_names: set[str] = set()
        self._kinds: dict[int, set[_Kind]] = {}
        self._has_one_word_names = False
        self._has_bare_names = False

    def extend(self, rows: Iterable[RosterRow]) -> None:
        for row in rows:
            name = self._names[row.number]
            self.size += 1
            # Two classes may well have the same first names.
            if " " in name:
                self._seen_names.add(name)
            self._has_one_word_names |= " " not in name
            self._has_bare_names |= _cell_count(row) == 1
            for column, text in row.cells.items():
                if kind := _kind(text):
                    self._kinds.setdefault(column, set()).add(kind)

    def is_ended_by(self, block: Sequence[RosterRow]) -> bool:
        top = block[0]
        people = [row for row in block if row.number not in self._remarks]
        has_own_header = top.number in self._remarks and len(top.cells) > 1 and bool(people)
        if labels_others(top) or (has_own_header and not is_about_accounts(self._names[top.number])):
            return True
        # One row says too little about what the list is like, and an email is the mark of a person.
        if self.size < 2 or not people or "@" in people[0].text:
            return False
        strangers = [row for row in people if self._names[row.number] not in self._seen_names]
        repeat_count = len(people) - len(strangers)
        if repeat_count > max(1, len(strangers)):
            return True
        if any(has_a_first_name(self._names[row.number]) for row in strangers):
            return False
        lines_of_accounts = [row for row in block if is_about_accounts(self._names[row.number])]
        is_accounts = len(lines_of_accounts) >= max(1, len(strangers))
        return is_accounts or self._has_other_columns(people[0]) or self._has_other_names(people)

    def _has_other_columns(self, row: RosterRow) -> bool:
        """Say whether a row has no name, or has words or a date where the table has had only numbers."""
        if not self._names[row.number]:
            return bool(words_of(row))
        return any(
            self._kinds.get(column) == {_Kind.NUMBER} and _kind(text) in (_Kind.WORDS, _Kind.DATE)
            for column, text in row.cells.items()
        )

    def _has_other_names(self, people: Sequence[RosterRow]) -> bool:
        """Say whether a block has only one-word names, or only names with nothing beside them, unlike the table."""
        names = [self._names[row.number] for row in people]
        are_one_word = len(names) > 1 and all(" " not in name and name.isascii() for name in names)
        are_bare = all(len(row.cells) == 1 for row in people)
        return (are_one_word and not self._has_one_word_names) or (are_bare and not self._has_bare_names)
