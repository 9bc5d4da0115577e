"""The lock that every change to a competition takes first."""

from league.clubs.models import Club
from league.clubs.services import lock_club
from league.competitions.models import Competition, Event, Table
from league.core.saving import reread
from league.revisions import new_revision


def lock(competition: Competition) -> None:
    """Wait for other changes to this competition, then see it as it now is. Call it inside a transaction.

    The update takes the row's lock on either database, and its new revision tells live pages to refresh.
    An event is locked first, so that one change can go on to lock its other competitions in any order.
    """
    if competition.event_id:
        Event.objects.filter(pk=competition.event_id).update(revision=new_revision())
    Competition.objects.filter(pk=competition.pk).update(revision=new_revision())
    reread(competition)


def locked_table(pk: int) -> Table | None:
    """Lock a table's competition, and then load the table with its sitting, night, competition and club."""
    tables = Table.objects.filter(pk=pk)
    Event.objects.filter(pk__in=tables.values("sitting__competition__event")).update(revision=new_revision())
    Competition.objects.filter(pk__in=tables.values("sitting__competition")).update(revision=new_revision())
    loaded = tables.select_related("sitting__night", "sitting__competition__club").order_by()
    return next(iter(loaded), None)


def lock_all(club: Club) -> None:
    """Lock a club, its events, and then all of its competitions, oldest first."""
    lock_club(club)
    club.events.update(revision=new_revision())
    # SQLite has no row locks. There the transaction already holds the whole database.
    list(club.competitions.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    club.competitions.update(revision=new_revision())
