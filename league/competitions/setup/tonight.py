"""Starting tonight with one tap, whatever has or has not been set up."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from league.clubs.access import Actor, require_organiser
from league.clubs.models import Club
from league.clubs.services import lock_club
from league.competitions.models import Competition, Night, made_up_names
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.creating import create_competition
from league.competitions.standings.happening import current_season, night_under_way, open_night_today
from league.core.errors import RefusedError
from league.core.words import date_in_words


@transaction.atomic
def start_tonight(actor: Actor, club: Club, preset: str | None = None) -> Night:
    """Tonight's night. If there is none it is scheduled for now, in a new season if none is under way."""
    require_organiser(actor, club)
    lock_club(club)
    if night := night_under_way(club) or open_night_today(club):
        return night
    season = current_season(club)
    today = club.today()
    if season is None or season.is_finished:
        rules: dict[str, Any] = {"preset": preset} if preset else {}
        name = made_up_names.league_from(today)
        season = create_competition(
            actor, club, name=name["month"], made_up_name=name, format=Competition.Format.SEASON, **rules
        )
    now = timezone.localtime(timezone=club.zone)
    if closed := season.nights.filter(date=today).last():
        raise RefusedError(
            _("Today's night, at %(time)s, has been closed. Reopen it on its own page, or schedule another.")
            % {"time": date_in_words(closed.time, "HH:mm")}
        )
    return schedule_night(actor, season, today, now.time().replace(second=0, microsecond=0))
