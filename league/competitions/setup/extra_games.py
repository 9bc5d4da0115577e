"""Calling off a knock-out's plate or its game for third place, so that it can finish when people have gone home."""

from django.utils.translation import gettext as _

from league.clubs.access import Actor
from league.competitions.formats import format_of
from league.competitions.formats.elimination import EliminationFormat
from league.competitions.guards import begin_change
from league.competitions.models import Competition
from league.competitions.nights.seat_changes import set_rounds
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.seating.tables import PLAYED, tables_in_play, tables_of
from league.core.errors import RefusedError


def has_only_extra_games_left(bracket: Competition) -> bool:
    format = format_of(bracket)
    if not (bracket.is_running and isinstance(format, EliminationFormat)):
        return False
    extras = {fixture.key for fixture in format.own_fixtures(bracket) if fixture.side.is_extra}
    undecided = tables_of(bracket).filter(through__isnull=True).values_list("sitting__number", "number")
    return bool(extras) and extras.issuperset(undecided)


@atomic_but_for_searches
def call_off_extra_games(actor: Actor, bracket: Competition) -> None:
    """Mark everyone absent from the tables that are left."""
    begin_change(actor, bracket)
    if not has_only_extra_games_left(bracket):
        raise RefusedError(
            _("Only a plate or a game for third place can be called off, once the final is over.")
        )
    if begun := tables_of(bracket).filter(PLAYED, through__isnull=True).first():
        raise RefusedError(
            _("The game at stage %(stage)s table %(table)s has begun. End it on its own page first.")
            % {"stage": begun.sitting.number, "table": begun.number}
        )
    # Marking one table's players absent can seat others at the next, so the tables are looked up afresh each time.
    while table := tables_in_play(bracket).first():
        for seat in table.seats.all():
            set_rounds(actor, table, seat.number, left_after=0)
