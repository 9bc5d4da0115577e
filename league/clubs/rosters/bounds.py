"""Finding where a list of people ends, and which rows in it are remarks.

A gap alone does not end a list, since people leave empty rows between classes. What follows the gap decides.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto

from league.clubs.first_names import POSSIBLY_FIRST_NAMES
from league.clubs.names import sort_key, words_in
from league.clubs.rosters.cells import has_letters, is_tick, words_of
from league.clubs.rosters.guessing import (
    SURELY_A_HEADER,
    role_of,
    sounds_like_title,
    strength,
    without_brackets,
)
from league.clubs.rosters.rows import RosterRow

_LONGEST_NAME = 7  # words
_WIDE_GAP = 2  # empty rows
# Finds a web address, or a word that a sentence has and a name does not.
_PROSE = re.compile(
    r"https?://|www\.|\b(the|for|is|are|was|at|this|your|with|from|must|should|only|here|name)\b"
)
# Matches the start of a row that says how to fill the columns in, or what kind of value they hold.
_INSTRUCTION = re.compile(
    r"\W*(e\.?g\.? |(example|sample|enter|please|required|optional|mandatory|text|string|varchar|importid)\b)",
    re.IGNORECASE,
)
# Finds a word from a club's accounts or statistics.
_FIGURES = re.compile(
    r"\b(funds?|raffle|totals?|head ?count|fees?|subs|prizes?|costs?|average|mean|median|balance|expenses|income"
    r"|refreshments|hire|summary|max(imum)? (points|score|marks?)|out of)\b",
    re.IGNORECASE,
)
# Matches a label over one group of the players, such as "Class 4B" or "Juniors".
_GROUP_LABEL = re.compile(
    r"((class|year|form|grade|group|team|division|section|under|room) \w{1,3}|\w+ (class|group|team|house|division)"
    r"|[a-z]?\d{1,2}[a-z]{0,2}|juniors|seniors|adults|children|boys|girls|beginners|reserves)\W*",
    re.IGNORECASE,
)
# Matches a label over people who do not play.
_OTHERS_LABEL = re.compile(
    r"(staff|coach(es)?|teachers?|helpers?|volunteers?|organi[sz]ers?|committee|parents|absent|left|leavers|withdrawn"
    r"|waiting list|notes?|key|legend)\W*",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b")


class _Kind(Enum):
    NUMBER = auto()
    DATE = auto()
    WORDS = auto()


def outside_rows(
    rows: Sequence[RosterRow], name_columns: Collection[int], restarts: Collection[int]
) -> set[int]:
    """Return the numbers of the rows that are not part of the list.

    `name_columns` is empty for a list with no header. `restarts` are the numbers of rows that follow a repeated header.
    """
    names = {row.number: _name_in(row, name_columns) for row in rows}
    remarks = {row.number for row in rows if _is_remark(row, names[row.number])}
    # Where most rows read like remarks, that is only how these people have been written down.
    if len(remarks) == len(rows) or (len(remarks) > 2 * len(rows) / 3 and not any(row.gap for row in rows)):
        remarks = set()
    outside = remarks | _beside_the_table(rows, names, name_columns)

    table = _Table(names)
    has_ended = False
    for block in _blocks(rows, restarts):
        if block[0].number in restarts:
            has_ended = False
        elif table.size and not has_ended:
            has_ended = table.is_ended_by(block, remarks)
        if has_ended:
            outside.update(row.number for row in block)
        else:
            table.extend(row for row in block if row.number not in outside)
    return outside


def ends_a_list(row: RosterRow) -> bool:
    """Say whether a row is a label over people who do not play."""
    return _OTHERS_LABEL.fullmatch(row.text) is not None


def _name_in(row: RosterRow, name_columns: Collection[int]) -> str:
    if not name_columns:
        return " ".join(text for text in row.cells.values() if not is_tick(text))
    return " ".join(row.cells[column] for column in sorted(name_columns) if column in row.cells)


def _is_remark(row: RosterRow, name: str) -> bool:
    text = name or row.text
    if _INSTRUCTION.match(text):
        return True
    # A second header among the names may have its columns in another order, so it is left to be refused.
    if strength(row) >= SURELY_A_HEADER and not row.gap:
        return False
    if "@" in row.text and not _PROSE.search(without_brackets(text)):
        return False
    plain = without_brackets(text).strip()
    is_label = _GROUP_LABEL.fullmatch(plain) or _OTHERS_LABEL.fullmatch(plain) or role_of(plain)
    is_prose = _PROSE.search(plain) or len(plain.split()) > _LONGEST_NAME
    is_in_brackets = has_letters(text) and not plain
    return bool(has_letters(text) and (is_label or is_prose or is_in_brackets or _FIGURES.search(plain))) or (
        len(row.cells) == 1 and sounds_like_title(text)
    )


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
    """Split the rows at each gap, and at each label over people who do not play."""
    blocks: list[list[RosterRow]] = []
    for row in rows:
        if not blocks or row.gap or row.number in restarts or ends_a_list(row):
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _kind(text: str) -> _Kind | None:
    """Return what sort of value a cell holds. A dash or a tick could stand in any column, and so has none."""
    if _DATE.match(text):
        return _Kind.DATE
    if is_tick(text):
        return _Kind.NUMBER if any(map(str.isdigit, text)) else None
    return _Kind.WORDS


class _Table:
    """What the rows that belong to the list have had in common so far."""

    def __init__(self, names: dict[int, str]) -> None:
        self._names = names
        self.size = 0
        self._seen_names: set[str] = set()
        self._kinds: dict[int, set[_Kind]] = {}
        self._widest_gap = 0

    def extend(self, rows: Iterable[RosterRow]) -> None:
        for row in rows:
            if self.size:
                self._widest_gap = max(self._widest_gap, row.gap)
            self.size += 1
            self._seen_names.add(self._names[row.number])
            for column, text in row.cells.items():
                if kind := _kind(text):
                    self._kinds.setdefault(column, set()).add(kind)

    def is_ended_by(self, block: Sequence[RosterRow], remarks: Collection[int]) -> bool:
        top = block[0]
        if _GROUP_LABEL.fullmatch(top.text):
            return False
        people = [row for row in block if row.number not in remarks]
        if top.number in remarks:
            # A remark by itself leaves the list open. One that has rows under it heads something else.
            return bool(people)
        if self.size < 2 or "@" in top.text:
            return False
        names = [self._names[row.number] for row in people]
        repeats = [name for name in names if name in self._seen_names]
        has_figures = any(_FIGURES.search(self._names[row.number]) for row in block)
        if has_figures or len(repeats) > max(1, len(names) / 2):
            return True
        if self._has_another_shape(top) and not _has_a_first_name(names[0]):
            return True
        is_set_apart = top.gap >= _WIDE_GAP and top.gap > self._widest_gap
        return is_set_apart and not any(map(_has_a_first_name, names))

    def _has_another_shape(self, row: RosterRow) -> bool:
        """Say whether a row has no name, or has words or a date where the table has had only numbers."""
        if not self._names[row.number]:
            return bool(words_of(row))
        return any(
            self._kinds.get(column) == {_Kind.NUMBER} and _kind(text) in (_Kind.WORDS, _Kind.DATE)
            for column, text in row.cells.items()
        )


def _has_a_first_name(name: str) -> bool:
    return any(sort_key(word) in POSSIBLY_FIRST_NAMES for word in words_in(name))
