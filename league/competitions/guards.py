"""The checks with which services begin. Each returns quietly, or raises a refusal that names the cause."""

from collections.abc import Collection

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.clubs.access import Actor, require_organiser
from league.clubs.services import lock_club
from league.competitions.formats import bracket_format_of, format_of
from league.competitions.formats.base import Layout
from league.competitions.limits import YEARS
from league.competitions.locking import lock
from league.competitions.models import Competition, Entry, Feed, Night, Table
from league.competitions.modes import mode_of
from league.competitions.seating.tables import name_tables, unfinished_tables
from league.core.errors import RefusedError
from league.core.saving import reread

_MOST_TABLES_NAMED = 12


def begin_change(actor: Actor, competition: Competition) -> None:
    """Check that an organiser is changing an unfinished competition, and lock it."""
    require_organiser(actor, competition.club)
    lock(competition)
    require_unfinished(competition)


def begin_listed_change(actor: Actor, competition: Competition) -> None:
    """Lock a competition, finished or not, with its club, for a change that shows on other competitions' pages."""
    require_organiser(actor, competition.club)
    lock_club(competition.club)
    lock(competition)


def begin_night_change(actor: Actor, night: Night) -> None:
    begin_change(actor, night.competition)
    reread(night)
    require_open(night)


def require_unfinished(competition: Competition) -> None:
    if competition.is_finished:
        raise RefusedError(
            _("%(competition)s has finished, so it cannot be changed.") % {"competition": competition}
        )


def is_finished_season(competition: Competition) -> bool:
    """An organiser finishes a season on purpose. A bracket finishes by itself, perhaps on a slip of the thumb."""
    return format_of(competition).has_nights and competition.is_finished


def require_open(night: Night) -> None:
    require_not_imported(night)
    if night.is_closed:
        raise RefusedError(_("This night has been closed. Reopen it first."))


def require_not_imported(night: Night) -> None:
    if night.is_imported:
        raise RefusedError(
            _("This night was imported. To change it, undo its import, and import the corrected sheet.")
        )


def require_season(competition: Competition) -> None:
    if not format_of(competition).has_nights:
        raise RefusedError(_("%(competition)s is not a season.") % {"competition": competition})


def require_not_started(competition: Competition) -> None:
    if format_of(competition).has_nights:
        raise RefusedError(
            _("%(competition)s is a season. Players enter it by coming to a night.")
            % {"competition": competition}
        )
    if not competition.is_open:
        raise RefusedError(_("%(competition)s has already started.") % {"competition": competition})


def require_not_closed(competition: Competition) -> None:
    if competition.is_closed_ladder:
        raise RefusedError(_("%(competition)s has closed.") % {"competition": competition})


def require_taking_entries(competition: Competition) -> None:
    if not competition.takes_entries:
        require_not_closed(competition)
        require_not_started(competition)


def require_registration_open(competition: Competition) -> None:
    require_not_closed(competition)
    require_taking_entries(competition)
    if not competition.takes_registrations:
        raise RefusedError(_("Registration for %(competition)s has closed.") % {"competition": competition})


def require_own_entries(competition: Competition) -> None:
    if competition.is_fed:
        raise RefusedError(
            _("%(competition)s takes its entries from other competitions.") % {"competition": competition}
        )


def require_bots(competition: Competition) -> None:
    require_own_entries(competition)
    if not competition.has_bots:
        raise RefusedError(_("%(competition)s is for people, not bots.") % {"competition": competition})


def require_results(competition: Competition) -> None:
    if format_of(competition).layout == Layout.LADDER and not competition.is_finished:
        raise RefusedError(
            _("%(competition)s has not closed yet. Close it first.") % {"competition": competition}
        )
    playing = unfinished_tables(competition).select_related("sitting__night")[:_MOST_TABLES_NAMED]
    if playing:
        refusal = _("This depends on results that are missing from %(competition)s: %(tables)s.")
        raise RefusedError(
            refusal % {"competition": competition, "tables": ", ".join(map(_name_table, playing))}
        )


def _name_table(table: Table) -> str:
    sitting = table.sitting
    name = name_tables([table.key], at_a_night=sitting.night is not None)
    if sitting.night is None:
        return name
    return pgettext("a night's date, and one of its tables", "%(date)s %(table)s") % {
        "date": sitting.night,
        "table": name,
    }


def require_source_ready(feed: Feed) -> None:
    source = feed.source
    try:
        require_results(source)
        if source.is_open or not (source.is_finished or format_of(source).adds_up_points):
            raise RefusedError(
                _("This depends on %(competition)s, which has not finished.") % {"competition": source}
            )
    except RefusedError:
        if feed.is_from_another_club:
            raise RefusedError(
                _("%(club)s has results still to come. Wait for those, or leave it out.")
                % {"club": source.club}
            ) from None
        raise


def require_can_play(competition: Competition, player_ids: Collection[int]) -> None:
    is_erased = dict(competition.club.players.filter(visiting_from="").values_list("pk", "is_erased"))
    for pk in sorted(player_ids):
        if pk not in is_erased:
            raise RefusedError(_("Player %(id)s is not on this club's roster.") % {"id": pk})
        if is_erased[pk]:
            raise RefusedError(_("Player %(id)s has been erased, and cannot play again.") % {"id": pk})
    for entry in competition.entries.filter(has_withdrawn=True).select_related("player"):
        if entry.player_id in player_ids:
            raise RefusedError(
                _(
                    "%(name)s has withdrawn from %(competition)s. To reinstate them, choose Withdrawals on its page."
                )
                % {"name": entry, "competition": competition}
            )
    if competition.is_tier:
        elsewhere = Entry.objects.filter(competition__event=competition.event_id, player__in=player_ids)
        if entry_elsewhere := elsewhere.exclude(competition=competition).first():
            raise RefusedError(
                _("%(name)s plays in %(competition)s.")
                % {"name": entry_elsewhere, "competition": entry_elsewhere.competition}
            )


def require_year(year: int) -> None:
    if year not in YEARS:
        raise RefusedError(
            _("The year must be from %(first)s to %(last)s, not %(year)s.")
            % {"first": YEARS[0], "last": YEARS[-1], "year": year}
        )


def require_hand_scoring(table: Table) -> None:
    require_sheet(table)
    if not mode_of(table).is_scored_by_hand:
        raise RefusedError(_("This table is played online, so it keeps its own score."))


def require_sheet(table: Table) -> None:
    if not mode_of(table).has_sheet:
        raise RefusedError(_("The engine scores the tables of bots."))
    if table.is_bye:
        raise RefusedError(_("There is no game at this table, because fewer than two earned a place at it."))
    if table.is_waiting:
        missing = bracket_format_of(table.competition).waiting_for(table)
        raise RefusedError(
            _("This table waits for the results of %(tables)s.") % {"tables": name_tables(missing)}
        )
