"""Saving a model instance after validating its fields."""

from typing import Any, TypeVar

from django.db.models import Model

_M = TypeVar("_M", bound=Model)


def save_valid(row: _M, **changes: Any) -> _M:
    """Apply the changes, validate every field, and save. Of an existing row, only the changes are written."""
    for field, value in changes.items():
        setattr(row, field, value)
    row.clean_fields()
    if row.pk:
        # Writing only the changed fields cannot undo what someone else has just written to the others.
        row.save(update_fields=list(changes))
    else:
        row.save()
    return row
