"""One field of a row, as a club file has it: written as JSON, and read back with every check that its model has."""

import datetime as dt
from base64 import b64decode, b64encode
from collections.abc import Callable
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from django.utils.translation import gettext as _

from league.bots.models import Bot
from league.club_files import shapes
from league.club_files.parts import PART_OF_MODEL, PARTS, Part
from league.club_files.shapes import Shape, ShapeError, Translate

_LONGEST_TEXT = 500_000
_LONGEST_BASE64 = 2_000_000


class Column:
    def __init__(self, part: Part, field: "models.Field[Any, Any]") -> None:
        self.field = field
        self.name = field.name
        self.can_be_null = field.null
        #: It is set for a column that can hold ids.
        self.shape: Shape | None = part.shapes.get(field.name) or _reference(field)
        if isinstance(field, models.JSONField) and self.shape is None:
            raise LookupError(f"{field} needs a shape in PARTS.")
        self._check, self._parse = _kind_of(field) if self.shape is None else (self.shape, _unchanged)

    def write(self, value: Any, translate: Translate) -> Any:
        if self.shape:
            return self.translate(value, translate)
        if isinstance(value, bytes | memoryview):
            return b64encode(value).decode()
        if isinstance(value, dt.date | dt.time):
            return value.isoformat()
        return str(value) if isinstance(value, Decimal | UUID) else value

    def read(self, value: Any, translate: Translate) -> Any:
        if value is None and self.can_be_null:
            return None
        parsed = self._parse(self._check(value, translate))
        if self.shape is None:
            self.field.run_validators(parsed)
        return parsed

    def translate(self, value: Any, translate: Translate) -> Any:
        return self.shape(value, translate) if self.shape and value is not None else value


def _reference(field: "models.Field[Any, Any]") -> Shape | None:
    """A foreign key's row must be in the file. Only an id inside a JSON value may be of one that has gone."""
    if not isinstance(field, models.ForeignKey):
        return None
    part = "authors" if field is Bot._meta.get_field("owner") else PART_OF_MODEL[field.target_field.model]
    positive = shapes.whole(1)
    return lambda value, translate: translate(part, positive(value, translate))


def _unchanged(value: Any) -> Any:
    return value


def _decimal(text: str) -> Decimal:
    try:
        return Decimal(text)
    except ArithmeticError:
        raise ShapeError(_("expected a number, as text")) from None


def _kind_of(field: "models.Field[Any, Any]") -> tuple[Shape, Callable[[Any], Any]]:
    """Return the shape of a field's value in a file, and what turns that into the model's own type."""
    if field.choices:
        return shapes.one_of({value for value, _label in field.flatchoices}), _unchanged
    if isinstance(field, models.IntegerField):
        # SQLite would take larger numbers than PostgreSQL, and the club could then never move on.
        return shapes.whole(
            *BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()]
        ), _unchanged
    kinds: dict[str, tuple[Shape, Callable[[Any], Any]]] = {
        "BinaryField": (shapes.text(_LONGEST_BASE64), lambda text: b64decode(text, validate=True)),
        "BooleanField": (shapes.boolean, _unchanged),
        "CharField": (shapes.text(field.max_length or _LONGEST_TEXT), _unchanged),
        "DateField": (shapes.in_iso(dt.date), dt.date.fromisoformat),
        "DateTimeField": (shapes.in_iso(dt.datetime), dt.datetime.fromisoformat),
        "DecimalField": (shapes.text(20), _decimal),
        "FloatField": (shapes.number, float),
        # A browser sends each line break as two characters, but counts it as one.
        "TextField": (shapes.text(2 * (field.max_length or _LONGEST_TEXT)), _unchanged),
        "TimeField": (shapes.in_iso(dt.time), dt.time.fromisoformat),
        "UUIDField": (shapes.text(36), UUID),
    }
    return kinds[field.get_internal_type()]


COLUMNS = {name: [Column(part, field) for field in part.fields] for name, part in PARTS.items()}
