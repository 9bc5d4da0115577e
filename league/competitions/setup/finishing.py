"""Finishing a season, and reopening it. A bracket finishes by itself."""

from django.db import transaction

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.competitions.guards import begin_change, require_season
from league.competitions.locking import lock
from league.competitions.models import Competition
from league.competitions.seating.tables import tables_in_play
from league.core.errors import RefusedError
from league.core.saving import save_valid


@transaction.atomic
def finish_season(actor: Actor, season: Competition) -> None:
    begin_change(actor, season)
    require_season(season)
    if table := tables_in_play(season).select_related("sitting__night").first():
        raise RefusedError(
            f"{table} on {table.sitting.night} is still playing. Finish or end its game first."
        )
    save_valid(season, status=Competition.Status.FINISHED)
    audit(actor, season.club, Action.SEASON_FINISHED, competition=season.pk)


@transaction.atomic
def reopen_season(actor: Actor, season: Competition) -> None:
    require_organiser(actor, season.club)
    lock(season)
    require_season(season)
    save_valid(season, status=Competition.Status.RUNNING)
    audit(actor, season.club, Action.SEASON_REOPENED, competition=season.pk)
