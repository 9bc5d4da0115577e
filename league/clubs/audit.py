"""The audit trail: who changed what in a club."""

import datetime as dt
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

from django.db.models import Model
from django.dispatch import Signal

from league.clubs.models import AuditEntry, Club, User

_TYPED_TEXT = ("name", "description", "venue", "notice")

#: It is sent inside the transaction of new entries, with `club`, and `actions` as `audit_many` takes them.
audited = Signal()


class Action(StrEnum):
    """What an audit entry records. The values are stored, and the API returns them, so they cannot change.

    Pages show each one's heading, from `pages/clubs/audit_headings.py`.
    """

    ABSENCES_NOTED = "absences noted"
    ADJUSTMENT_REMOVED = "points taken back"
    ADJUSTMENTS_MADE = "points given"
    ATTENDANCE_SET = "attendance set"
    BOT_RENAMED = "bot renamed"
    BOTS_ENTERED = "bots entered"
    BRACKET_FINISHED = "bracket finished"
    BRACKET_STARTED = "bracket started"
    CARD_REVOKED = "table card revoked"
    CLUB_CHANGED = "club changed"
    CLUBS_INVITED = "invitation to other clubs changed"
    CLUB_CREATED = "club created"
    CLUB_HANDED_OVER = "club handed over"
    CLUB_IMPORTED = "club imported"
    CODES_REPLACED = "codes replaced"
    COMING_OR_GOING_NOTED = "coming or going noted"
    COMPETITION_CHANGED = "competition changed"
    COMPETITION_CREATED = "competition created"
    COMPETITION_DELETED = "competition deleted"
    CONFLICT_FOUND = "conflict found"
    CONFLICT_SETTLED = "conflict settled"
    DEPUTY_INVITED = "deputy invited"
    DEPUTY_JOINED = "deputy joined"
    DEPUTY_LEFT = "deputy left"
    DEPUTY_REMOVED = "deputy removed"
    DESTINATION_SET = "place to publish set"
    DIVISION_DELETED = "division deleted"
    DIVISION_SAVED = "division saved"
    ENTRANT_JOINED = "entrant joined"
    ENTRANT_GIVEN_PASSWORD = "entrant given a new password"
    ENTRANT_LET_BACK = "entrant let back in"
    ENTRANT_REMOVED = "entrant removed"
    ENTRIES_SEEDED = "entries seeded"
    ENTRY_DROPPED_OUT = "entry dropped out"
    ENTRY_REINSTATED = "entry reinstated"
    ENTRY_WITHDRAWN = "entry withdrawn"
    EVENT_CHANGED = "event changed"
    FEEDS_CHANGED = "feeds changed"
    FINAL_JOINED = "players sent to another club's final"
    FINAL_LEFT = "players taken out of another club's final"
    GAME_RECORDED = "game recorded"
    GAME_RESUMED = "game resumed"
    GAME_STOPPED = "game stopped"
    LADDER_CLOSED = "ladder closed"
    LADDER_PAUSED = "ladder paused"
    LADDER_REOPENED = "ladder reopened"
    LADDER_RESUMED = "ladder resumed"
    GAME_VOIDED = "game voided"
    GAMES_SHORTENED = "games shortened"
    GROUPS_MADE = "groups made"
    GROUPS_UNDONE = "groups undone"
    GUEST_SEATED = "guest seated"
    HOUSE_DELETED = "house deleted"
    HOUSE_SAVED = "house saved"
    INVITATIONS_CANCELLED = "invitations cancelled"
    LAST_ROUND_CALLED = "last round called"
    LAST_ROUND_TAKEN_BACK = "last round taken back"
    LATECOMER_SEATED = "latecomer seated"
    LINK_REVOKED = "link revoked"
    NAMES_CHECKED = "names checked"
    NIGHT_CANCELLED = "night cancelled"
    NIGHT_CLOSED = "night closed"
    NIGHT_MOVED = "night moved"
    NIGHT_PAUSED = "night paused"
    NIGHT_RESUMED = "night resumed"
    NIGHT_PUT_ONLINE = "night put online"
    NIGHT_TAKEN_OFFLINE = "night taken offline"
    NIGHT_REOPENED = "night reopened"
    NIGHTS_SCHEDULED = "nights scheduled"
    PAGES_DOWNLOADED = "pages downloaded to publish"
    PAGES_TAKEN_DOWN = "taking the pages down asked for"
    PLAY_OFF_RECORDED = "play-off recorded"
    PLAYER_CHANGED = "player changed"
    PLAYER_ERASED = "player erased"
    PLAYER_REMOVED = "player removed"
    PLAYER_SUBSTITUTED = "player substituted"
    PLAYERS_ADDED = "players added"
    PLAYERS_ENTERED = "players entered"
    PLAYERS_LINKS_MADE = "players' own links made"
    PLAYERS_MERGED = "players merged"
    PLAYERS_RETURNED = "players returned"
    PUBLISHING_STOPPED = "publishing stopped"
    READING_LINK_REPLACED = "reading link replaced"
    REGISTRATION_OPENED = "registration opened"
    RESULT_CONFIRMED = "reported result confirmed"
    RESULT_DISPUTED = "reported result disputed"
    RESULT_REPORTED = "result reported"
    RESULT_THROWN_AWAY = "reported result thrown away"
    RESULTS_IMPORT_UNDONE = "import of past results undone"
    RESULTS_IMPORTED = "past results imported"
    ROOM_KEY_REPLACED = "room key replaced"
    ROUND_INSERTED = "missed round put in"
    ROUND_RECORDED = "round recorded"
    ROUND_UNDONE = "round undone"
    SEASON_FINISHED = "season finished"
    SEASON_REOPENED = "season reopened"
    SEAT_HANDED_BACK = "seat handed back"
    SEAT_HANDED_TO_A_BOT = "seat handed to a bot"
    SERVER_KEY_TRUSTED = "server's new key trusted"
    SHEET_CORRECTED = "sheet corrected"
    SHEET_LEFT_FOR_LATER = "sheet left for later"
    SHEET_TYPED_IN = "sheet typed in"
    SIGN_UP_ACCEPTED = "sign-up accepted"
    SIGN_UP_DECLINED = "sign-up declined"
    SIGN_UP_LINK_CHANGED = "sign-up link changed"
    SITTING_SEATED = "sitting seated"
    SITTING_UNSEATED = "sitting unseated"
    TABLE_CLEARED_TO_BE_PLAYED_AGAIN = "table cleared to be played again"
    TABLE_FINISHED = "table finished"
    TABLE_PAUSED = "table paused"
    TABLE_RESUMED = "table resumed"
    TABLE_PUT_ONLINE = "table put online"
    TABLE_TAKEN_OFFLINE = "table taken offline"
    TIERS_CHANGED = "players moved between tiers"
    TIME_LIMIT_SET = "time limit set"
    TOTALS_TYPED_IN = "totals typed in"
    WISH_ADDED = "wish added"
    WISH_REMOVED = "wish removed"


class Reason(StrEnum):
    """What is stored in place of a typed reason when the site corrects a result by itself."""

    REPORTED = "reported_by_the_players"


def audit(actor: object, club: Club, action: Action, **details: Any) -> None:
    """Record an action. An entry has no actor if it came from a table's link or from the site itself."""
    audit_many(actor, club, [(action, details)])


def audit_many(actor: object, club: Club, actions: Iterable[tuple[Action, dict[str, Any]]]) -> None:
    user = actor if isinstance(actor, User) else None
    actions = list(actions)
    AuditEntry.objects.bulk_create(
        AuditEntry(club=club, actor=user, action=action.value, details=details) for action, details in actions
    )
    audited.send(AuditEntry, club=club, actions=actions)


def before_and_after(row: Model, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The details of an entry about changed settings. Call it before the row is changed. Typed text is not stored."""
    values = {
        field: [_storable(getattr(row, field)), _storable(value)]
        for field, value in changes.items()
        if field not in _TYPED_TEXT
    }
    return {"fields": sorted(changes), "values": values}


def _storable(value: Any) -> Any:
    if isinstance(value, Model):
        return value.pk
    if isinstance(value, dt.date | dt.time):
        return value.isoformat()
    return value
