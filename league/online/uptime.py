"""Counting only the time for which the site is up against people's clocks.

While any clock is running, each web process notes every second that it is alive. A worker acts on no deadline that is
later than the last note. A web process that finds a gap in the notes gives that time back.
"""

import logging
from datetime import UTC, datetime, timedelta
from threading import Event

from django.db import Error, connection, transaction
from django.utils import timezone

from league.competitions.locking import lock
from league.competitions.seating.tables import mark_online_tables_changed
from league.core.errors import ConflictError
from league.core.saving import reread, save_valid
from league.online import clock
from league.online.models import OnlineGame, Uptime
from league.online.next_game import COUNTDOWN_SECONDS, nights_counting_down
from league.online.play import due_time
from league.revisions import new_revision

_NOTE_EVERY_SECONDS = 1
_SHORTEST_OUTAGE = timedelta(seconds=2.5)
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def up_until() -> datetime:
    """Return the latest moment at which the site is known to have been up."""
    return Uptime.objects.values_list("seen_at", flat=True).first() or timezone.now()


def keep_noting(finished: Event) -> None:
    """Note that the site is up until `finished` is set. Each web process runs this in a thread."""
    while not finished.is_set():
        try:
            if OnlineGame.objects.filter(due_at__isnull=False).exists() or nights_counting_down().exists():
                note_site_is_up()
        except (Error, ConflictError) as error:
            # The database is down, or a night was deleted meanwhile. The next try gives back this second too.
            logging.getLogger(__name__).warning("Could not note that the site is up: %s", error)
            connection.close()
        finished.wait(_NOTE_EVERY_SECONDS)
    connection.close()


@transaction.atomic
def note_site_is_up() -> None:
    uptime, _ = Uptime.objects.select_for_update().get_or_create(pk=1, defaults={"seen_at": _LONG_AGO})
    if timezone.now() - uptime.seen_at > _SHORTEST_OUTAGE:
        _restart_countdowns()
        _postpone_clocks(down_since=uptime.seen_at)
    uptime.seen_at = timezone.now()
    uptime.save()


def _restart_countdowns() -> None:
    """Start each night's countdown again, which gives its players' pages time to reconnect."""
    for night in nights_counting_down().order_by("competition_id"):
        lock(night.competition)
        reread(night)
        if night.next_game_at:
            save_valid(night, next_game_at=timezone.now() + timedelta(seconds=COUNTDOWN_SECONDS))
            mark_online_tables_changed(night)


def _postpone_clocks(down_since: datetime) -> None:
    running = OnlineGame.objects.filter(due_at__isnull=False, paused_at=None)
    for game in running.exclude(move_by=None, clock_starts_at=None).order_by("pk").select_for_update():
        clock.make_up_for_outage(game, down_since)
        game.due_at = due_time(game)
        game.revision = new_revision()
        game.save(
            update_fields=[
                "waiting_since",
                "move_by",
                "clock_starts_at",
                "clock_set_at",
                "due_at",
                "revision",
            ]
        )
