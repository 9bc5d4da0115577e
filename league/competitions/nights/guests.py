"""Filling a seat at a season's online table with a bot."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from league.bots.models import Version
from league.bots.services import own_or_entered_versions
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.guards import require_open, require_unfinished
from league.competitions.models import Entry, Seat, Table
from league.competitions.modes import mode_of
from league.competitions.nights.arrivals import require_room
from league.competitions.nights.seat_changes import save_rounds_of_side
from league.competitions.scoring.changes import open_for_correction
from league.competitions.scoring.seats import require_joined_in_time, save_seat_change
from league.core.errors import RefusedError


def possible_guests(actor: Actor) -> QuerySet[Version]:
    """The house bots, and the working versions that are the organiser's own or are entered in their clubs."""
    works = Q(trial__done=True, trial__faults=[], bot__owner__is_active=True)
    is_known = Q(pk__in=own_or_entered_versions(actor).values("pk"))
    return Version.objects.filter(Q(bot__owner=None) | (works & is_known)).select_related("bot")


@transaction.atomic
def seat_guest(actor: Actor, table: Table, version: Version) -> None:
    """Before the first round has been played it takes an absent player's seat, if there is one. Else it is added."""
    seats = open_for_correction(actor, table)
    night = table.sitting.night
    if night is None or not table.is_online:
        raise RefusedError(_("A bot can be a guest only at an online table of a season."))
    require_unfinished(table.competition)
    require_open(night)
    if not possible_guests(actor).filter(pk=version.pk).exists():
        raise RefusedError(
            _("Choose a house bot, or a working bot that is yours or is entered in your club.")
        )
    lacks_opponents = any(seat.outcome == Seat.Outcome.SAT_OUT for seat in seats)
    if not table.is_playing and not lacks_opponents:
        raise RefusedError(_("This game is over."))

    entry = _free_entry(table, version)
    empty = next((seat for seat in seats if seat.is_absent and table.rounds_played == 0), None)
    if empty:
        first_round = empty.first_round
        empty.give_to(entry.pk)
        save_rounds_of_side(table, seats, empty, first_round, left_after=None)
    else:
        first_round = mode_of(table).round_to_join(table)
        require_room(table, seats, first_round)
        Seat.objects.create(table=table, number=len(seats) + 1, entry=entry, first_round=first_round)
    save_seat_change(table)
    require_joined_in_time(table, first_round)
    audit(actor, table.club, Action.GUEST_SEATED, table=table.pk, entry=entry.pk, first_round=first_round)


def _free_entry(table: Table, version: Version) -> Entry:
    """Each copy of a bot has one seat a sitting, and none while it is still playing elsewhere."""
    guests = table.competition.entries.filter(version=version)
    is_busy = Q(seats__table__sitting=table.sitting_id) | Q(seats__table__status=Table.Status.PLAYING)
    free = guests.exclude(pk__in=guests.filter(is_busy).values("pk")).order_by("copy").first()
    return free or Entry.objects.create(
        competition=table.competition, version=version, copy=guests.count() + 1, is_guest=True
    )
