"""The lock that every change to a competition takes first."""

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model

from league.competitions.models import Competition
from league.core.errors import ConflictError
from league.revisions import new_revision


def lock(competition: Competition) -> None:
    """Wait for other changes to this competition, then see it as it now is. Call it inside a transaction.

    The update takes the row's lock on either database, and its new revision tells live pages to refresh.
    """
    Competition.objects.filter(pk=competition.pk).update(revision=new_revision())
    reread(competition)


def reread(row: Model) -> None:
    """Load a row again, since it may have changed while we waited for the lock."""
    vars(row).pop("_prefetched_objects_cache", None)
    # Naming the fields keeps the related rows that are already loaded.
    fields = [each.name for each in row._meta.concrete_fields if not each.is_relation]
    try:
        row.refresh_from_db(fields=fields)
    except ObjectDoesNotExist:
        raise ConflictError(f"Somebody has just deleted this {row._meta.verbose_name}.") from None
