"""Validating, saving and reloading the rows of any model."""

import logging
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model
from django.utils.translation import gettext as _

from league.core.errors import ConflictError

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


def reread(row: Model) -> None:
    """Load a row again, since it may have changed while we waited for a lock."""
    vars(row).pop("_prefetched_objects_cache", None)
    # Naming the fields keeps the related rows that are already loaded.
    fields = [each.name for each in row._meta.concrete_fields if not each.is_relation]
    try:
        row.refresh_from_db(fields=fields)
    except ObjectDoesNotExist:
        raise ConflictError(_("Somebody has just deleted this.")) from None


def deleted_meanwhile(error: ObjectDoesNotExist) -> ConflictError:
    """Return the refusal for a request that needed a row which another request has just deleted."""
    logging.getLogger(__name__).warning("A row went during a request.", exc_info=error)
    return ConflictError(_("Somebody has just deleted something that this needs."))


def save_many(model: type[_M], rows: Sequence[_M], fields: Collection[str]) -> None:
    """Update rows that a lock keeps from being deleted. It is an upsert, since `bulk_update` is ten times slower."""
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["pk"], update_fields=fields
    )


def max_length(model: type[Model], name: str) -> int:
    length: int = model._meta.get_field(name).max_length  # type: ignore[union-attr, assignment]
    return length
