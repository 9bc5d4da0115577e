"""The shapes that a JSON value in a club file can have.

A shape is a function. It checks a value, and returns it with each id in it translated. So one description of a column
serves for writing a file, for checking one, and for giving its rows new ids.
"""

import datetime as dt
import math
from collections.abc import Callable, Collection, Mapping
from typing import Any

from django.utils.translation import gettext as _

from league.competitions.limits import YEARS

#: Given the name of a part of the file and an id in it, this returns the id to use in its place.
Translate = Callable[[str, int], int]
Shape = Callable[[Any, Translate], Any]

_LARGEST_NUMBER = 2**53
_LONGEST_LIST = 30_000


class ShapeError(ValueError):
    """The message says what was expected. It never repeats the value, which could be of any size."""


def whole(lowest: int = 0, highest: int = _LARGEST_NUMBER) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        if type(value) is not int or not lowest <= value <= highest:
            raise ShapeError(
                _("expected a whole number from %(lowest)s to %(highest)s")
                % {"lowest": lowest, "highest": highest}
            )
        return value

    return shape


def number(value: Any, translate: Translate) -> Any:
    if type(value) not in (int, float) or abs(value) > _LARGEST_NUMBER or not math.isfinite(value):
        raise ShapeError(_("expected a number"))
    return value


def boolean(value: Any, translate: Translate) -> Any:
    if type(value) is not bool:
        raise ShapeError(_("expected true or false"))
    return value


def text(longest: int) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        if not isinstance(value, str) or len(value) > longest:
            raise ShapeError(_("expected text of %(most)s characters at most") % {"most": longest})
        # PostgreSQL stores neither a null nor half of a surrogate pair.
        if "\0" in value or value != value.encode(errors="replace").decode():
            raise ShapeError(_("expected valid text"))
        return value

    return shape


def one_of(choices: Collection[Any]) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        if not isinstance(value, str) or value not in choices:
            raise ShapeError(_("expected one of the values that this release knows"))
        return value

    return shape


def in_iso(kind: type[dt.date] | type[dt.time]) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        parsed = kind.fromisoformat(text(40)(value, translate))
        if isinstance(parsed, dt.date) and parsed.year not in YEARS:
            raise ShapeError(
                _("expected a year from %(first)s to %(last)s") % {"first": YEARS[0], "last": YEARS[-1]}
            )
        has_zone = getattr(parsed, "tzinfo", None) is not None
        if has_zone != (kind is dt.datetime):
            raise ShapeError(_("expected a time zone with a moment, and with nothing else"))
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
        if not isinstance(value, list) or len(value) > longest:
            raise ShapeError(_("expected a list of %(most)s things at most") % {"most": longest})
        return [inner(each, translate) for each in value]

    return shape


def row_of(*inners: Shape) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        if not isinstance(value, list) or len(value) != len(inners):
            raise ShapeError(_("expected a list of %(length)s things") % {"length": len(inners)})
        return [inner(each, translate) for inner, each in zip(inners, value, strict=True)]

    return shape


def dict_of(keys: Shape, values: Shape) -> Shape:
    def shape(value: Any, translate: Translate) -> Any:
        if not isinstance(value, dict) or len(value) > _LONGEST_LIST:
            raise ShapeError(_("expected an object"))
        # The databases keep keys in different orders, and ids that are gone are numbered as they are met.
        return {keys(key, translate): values(value[key], translate) for key in sorted(value)}

    return shape


def some_of(shapes: Mapping[str, Shape], required: Collection[str] = ()) -> Shape:
    """An object that has no keys but these."""

    def shape(value: Any, translate: Translate) -> Any:
        if not isinstance(value, dict) or not value.keys() <= shapes.keys():
            raise ShapeError(_("expected an object with known keys"))
        if not all(key in value for key in required):
            raise ShapeError(_("expected the keys %(keys)s") % {"keys": ", ".join(required)})
        return {key: shapes[key](value[key], translate) for key in sorted(value)}

    return shape


def all_of(shapes: Mapping[str, Shape]) -> Shape:
    return some_of(shapes, required=shapes)
