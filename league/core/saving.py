from typing import Any, TypeVar

from django.db.models import Model

_M = TypeVar("_M", bound=Model)


def save_valid(row: _M, **changes: Any) -> _M:
    """Save a row, or just some changes to it, if its fields' own limits allow."""
    for field, value in changes.items():
        setattr(row, field, value)
    row.clean_fields()
    # Writing only the changed fields cannot undo what someone else has just written to the others.
    row.save(update_fields=list(changes) if row.pk else None)
    return row
