"""How every change to a competition begins."""

from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model

from league.clubs.access import Actor, require_organiser
from league.competitions.models import Competition, Night
from league.core.errors import ConflictError, RefusedError
from league.revisions import new_revision

_M = TypeVar("_M", bound=Model)


def lock(competition: Competition) -> None:
    """Wait for other changes to this competition, then see it as it now is. Call it inside a transaction.

    The update takes the row's lock on either database, and its new revision tells live pages to refresh.
    """
    Competition.objects.filter(pk=competition.pk).update(revision=new_revision())
    reread(competition)


def reread(row: _M) -> _M:
    try:
        vars(row).pop("_prefetched_objects_cache", None)
        # Naming the fields keeps the related rows that are already loaded.
        row.refresh_from_db(
            fields=[field.name for field in row._meta.concrete_fields if not field.is_relation]
        )
    except ObjectDoesNotExist:
        raise ConflictError(f"Somebody has just deleted this {row._meta.verbose_name}.") from None
    return row


def begin_change(actor: Actor, competition: Competition) -> None:
    """Check that an organiser is changing an unfinished competition, and lock it."""
    require_organiser(actor, competition.club)
    lock(competition)
    if competition.is_finished:
        raise RefusedError(f"{competition.name} has finished, so it cannot be changed.")


def begin_night_change(actor: Actor, night: Night) -> None:
    begin_change(actor, night.competition)
    require_open(reread(night))


def require_open(night: Night | None) -> None:
    if night and night.is_closed:
        raise RefusedError("This night has been closed. Reopen it first.")
