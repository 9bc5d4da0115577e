"""The shapes that a JSON value in a club file can have.

A shape is a function. It checks a value, and returns it with each id in it translated. So one description of a column
serves for writing a file, for checking one, and for giving its rows new ids.
"""

import datetime as dt
import math
from collections.abc import Callable, Collection, Mapping
from typing import Any

from league.competitions.limits import YEARS

#: Given the name of a part of the file and an id in it, this returns the id to use in its place.
Translate = Callable[[str, int], int]
Shape = Callable[[Any, Translate], Any]

_LARGEST_NUMBER = 2**53
_LONGEST_LIST = 30_000


class ShapeError(ValueError):
    """The message says what was expected. It never repeats the value, which could be of any size."""


def _require(condition: bool, expected: str) -> None:
    if not condition:
        raise ShapeError(f"expected {expected}")


def whole(lowest: int = 0, highest: int = _LARGEST_NUMBER) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        _require(
            type(value) is int and lowest <= value <= highest, f"a whole number from {lowest} to {highest}"
        )
        return value

    return shape


def number(value: Any, translate: Translate) -> Any:
    _require(
        type(value) in (int, float) and abs(value) <= _LARGEST_NUMBER and math.isfinite(value), "a number"
    )
    return value


def boolean(value: Any, translate: Translate) -> Any:
    _require(type(value) is bool, "true or false")
    return value


def text(longest: int) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        _require(isinstance(value, str) and len(value) <= longest, f"text of {longest} characters at most")
        # PostgreSQL stores neither a null nor half of a surrogate pair.
        _require("\0" not in value and value == value.encode(errors="replace").decode(), "valid text")
        return value

    return shape


def one_of(choices: Collection[Any]) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        _require(isinstance(value, str) and value in choices, "one of the values that this release knows")
        return value

    return shape


def in_iso(kind: type[dt.date] | type[dt.time]) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        parsed = kind.fromisoformat(text(40)(value, translate))
        _require(
            not isinstance(parsed, dt.date) or parsed.year in YEARS, f"a year from {YEARS[0]} to {YEARS[-1]}"
        )
        has_zone = getattr(parsed, "tzinfo", None) is not None
        _require(has_zone == (kind is dt.datetime), "a time zone with a moment, and with nothing else")
        return value

    return shape


def id_in(part: str) -> Shape:
    """The id of a row in that part. One that is below zero stands for a row that has been deleted."""
    any_id = whole(-_LARGEST_NUMBER)

    def shape(value: Any, translate: Translate) -> Any:
        return translate(part, any_id(value, translate))

    return shape


def as_text(inner: Shape) -> Shape:
    """A number that is written as text, as a key in JSON must be."""

    def shape(value: Any, translate: Translate) -> Any:
        return str(inner(int(text(20)(value, translate)), translate))

    return shape


def or_null(inner: Shape) -> Shape:
    return lambda value, translate: None if value is None else inner(value, translate)


def always(constant: Any) -> Shape:
    """Whatever the value is, this takes its place."""
    return lambda value, translate: constant


def list_of(inner: Shape, longest: int = _LONGEST_LIST) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        _require(isinstance(value, list) and len(value) <= longest, f"a list of {longest} things at most")
        return [inner(each, translate) for each in value]

    return shape


def row_of(*inners: Shape) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        _require(isinstance(value, list) and len(value) == len(inners), f"a list of {len(inners)} things")
        return [inner(each, translate) for inner, each in zip(inners, value, strict=True)]

    return shape


def dict_of(keys: Shape, values: Shape) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        _require(isinstance(value, dict) and len(value) <= _LONGEST_LIST, "an object")
        # The databases keep keys in different orders, and ids that are gone are numbered as they are met.
        return {keys(key, translate): values(value[key], translate) for key in sorted(value)}

    return shape


def some_of(shapes: Mapping[str, Shape], required: Collection[str] = ()) -> Shape:
    """An object that has no keys but these."""

    def shape(value: Any, translate: Translate) -> Any:
        _require(isinstance(value, dict) and value.keys() <= shapes.keys(), "an object with known keys")
        _require(all(key in value for key in required), f"the keys {', '.join(required)}")
        return {key: shapes[key](value[key], translate) for key in sorted(value)}

    return shape


def all_of(shapes: Mapping[str, Shape]) -> Shape:
    return some_of(shapes, required=shapes)
