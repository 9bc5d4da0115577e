"""The checks with which services begin. Each returns quietly, or raises a refusal that names the cause."""

from collections.abc import Collection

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
        raise RefusedError(f"{competition.name} has finished, so it cannot be changed.")


def is_finished_season(competition: Competition) -> bool:
    """An organiser finishes a season on purpose. A bracket finishes by itself, perhaps on a slip of the thumb."""
    return format_of(competition).has_nights and competition.is_finished


def require_open(night: Night) -> None:
    require_not_imported(night)
    if night.is_closed:
        raise RefusedError("This night has been closed. Reopen it first.")


def require_not_imported(night: Night) -> None:
    if night.is_imported:
        raise RefusedError(
            "This night was imported. To change it, undo its import, and import the corrected sheet."
        )


def require_season(competition: Competition) -> None:
    if not format_of(competition).has_nights:
        raise RefusedError(f"{competition.name} is not a season.")


def require_not_started(competition: Competition) -> None:
    if format_of(competition).has_nights:
        raise RefusedError(f"{competition.name} is a season. Players enter it by coming to a night.")
    if not competition.is_open:
        raise RefusedError(f"{competition.name} has already started.")


def require_not_closed(competition: Competition) -> None:
    if competition.is_closed_ladder:
        raise RefusedError(f"{competition.name} has closed.")


def require_taking_entries(competition: Competition) -> None:
    if not competition.takes_entries:
        require_not_closed(competition)
        require_not_started(competition)


def require_registration_open(competition: Competition) -> None:
    require_not_closed(competition)
    require_taking_entries(competition)
    if not competition.takes_registrations:
        raise RefusedError(f"Registration for {competition.name} has closed.")


def require_own_entries(competition: Competition) -> None:
    if competition.is_fed:
        raise RefusedError(f"{competition.name} takes its entries from other competitions.")


def require_bots(competition: Competition) -> None:
    require_own_entries(competition)
    if not competition.has_bots:
        raise RefusedError(f"{competition.name} is for people, not bots.")


def require_results(competition: Competition) -> None:
    if format_of(competition).layout == Layout.LADDER and not competition.is_finished:
        raise RefusedError(f"{competition.name} has not closed yet. Close it first.")
    most_named = 12
    playing = unfinished_tables(competition).select_related("sitting__night")[:most_named]
    if playing:
        names = ", ".join(
            f"{table.sitting.night or ''} {table.sitting.title} {table}".strip() for table in playing
        )
        raise RefusedError(
            f"This depends on results that are missing from {competition.name}: {names.lower()}."
        )


def require_source_ready(feed: Feed) -> None:
    source = feed.source
    try:
        require_results(source)
        if source.is_open or not (source.is_finished or format_of(source).adds_up_points):
            raise RefusedError(f"This depends on {source.name}, which has not finished.")
    except RefusedError:
        if feed.is_from_another_club:
            raise RefusedError(
                f"{source.club} has results still to come. Wait for those, or leave it out."
            ) from None
        raise


def require_can_play(competition: Competition, player_ids: Collection[int]) -> None:
    is_erased = dict(competition.club.players.filter(visiting_from="").values_list("pk", "is_erased"))
    for pk in sorted(player_ids):
        if pk not in is_erased:
            raise RefusedError(f"Player {pk} is not on this club's roster.")
        if is_erased[pk]:
            raise RefusedError(f"Player {pk} has been erased, and cannot play again.")
    for entry in competition.entries.filter(has_withdrawn=True).select_related("player"):
        if entry.player_id in player_ids:
            raise RefusedError(
                f"{entry} has withdrawn from {competition.name}. To reinstate them, choose Withdrawals on its page."
            )
    if competition.is_tier:
        elsewhere = Entry.objects.filter(competition__event=competition.event_id, player__in=player_ids)
        if entry_elsewhere := elsewhere.exclude(competition=competition).first():
            raise RefusedError(f"{entry_elsewhere} plays in {entry_elsewhere.competition}.")


def require_year(year: int) -> None:
    if year not in YEARS:
        raise RefusedError(f"The year must be from {YEARS[0]} to {YEARS[-1]}, not {year}.")


def require_hand_scoring(table: Table) -> None:
    require_sheet(table)
    if not mode_of(table).is_scored_by_hand:
        raise RefusedError("This table is played online, so it keeps its own score.")


def require_sheet(table: Table) -> None:
    if not mode_of(table).has_sheet:
        raise RefusedError("The engine scores the tables of bots.")
    if table.is_bye:
        raise RefusedError("There is no game at this table, because fewer than two earned a place at it.")
    if table.is_waiting:
        missing = bracket_format_of(table.competition).waiting_for(table)
        raise RefusedError(f"This table waits for the results of {name_tables(missing)}.")
