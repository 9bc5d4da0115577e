"""Designs that can be written down directly, without a search.

The circle method serves tables of two. Transversal designs, built with finite fields, serve larger tables.
They take almost no time, so they are always tried first.
"""

from itertools import product
from typing import NamedTuple

#: A list of sittings. Each sitting is a list of tables, and each table is a list of points.
Design = list[list[list[int]]]


def circle_design(count: int, wanted: int) -> Design:
    """Up to `wanted` sittings at tables of two. In the whole design, every pair meets once.

    An odd number of points stand in a circle. In each sitting one of them is left over, and the rest pair off
    across the circle. If `count` is even, the last point stands in the centre and meets the one left over.

    Read in order, no run of tables shorter than a sitting holds a point twice. A small room relies on that.
    """
    has_centre = count % 2 == 0
    circle_size = count - 1 if has_centre else count
    design = []
    for left_over in range(min(circle_size, wanted)):
        tables = []
        if has_centre:
            centre = count - 1
            tables.append([centre, left_over])
        for distance in range(1, circle_size // 2 + 1):
            tables.append([(left_over + distance) % circle_size, (left_over - distance) % circle_size])
        design.append(tables)
    return design


def transversal_design(table_count: int, size: int, wanted: int) -> Design:
    """Up to `wanted` sittings from a transversal design, or one sitting if there is no such design.

    Points stand in `size` columns. In sitting s, table t takes point t + s × c from column c, in a product
    of finite fields. Two points in different columns then fix s and t, so they meet once.
    """
    fields = [_FiniteField(factor.prime, factor.exponent) for factor in _prime_factors(table_count)]
    # Each column needs an element of its own in every field.
    if not fields or any(field.order < size for field in fields):
        point_count = table_count * size
        only_sitting = [list(range(table, point_count, table_count)) for table in range(table_count)]
        return [only_sitting]

    elements = list(product(*(range(field.order) for field in fields)))
    row_of = {element: row for row, element in enumerate(elements)}
    design = []
    for slope in elements[:wanted]:
        columns = []
        for column in range(size):
            first_point = column * table_count
            shifted = _shifted_elements(fields, slope, column)
            columns.append([first_point + row_of[element] for element in shifted])
        design.append([list(table) for table in zip(*columns, strict=True)])

    if len(design) < wanted and table_count % size == 0:
        # Points in one column have yet to meet, so each column holds a smaller design of its own.
        for column_sitting in transversal_design(table_count // size, size, wanted - len(design)):
            tables = []
            for column in range(size):
                first_point = column * table_count
                for table in column_sitting:
                    tables.append([first_point + point for point in table])
            design.append(tables)
    return design


class _PrimeFactor(NamedTuple):
    prime: int
    exponent: int


def _prime_factors(number: int) -> list[_PrimeFactor]:
    factors = []
    remaining = number
    for divisor in range(2, number + 1):
        exponent = 0
        while remaining % divisor == 0:
            remaining //= divisor
            exponent += 1
        if exponent > 0:
            factors.append(_PrimeFactor(divisor, exponent))
    return factors


class _FiniteField:
    """A finite field. Its elements are polynomials in x, written as the digits of a number in base `prime`."""

    def __init__(self, prime: int, exponent: int) -> None:
        self.order: int = prime**exponent
        self._prime = prime
        self._place_values: list[int] = [prime**place for place in range(exponent)]
        self._powers_of_x = self._find_powers_of_x()
        self._logarithms = {element: power for power, element in enumerate(self._powers_of_x)}

    def _find_powers_of_x(self) -> list[int]:
        """Try each value for x to the `exponent`, until the powers of x run through every element but 0."""
        nonzero_elements = self.order - 1
        for overflow_value in range(1, self.order):
            powers = []
            element = 1
            for _ in range(nonzero_elements):
                powers.append(element)
                # Multiplying by x moves each digit up one place, and the top digit overflows.
                top_digit, lower_digits = divmod(element * self._prime, self.order)
                element = self._add(lower_digits, overflow_value, times=top_digit)
            if element == 1 and len(set(powers)) == nonzero_elements:
                return powers
        raise AssertionError("Every finite field has a primitive polynomial.")

    def multiply(self, one: int, other: int) -> int:
        if one == 0 or other == 0:
            return 0
        power = self._logarithms[one] + self._logarithms[other]
        return self._powers_of_x[power % len(self._powers_of_x)]

    def each_element_plus(self, shift: int) -> list[int]:
        return [self._add(element, shift) for element in range(self.order)]

    def _add(self, one: int, other: int, times: int = 1) -> int:
        """`one` plus `times` copies of `other`, added digit by digit with no carrying."""
        total = 0
        for place_value in self._place_values:
            digit = (one // place_value + times * (other // place_value)) % self._prime
            total += digit * place_value
        return total


def _shifted_elements(
    fields: list[_FiniteField], slope: tuple[int, ...], column: int
) -> list[tuple[int, ...]]:
    """t + slope × column, for each element t of the product of the fields in turn."""
    shifted_by_field = []
    for field, slope_in_field in zip(fields, slope, strict=True):
        shift = field.multiply(slope_in_field, column)
        shifted_by_field.append(field.each_element_plus(shift))
    return list(product(*shifted_by_field))
