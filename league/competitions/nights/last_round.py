"""The organiser's calls that shorten tonight's games."""

from django.db import transaction
from django.db.models import F

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.guards import begin_night_change
from league.competitions.models import Night, Table
from league.competitions.scoring.changes import save_result
from league.competitions.seating.tables import open_tables
from league.competitions.sheets.loading import named_seats, seats_of
from league.competitions.sheets.outcomes import results_at_a_night
from league.competitions.sheets.totals import save_many_totals
from league.core.saving import save_valid


@transaction.atomic
def shorten_games(actor: Actor, night: Night, last_round: int | None) -> None:
    """End tonight's games after this round, those in play and those to come. None gives them their full length."""
    begin_night_change(actor, night)
    save_valid(night, last_round=last_round)
    # A game of the latest sitting that an earlier limit ended is reopened if the new limit is later.
    cut_off = Table.objects.filter(sitting=night.sittings.last(), last_round=F("rounds_played"))
    in_play = list(open_tables(night).prefetch_related(named_seats(), "rounds"))
    ended = list(cut_off.exclude(status=Table.Status.PLAYING))
    for table in (*in_play, *ended):
        # A table that is already past that round finishes the one that it is on.
        current_round = table.rounds_played + 1 if table.is_playing else table.rounds_played
        table.last_round = max(last_round, current_round) if last_round else None
    save_many_totals(in_play, results_at_a_night)
    for table in ended:
        save_result(table, seats_of(table))
    audit(actor, night.club, Action.GAMES_SHORTENED, night=night.pk, last_round=last_round)


@transaction.atomic
def call_last_round(actor: Actor, night: Night, called: bool = True) -> None:
    """Tell every pad that the round being played is the last, or take that back."""
    begin_night_change(actor, night)
    open_tables(night).update(last_call=called, revision=F("revision") + 1)
    action = Action.LAST_ROUND_CALLED if called else Action.LAST_ROUND_TAKEN_BACK
    audit(actor, night.club, action, night=night.pk)
