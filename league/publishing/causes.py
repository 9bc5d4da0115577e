"""What can be waiting to be published, and the words for it."""

from enum import StrEnum

from django.utils.translation import pgettext_lazy

from league.clubs.audit import Action


class Cause(StrEnum):
    """A cause of a change that is not in the audit trail. The values are stored, so they cannot change."""

    ADDRESS_CHANGED = "web address changed"
    ALL_THE_PAGES = "all the pages"
    AUTHOR_DELETED = "bot's author deleted"
    BACKUP_RESTORED = "backup restored"


_LABELS: dict[str, object] = {
    Cause.ADDRESS_CHANGED: pgettext_lazy("to publish", "web address changed"),
    Cause.ALL_THE_PAGES: pgettext_lazy("to publish", "all the pages"),
    Cause.AUTHOR_DELETED: pgettext_lazy("to publish", "bot's author deleted"),
    Cause.BACKUP_RESTORED: pgettext_lazy("to publish", "backup restored"),
    Action.ABSENCES_NOTED: pgettext_lazy("to publish", "absences noted"),
    Action.ADJUSTMENTS_MADE: pgettext_lazy("to publish", "points given"),
    Action.ADJUSTMENT_REMOVED: pgettext_lazy("to publish", "points taken back"),
    Action.ATTENDANCE_SET: pgettext_lazy("to publish", "attendance set"),
    Action.BOT_RENAMED: pgettext_lazy("to publish", "bot renamed"),
    Action.BRACKET_FINISHED: pgettext_lazy("to publish", "bracket finished"),
    Action.BRACKET_STARTED: pgettext_lazy("to publish", "bracket started"),
    Action.CLUB_CHANGED: pgettext_lazy("to publish", "club changed"),
    Action.COMING_OR_GOING_NOTED: pgettext_lazy("to publish", "coming or going noted"),
    Action.COMPETITION_CHANGED: pgettext_lazy("to publish", "competition changed"),
    Action.COMPETITION_CREATED: pgettext_lazy("to publish", "competition created"),
    Action.COMPETITION_DELETED: pgettext_lazy("to publish", "competition deleted"),
    Action.CONFLICT_SETTLED: pgettext_lazy("to publish", "conflict settled"),
    Action.DIVISION_DELETED: pgettext_lazy("to publish", "division deleted"),
    Action.DIVISION_SAVED: pgettext_lazy("to publish", "division saved"),
    Action.ENTRY_DROPPED_OUT: pgettext_lazy("to publish", "entry dropped out"),
    Action.ENTRY_REINSTATED: pgettext_lazy("to publish", "entry reinstated"),
    Action.ENTRY_WITHDRAWN: pgettext_lazy("to publish", "entry withdrawn"),
    Action.EVENT_CHANGED: pgettext_lazy("to publish", "event changed"),
    Action.FEEDS_CHANGED: pgettext_lazy("to publish", "feeds changed"),
    Action.GAME_RESUMED: pgettext_lazy("to publish", "game resumed"),
    Action.GAME_STOPPED: pgettext_lazy("to publish", "game stopped"),
    Action.GAME_VOIDED: pgettext_lazy("to publish", "game voided"),
    Action.GROUPS_UNDONE: pgettext_lazy("to publish", "groups undone"),
    Action.HOUSE_DELETED: pgettext_lazy("to publish", "house deleted"),
    Action.HOUSE_SAVED: pgettext_lazy("to publish", "house saved"),
    Action.LADDER_CLOSED: pgettext_lazy("to publish", "ladder closed"),
    Action.LADDER_REOPENED: pgettext_lazy("to publish", "ladder reopened"),
    Action.NAMES_CHECKED: pgettext_lazy("to publish", "names checked"),
    Action.NIGHTS_SCHEDULED: pgettext_lazy("to publish", "nights scheduled"),
    Action.NIGHT_CANCELLED: pgettext_lazy("to publish", "night cancelled"),
    Action.NIGHT_CLOSED: pgettext_lazy("to publish", "night closed"),
    Action.NIGHT_MOVED: pgettext_lazy("to publish", "night moved"),
    Action.PLAYERS_MERGED: pgettext_lazy("to publish", "players merged"),
    Action.PLAYER_CHANGED: pgettext_lazy("to publish", "player changed"),
    Action.PLAYER_ERASED: pgettext_lazy("to publish", "player erased"),
    Action.PLAYER_REMOVED: pgettext_lazy("to publish", "player removed"),
    Action.PLAYER_SUBSTITUTED: pgettext_lazy("to publish", "player substituted"),
    Action.PLAY_OFF_RECORDED: pgettext_lazy("to publish", "play-off recorded"),
    Action.RESULTS_IMPORTED: pgettext_lazy("to publish", "past results imported"),
    Action.RESULTS_IMPORT_UNDONE: pgettext_lazy("to publish", "import of past results undone"),
    Action.ROUND_INSERTED: pgettext_lazy("to publish", "missed round put in"),
    Action.ROUND_RECORDED: pgettext_lazy("to publish", "round recorded"),
    Action.ROUND_UNDONE: pgettext_lazy("to publish", "round undone"),
    Action.SEASON_FINISHED: pgettext_lazy("to publish", "season finished"),
    Action.SEASON_REOPENED: pgettext_lazy("to publish", "season reopened"),
    Action.SHEET_CORRECTED: pgettext_lazy("to publish", "sheet corrected"),
    Action.SHEET_TYPED_IN: pgettext_lazy("to publish", "sheet typed in"),
    Action.TABLE_CLEARED_TO_BE_PLAYED_AGAIN: pgettext_lazy("to publish", "table cleared to be played again"),
    Action.TABLE_FINISHED: pgettext_lazy("to publish", "table finished"),
    Action.TIERS_CHANGED: pgettext_lazy("to publish", "players moved between tiers"),
    Action.TOTALS_TYPED_IN: pgettext_lazy("to publish", "totals typed in"),
}


def label_of(cause: str) -> str:
    """Return the words for a `Cause`, or for an `Action` that changes the published pages."""
    return str(_LABELS[cause])
