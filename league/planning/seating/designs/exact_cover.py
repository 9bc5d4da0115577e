"""A budgeted search for rows that cover each needed column once, and no other column twice."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


class ExactCover:
    """The first `needed` columns must be covered. The rest have `weights`, and at most `slack` may go uncovered."""

    def __init__(self, matrix: NDArray[np.bool_], needed: int, weights: Sequence[int], slack: int) -> None:
        self.steps = 0
        self.closest = needed  # the fewest needed columns that were ever left
        self._matrix, self._needed, self._slack = matrix, needed, slack
        self._weights = [0] * needed + list(weights)
        # Sets of rows are the bits of an integer.
        packed = np.packbits(matrix.T, axis=1, bitorder="little")
        self._rows_in = [int.from_bytes(column.tobytes(), "little") for column in packed]
        self._rows: dict[int, tuple[set[int], int]] = {}

    def solve(self, steps: int) -> list[int] | None:
        rows, columns = self._matrix.shape
        return self._search(
            (1 << rows) - 1, [*range(self._needed)], [*range(self._needed, columns)], self._slack, steps
        )

    def _search(
        self, alive: int, needed: list[int], optional: list[int], slack: int, limit: int
    ) -> list[int] | None:
        self.steps += 1
        self.closest = min(self.closest, len(needed))
        if not needed:
            return []
        choices = []
        for column in needed:
            if not (rows := alive & self._rows_in[column]):
                return None
            choices.append(rows)
        reachable = []
        for column in optional:
            if rows := alive & self._rows_in[column]:
                reachable.append(column)
                if self._weights[column] > slack:
                    choices.append(rows)
            elif (slack := slack - self._weights[column]) < 0:
                return None
        rows = min(choices, key=int.bit_count)
        while rows and self.steps < limit:
            row = rows.bit_length() - 1
            rows ^= 1 << row
            covered, compatible = self._row(row)
            left = (
                [column for column in columns if column not in covered] for columns in (needed, reachable)
            )
            if (found := self._search(alive & compatible, next(left), next(left), slack, limit)) is not None:
                return [row, *found]
        return None

    def _row(self, row: int) -> tuple[set[int], int]:
        if row not in self._rows:
            covered, clashing = set(self._matrix[row].nonzero()[0].tolist()), 0
            for column in covered:
                clashing |= self._rows_in[column]
            self._rows[row] = covered, ((1 << len(self._matrix)) - 1) ^ clashing
        return self._rows[row]
