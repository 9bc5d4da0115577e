"""A backtracking search for an exact cover, with a budget of steps.

Given a matrix of booleans, it looks for rows that cover each required column exactly once, and no other column
twice. It always branches on the column that has the fewest rows left. `base_sittings` uses it to choose tables.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

#: A set of rows, in which bit n is set if row n is a member. This makes an intersection a single `&`.
_RowSet = int


class _Row(NamedTuple):
    columns: set[int]
    #: The rows that share no column with this one.
    compatible_rows: _RowSet


class ExactCover:
    """The first `required_count` columns must be covered.

    The rest are optional, and have `optional_weights`. Those left uncovered may weigh at most `slack` in all.
    """

    def __init__(
        self, matrix: NDArray[np.bool_], required_count: int, optional_weights: Sequence[int], slack: int
    ) -> None:
        self.steps = 0
        #: The fewest required columns that were uncovered at any step, which shows how close the search came.
        self.fewest_uncovered = required_count
        self._matrix = matrix
        self._required_count = required_count
        self._slack = slack
        self._weights = [0] * required_count + list(optional_weights)
        self._all_rows: _RowSet = (1 << len(matrix)) - 1
        packed_columns = np.packbits(matrix.T, axis=1, bitorder="little")
        self._rows_covering = [int.from_bytes(column.tobytes(), "little") for column in packed_columns]
        self._row_cache: dict[int, _Row] = {}

    def solve(self, most_steps: int) -> list[int] | None:
        """The rows of a cover, or None if none is found within the budget."""
        column_count = self._matrix.shape[1]
        required = list(range(self._required_count))
        optional = list(range(self._required_count, column_count))
        return self._search(self._all_rows, required, optional, self._slack, most_steps)

    def _search(
        self, available: _RowSet, required: list[int], optional: list[int], slack: int, most_steps: int
    ) -> list[int] | None:
        """Cover the columns that are still uncovered, using only the `available` rows."""
        self.steps += 1
        self.fewest_uncovered = min(self.fewest_uncovered, len(required))
        if not required:
            return []

        # For each column that has to be covered, the rows that could do it.
        branches = []
        for column in required:
            rows = available & self._rows_covering[column]
            if not rows:
                return None
            branches.append(rows)
        coverable = []
        for column in optional:
            rows = available & self._rows_covering[column]
            if rows:
                coverable.append(column)
                # A column that weighs more than the slack cannot be left uncovered.
                if self._weights[column] > slack:
                    branches.append(rows)
            else:
                slack -= self._weights[column]
                if slack < 0:
                    return None

        untried = min(branches, key=int.bit_count)
        while untried and self.steps < most_steps:
            highest = untried.bit_length() - 1
            untried ^= 1 << highest
            covered, compatible_rows = self._row(highest)
            still_required = [column for column in required if column not in covered]
            still_optional = [column for column in coverable if column not in covered]
            rest = self._search(
                available & compatible_rows, still_required, still_optional, slack, most_steps
            )
            if rest is not None:
                return [highest, *rest]
        return None

    def _row(self, index: int) -> _Row:
        if index not in self._row_cache:
            (column_indexes,) = self._matrix[index].nonzero()
            columns = set(column_indexes.tolist())
            clashing_rows = 0
            for column in columns:
                clashing_rows |= self._rows_covering[column]
            self._row_cache[index] = _Row(columns, self._all_rows ^ clashing_rows)
        return self._row_cache[index]
