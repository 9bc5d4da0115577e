"""The workers' part: sending a club's pages to its destination whenever they are out of date."""

import datetime as dt
from contextlib import AbstractContextManager
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from league.core.errors import ConflictError, RefusedError
from league.core.reasons import reason_for
from league.publishing import consent, credentials, troubles
from league.publishing.models import Change, Publication
from league.publishing.places import Place, UnreachableError, open_folder
from league.publishing.rendering import published_files
from league.publishing.sftp import open_server
from league.publishing.syncing import Sync

_WAIT_WHILE_UNREACHABLE = dt.timedelta(minutes=1)


def waiting() -> QuerySet[Publication]:
    has_changes = Exists(Change.objects.filter(publication=OuterRef("pk")))
    return Publication.objects.exclude(destination=Publication.Destination.NONE).filter(has_changes)


def due() -> QuerySet[Publication]:
    return waiting().filter(try_at__lte=timezone.now())


def open_place(publication: Publication) -> AbstractContextManager[Place]:
    if publication.destination == Publication.Destination.SFTP:
        return open_server(publication, credentials.load(publication))
    # A laptop's backup brings its folder along when it is restored on a server.
    if settings.PRODUCTION:
        raise RefusedError(troubles.NO_FOLDERS_ON_A_SERVER())
    return open_folder(Path(publication.folder))


def send(pk: int) -> None:
    # These are read first, so that a change which comes while the pages are being made is sent afterwards.
    changes = list(Change.objects.filter(publication=pk).values_list("pk", flat=True))
    publication = Publication.objects.select_related("club").get(pk=pk)
    # The owner may change the destination meanwhile, and then this outcome says nothing about the new one.
    row = Publication.objects.filter(pk=pk, is_taking_down=publication.is_taking_down, **publication.place)
    as_it_was = row.filter(try_at=publication.try_at)
    try:
        _update_place(publication)
    except (UnreachableError, ConflictError) as error:
        as_it_was.update(trouble=reason_for(error).as_json(), try_at=timezone.now() + _WAIT_WHILE_UNREACHABLE)
    except RefusedError as error:
        # Trying a wrong password every minute would get the laptop's address banned.
        as_it_was.update(trouble=reason_for(error).as_json(), try_at=None)
    else:
        with transaction.atomic():
            if not row.update(trouble={}, published_at=timezone.now()):
                return
            Change.objects.filter(pk__in=changes).delete()
            if publication.is_taking_down:
                row.delete()


def _update_place(publication: Publication) -> None:
    club = publication.club
    if not publication.is_taking_down:
        _require_agreement(publication)
    with open_place(publication) as place:
        sync = Sync(place, club)
        is_first_time = publication.published_at is None and not publication.is_taking_down
        sync.claim(publication.claim.hex, may_take_over=is_first_time)
        if publication.is_taking_down:
            sync.take_down()
        else:
            sync.send(published_files(club, publication.address))


def _require_agreement(publication: Publication) -> None:
    if consent.needs_asking(publication.club, publication.agreed):
        raise RefusedError(troubles.WAITING_FOR_THE_OWNER())
    # An agreement lapses with its concern, so that a club which goes private a second time is asked again.
    concerns = consent.concerns(publication.club)
    Publication.objects.filter(pk=publication.pk, agreed=publication.agreed).update(agreed=concerns)
