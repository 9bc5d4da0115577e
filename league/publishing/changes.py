"""Noticing what puts a club's published pages out of date."""

from typing import Any

from league.celery import wake_workers
from league.clubs.audit import Action
from league.clubs.models import Club
from league.competitions.models import Night, Table
from league.publishing.models import Change, Publication

#: Adding players is not among these, so that nobody's name goes out before an organiser has looked at it.
_ALWAYS = {
    Action.ADJUSTMENT_REMOVED,
    Action.ADJUSTMENTS_MADE,
    Action.BRACKET_FINISHED,
    Action.CLUB_CHANGED,
    Action.COMPETITION_CHANGED,
    Action.COMPETITION_DELETED,
    Action.DIVISION_DELETED,
    Action.DIVISION_SAVED,
    Action.ENTRY_DROPPED_OUT,
    Action.ENTRY_REINSTATED,
    Action.LADDER_CLOSED,
    Action.NAMES_CHECKED,
    Action.NIGHT_CANCELLED,
    Action.NIGHT_CLOSED,
    Action.NIGHT_MOVED,
    Action.NIGHTS_SCHEDULED,
    Action.PLAYER_CHANGED,
    Action.PLAYER_ERASED,
    Action.PLAYER_REMOVED,
    Action.PLAYERS_MERGED,
    Action.SEASON_FINISHED,
    Action.SEASON_REOPENED,
}
#: At a night that is open, these wait until it closes.
_CORRECTIONS = {
    Action.ABSENCES_NOTED,
    Action.ATTENDANCE_SET,
    Action.COMING_OR_GOING_NOTED,
    Action.CONFLICT_SETTLED,
    Action.GAME_RESUMED,
    Action.GAME_STOPPED,
    Action.GAME_VOIDED,
    Action.PLAY_OFF_RECORDED,
    Action.PLAYER_SUBSTITUTED,
    Action.ROUND_INSERTED,
    Action.ROUND_UNDONE,
    Action.SHEET_CORRECTED,
    Action.SHEET_TYPED_IN,
    Action.TABLE_CLEARED_TO_BE_PLAYED_AGAIN,
    Action.TOTALS_TYPED_IN,
}


def note_if_public(club: Club, action: Action, details: dict[str, Any], **signal: object) -> None:
    """Receive the signal that follows each entry in the audit trail."""
    if action not in _ALWAYS and action not in _CORRECTIONS:
        return
    publication = Publication.objects.filter(club=club).first()
    if publication and (action in _ALWAYS or not _is_at_an_open_night(details)):
        note_change(publication, action)


def _is_at_an_open_night(details: dict[str, Any]) -> bool:
    if "table" in details:
        return Table.objects.filter(pk=details["table"], sitting__night__is_closed=False).exists()
    return Night.objects.filter(pk=details.get("night", 0), is_closed=False).exists()


def note_change(publication: Publication, action: str) -> None:
    Change.objects.create(publication=publication, action=action)
    if publication.has_destination:
        wake_workers()


def still_to_go(publication: Publication) -> list[str]:
    return list(dict.fromkeys(publication.changes.values_list("action", flat=True)))
