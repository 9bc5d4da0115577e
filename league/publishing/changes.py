"""Noticing what puts a club's published pages out of date."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from league.celery import wake_workers
from league.clubs.audit import Action
from league.clubs.models import Club
from league.competitions.models import Competition, Night, Table
from league.publishing import credentials, troubles
from league.publishing.causes import Cause
from league.publishing.models import Change, Publication

#: Adding players is not among these, so that nobody's name goes out before an organiser has looked at it.
_ALWAYS = {
    Action.ADJUSTMENT_REMOVED,
    Action.ADJUSTMENTS_MADE,
    Action.BOT_RENAMED,
    Action.BRACKET_FINISHED,
    Action.BRACKET_STARTED,
    Action.CLUB_CHANGED,
    Action.COMPETITION_CHANGED,
    Action.COMPETITION_CREATED,
    Action.COMPETITION_DELETED,
    Action.DIVISION_DELETED,
    Action.DIVISION_SAVED,
    Action.ENTRY_DROPPED_OUT,
    Action.ENTRY_REINSTATED,
    Action.ENTRY_WITHDRAWN,
    Action.EVENT_CHANGED,
    Action.FEEDS_CHANGED,
    Action.GROUPS_UNDONE,
    Action.HOUSE_DELETED,
    Action.HOUSE_SAVED,
    Action.LADDER_CLOSED,
    Action.LADDER_REOPENED,
    Action.NAMES_CHECKED,
    Action.NIGHT_CANCELLED,
    Action.NIGHT_CLOSED,
    Action.NIGHT_MOVED,
    Action.NIGHTS_SCHEDULED,
    Action.PLAYER_CHANGED,
    Action.PLAYER_ERASED,
    Action.PLAYER_REMOVED,
    Action.PLAYERS_MERGED,
    Action.RESULTS_IMPORT_UNDONE,
    Action.RESULTS_IMPORTED,
    Action.SEASON_FINISHED,
    Action.SEASON_REOPENED,
    Action.TIERS_CHANGED,
}
#: At a night that is open, these wait until it closes.
_RESULTS = {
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
    Action.ROUND_RECORDED,
    Action.ROUND_UNDONE,
    Action.SHEET_CORRECTED,
    Action.SHEET_TYPED_IN,
    Action.TABLE_CLEARED_TO_BE_PLAYED_AGAIN,
    Action.TABLE_FINISHED,
    Action.TOTALS_TYPED_IN,
}
_NOTICED = {*_ALWAYS, *_RESULTS, Action.CLUB_HANDED_OVER}


def note_if_public(club: Club, actions: list[tuple[Action, dict[str, Any]]], **signal: object) -> None:
    """Receive the signal that follows new entries in the audit trail."""
    # Entries that are made together for one action are all about one night, so one of them stands for the rest.
    noticed = {action: details for action, details in actions if action in _NOTICED}
    if noticed and (publication := Publication.objects.filter(club=club).first()):
        for action, details in noticed.items():
            _note_action(publication, action, details)


def _note_action(publication: Publication, action: Action, details: dict[str, Any]) -> None:
    if action == Action.CLUB_HANDED_OVER:
        # Otherwise the new owner could write to any folder of the old owner's account.
        credentials.forget(publication)
    elif action in _ALWAYS or not _can_wait(action, details):
        note_change(publication, action)
    if action == Action.CLUB_CHANGED:
        # The setting about which the owner was to be asked may have been changed back.
        is_waiting = Q(trouble={}) | Q(trouble__code=troubles.WAITING_FOR_THE_OWNER.code)
        Publication.objects.filter(is_waiting, pk=publication.pk).update(trouble={}, try_at=timezone.now())


def _can_wait(action: Action, details: dict[str, Any]) -> bool:
    """A night's results wait for it to close, and any other game's rounds wait for it to end."""
    open_nights = Night.objects.filter(is_closed=False).exclude(
        competition__status=Competition.Status.FINISHED
    )
    if "table" not in details:
        return open_nights.filter(pk=details.get("night", 0)).exists()
    table = Table.objects.filter(pk=details["table"])
    if table.filter(sitting__night__in=open_nights).exists():
        return True
    return action == Action.ROUND_RECORDED and table.filter(status=Table.Status.PLAYING).exists()


def note_change(publication: Publication, action: str) -> None:
    Change.objects.create(publication=publication, action=action)
    if publication.has_destination:
        wake_workers()


def hold_after_a_restore() -> None:
    """A backup may bring back someone who was erased since, so nothing is sent until an organiser has looked."""
    for publication in Publication.objects.all():
        Change.objects.create(publication=publication, action=Cause.BACKUP_RESTORED)
    Publication.objects.filter(is_taking_down=False).update(
        try_at=None, trouble=troubles.RESTORED().as_json()
    )


def still_to_go(publication: Publication) -> list[str]:
    return list(dict.fromkeys(publication.changes.values_list("action", flat=True)))
