"""The checks with which services begin. Each returns quietly, or raises a refusal that names the cause."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from games.messages import Message, Wording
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

# A bracket that could not start by itself keeps the reason, so these refusals have codes.
_SOURCE_NOT_CLOSED = Wording("source_not_closed", "%(competition)s has not closed yet. Close it first.")
_SOURCE_NOT_FINISHED = Wording(
    "source_not_finished", "This depends on %(competition)s, which has not finished."
)
_CLUB_NOT_READY = Wording(
    "source_club_not_ready", "%(club)s has results still to come. Wait for those, or leave it out."
)
_RESULTS_MISSING = Wording(
    "source_results_missing", "This depends on results that are missing from %(competition)s: %(tables)s."
)
_NIGHTS_TABLE = Wording("source_nights_table", "%(date)s game %(game)s table %(table)s")
_BRACKETS_TABLE = Wording("source_brackets_table", "stage %(stage)s table %(table)s")
_ONE_MORE_TABLE = Wording("source_one_more_table", "%(tables)s, %(table)s")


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
            _("%(competition)s has finished, so it cannot be changed.") % {"competition": competition.name}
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
        raise RefusedError(_("%(competition)s is not a season.") % {"competition": competition.name})


def require_not_started(competition: Competition) -> None:
    if format_of(competition).has_nights:
        raise RefusedError(
            _("%(competition)s is a season. Players enter it by coming to a night.")
            % {"competition": competition.name}
        )
    if not competition.is_open:
        raise RefusedError(_("%(competition)s has already started.") % {"competition": competition.name})


def require_not_closed(competition: Competition) -> None:
    if competition.is_closed_ladder:
        raise RefusedError(_("%(competition)s has closed.") % {"competition": competition.name})


def require_taking_entries(competition: Competition) -> None:
    if not competition.takes_entries:
        require_not_closed(competition)
        require_not_started(competition)


def require_registration_open(competition: Competition) -> None:
    require_not_closed(competition)
    require_taking_entries(competition)
    if not competition.takes_registrations:
        raise RefusedError(
            _("Registration for %(competition)s has closed.") % {"competition": competition.name}
        )


def require_own_entries(competition: Competition) -> None:
    if competition.is_fed:
        raise RefusedError(
            _("%(competition)s takes its entries from other competitions.")
            % {"competition": competition.name}
        )


def require_bots(competition: Competition) -> None:
    require_own_entries(competition)
    if not competition.has_bots:
        raise RefusedError(_("%(competition)s is for people, not bots.") % {"competition": competition.name})


def require_results(competition: Competition) -> None:
    if format_of(competition).layout == Layout.LADDER and not competition.is_finished:
        raise RefusedError(_SOURCE_NOT_CLOSED(competition=competition.name))
    playing = unfinished_tables(competition).select_related("sitting__night")[:_MOST_TABLES_NAMED]
    if playing:
        names, *others = map(_name_table, playing)
        for name in others:
            names = _ONE_MORE_TABLE(tables=names, table=name)
        raise RefusedError(_RESULTS_MISSING(competition=competition.name, tables=names))


def _name_table(table: Table) -> Message:
    sitting = table.sitting
    if sitting.night:
        return _NIGHTS_TABLE(date=str(sitting.night), game=sitting.number, table=table.number)
    return _BRACKETS_TABLE(stage=sitting.number, table=table.number)


def require_source_ready(feed: Feed) -> None:
    source = feed.source
    try:
        require_results(source)
        if source.is_open or not (source.is_finished or format_of(source).adds_up_points):
            raise RefusedError(_SOURCE_NOT_FINISHED(competition=source.name))
    except RefusedError:
        if feed.is_from_another_club:
            raise RefusedError(_CLUB_NOT_READY(club=source.club.name)) from None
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
                % {"name": entry, "competition": competition.name}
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
