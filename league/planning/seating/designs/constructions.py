"""Repeat-free runs of sittings that can be written down directly, for points numbered from 0."""

from itertools import product

Run = list[list[list[int]]]  # sittings, of tables, of points


def circle(count: int, wanted: int) -> Run:
    """Every pair once, at tables of two. In this order, no point comes twice in fewer than a sitting's tables."""
    turning = count - 1 + count % 2
    return [
        [[turning, sitting]] * (1 - count % 2)
        + [[(sitting + step) % turning, (sitting - step) % turning] for step in range(1, turning // 2 + 1)]
        for sitting in range(min(turning, wanted))
    ]


def transversal(tables: int, size: int, wanted: int) -> Run:
    """Up to `wanted` sittings from a transversal design, or one sitting if there is no such design.

    Points stand in `size` columns. In sitting s, table t takes point t + s × c from column c, in a product
    of finite fields. Two points in different columns then fix s and t, so they meet once.
    """
    fields = [_Field(prime, power) for prime, power in _prime_powers(tables)]
    if not fields or any(field.order < size for field in fields):
        return [[list(range(table, tables * size, tables)) for table in range(tables)]]
    elements = list(product(*(range(field.order) for field in fields)))
    number = {element: index for index, element in enumerate(elements)}
    run = []
    for slope in elements[:wanted]:
        columns = []
        for column in range(size):
            shifts = (
                field.shifted(field.times(part, column)) for field, part in zip(fields, slope, strict=True)
            )
            columns.append([column * tables + number[element] for element in product(*shifts)])
        run.append([list(table) for table in zip(*columns, strict=True)])
    if len(run) < wanted and tables % size == 0:
        # Points in one column have yet to meet, so each column holds a smaller design of its own.
        for sitting in transversal(tables // size, size, wanted - len(run)):
            run.append(
                [[column * tables + point for point in table] for column in range(size) for table in sitting]
            )
    return run


def _prime_powers(number: int) -> list[tuple[int, int]]:
    found = []
    for prime in range(2, number + 1):
        power = 0
        while number % prime == 0:
            number, power = number // prime, power + 1
        if power:
            found.append((prime, power))
    return found


class _Field:
    """A finite field. Its elements are polynomials, written as the digits of a number in base `prime`."""

    def __init__(self, prime: int, power: int) -> None:
        self.order: int = prime**power
        self._prime, self._places = prime, [prime**place for place in range(power)]
        # Try each value for x to the `power`, until the powers of x run through every element but 0.
        for overflow in range(1, self.order):
            self._powers = [1]
            for _ in range(self.order - 1):
                carry, rest = divmod(self._powers[-1] * prime, self.order)
                self._powers.append(self._add(rest, overflow, carry))
            if self._powers.pop() == 1 and len(set(self._powers)) == self.order - 1:
                break
        self._logs = {element: log for log, element in enumerate(self._powers)}

    def times(self, one: int, other: int) -> int:
        return one and other and self._powers[(self._logs[one] + self._logs[other]) % (self.order - 1)]

    def shifted(self, by: int) -> list[int]:
        return [self._add(element, by) for element in range(self.order)]

    def _add(self, one: int, other: int, times: int = 1) -> int:
        return sum((one // place + other // place * times) % self._prime * place for place in self._places)
