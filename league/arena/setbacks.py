"""Keeping one bracket's failure from holding up all other work."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import F, QuerySet
from django.utils import timezone

from league.arena.leases import LEASE
from league.arena.models import Setback
from league.competitions.models import Competition


def resting() -> QuerySet[Competition]:
    """The brackets that failed too lately to be tried again."""
    return Competition.objects.filter(setback__free_at__gt=timezone.now())


@contextmanager
def contained(bracket: Competition) -> Iterator[None]:
    """If the block fails, note it for the host, and leave the bracket alone for a while."""
    setback = Setback.objects.filter(bracket=bracket.pk)
    try:
        yield
    except Exception as error:
        if not Competition.objects.filter(pk=bracket.pk).exists():
            return
        logging.getLogger(__name__).exception("Competition %s failed, and will be tried again.", bracket.pk)
        noted = {"free_at": timezone.now() + LEASE, "error": repr(error)[:300]}
        if not setback.update(failures=F("failures") + 1, **noted):
            Setback.objects.get_or_create(noted, bracket_id=bracket.pk)
    else:
        setback.delete()
