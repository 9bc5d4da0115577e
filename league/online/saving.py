"""Changing an online game so that nothing is lost or played twice, and saving what follows on its table's sheet."""

from collections.abc import Callable, Sequence
from copy import copy

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.scoring import Sheet
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.formats import format_of
from league.competitions.locking import locked_table
from league.competitions.models import Round, Seat, Table
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.loading import add_deal, changes_of, seats_of, sheet_of
from league.competitions.sheets.saving import mark_table_changed, note_sheet_change
from league.core.errors import ConflictError
from league.core.prepared import PreparedUpdate
from league.online.chairs import Chair
from league.online.engines import engine_of
from league.online.loading import find_game, info_of
from league.online.models import OnlineGame
from league.online.play import Play

_MOST_TRIES = 10
GAME_OVER = gettext_lazy("This game is over.")
_GONE = gettext_lazy("This game is no longer online.")
_UPDATE = PreparedUpdate(
    OnlineGame,
    {
        "choices",
        "chairs",
        "moved_for",
        "step",
        "previous_step",
        "has_begun",
        "move_seconds",
        "clock_starts_at",
        "clock_set_at",
        "paused_at",
        "is_deserted",
        "to_move",
        "waiting_since",
        "move_by",
        "due_at",
        "bot_owner",
        "moved_at",
        "revision",
    },
)


class _OvertakenError(Exception):
    """Somebody else saved the game after it was loaded."""


def change_game(
    game: OnlineGame, action: Callable[[Play], bool], actor: Actor | None = None
) -> OnlineGame | None:
    """Apply an action, let the house bots answer, and return the saved game. If the action returns False, return None.

    Most moves take no lock. If somebody else saves the game first, the action is tried again on the new state.
    """
    for _try in range(_MOST_TRIES):
        try:
            with engine_of(game) as stepped:
                return _try_change(Play(game, stepped), action, actor)
        except _OvertakenError:
            game = _reloaded(game)
    raise ConflictError(_("Other moves kept coming first. Try again."))


def _try_change(play: Play, action: Callable[[Play], bool], actor: Actor | None) -> OnlineGame | None:
    attendance_before = _attendance(play.chairs)
    deals_before = len(play.stepped.cleared_by_deal())
    if not action(play):
        return None
    play.run()
    has_new_deals = len(play.stepped.cleared_by_deal()) > deals_before
    if play.game.table_id and (has_new_deals or _attendance(play.chairs) != attendance_before):
        _save_with_table(play, actor)
        return _reloaded(play.game)
    _save(play)
    return play.game


def _attendance(chairs: Sequence[Chair]) -> list[tuple[bool, str]]:
    """Return what the table's seats record about the chairs."""
    return [(chair.is_unattended, chair.stand_in) for chair in chairs]


def _reloaded(game: OnlineGame) -> OnlineGame:
    fresh = find_game(game.pk)
    if fresh is None:
        raise ConflictError(_GONE)
    return fresh


def _save(play: Play) -> None:
    """Save the game in one update, provided that its revision is still the one that was loaded."""
    revision_read = play.game.revision
    play.write_back()
    if not _UPDATE.save(play.game, revision_read):
        raise _OvertakenError


@atomic_but_for_searches
def _save_with_table(played: Play, actor: Actor | None) -> None:
    """Save a change that ended a round, or that changed who is there, together with the table's sheet and seats."""
    # The decorator may roll this back and run it again, so it works on a copy.
    play = Play(copy(played.game), played.stepped)
    play.chairs = [copy(chair) for chair in played.chairs]
    table = _locked_table(play.game)
    seats = seats_of(table)
    _audit_stand_ins(actor, table, play)
    sheet = sheet_of(table, seats)
    new_deals = play.stepped.cleared_by_deal()[len(sheet.rows) :]
    _add_deals(table, seats, sheet, new_deals)
    _note_attendance(play, table, seats, rounds=sheet.rounds - table.rounds_played)
    if new_deals:
        note_sheet_change(table)
        format_of(table.competition).save_result(table, seats, sheet, None)
    else:
        mark_table_changed(table)
    if sheet.over:
        # The engine knows nothing of a shortened game, and may have played on.
        play.stepped = play.stepped.copy()
        play.stepped.go_back_to_end_of(sheet.rounds)
        play.game.moved_for = [number for number in play.game.moved_for if number < len(play.stepped.choices)]
    _save(play)


def _locked_table(game: OnlineGame) -> Table:
    assert game.table_id
    table = locked_table(game.table_id)
    if table is None:
        raise ConflictError(_GONE)
    # Every other change to the table's seats holds the same lock, so the game agrees with them.
    if _reloaded(game).revision != game.revision:
        raise _OvertakenError
    if not table.is_playing:
        raise ConflictError(GAME_OVER)
    return table


def _audit_stand_ins(actor: Actor | None, table: Table, play: Play) -> None:
    for before, chair in zip(play.game.load_chairs(), play.chairs, strict=True):
        details = {"table": table.pk, "player": chair.holder}
        if chair.stand_in and chair.stand_in != before.stand_in:
            audit(actor, table.club, Action.SEAT_HANDED_TO_A_BOT, **details, stand_in=chair.stand_in)
        elif before.stand_in and not chair.stand_in:
            audit(actor, table.club, Action.SEAT_HANDED_BACK, **details)


def _add_deals(table: Table, seats: Sequence[Seat], sheet: Sheet, deals: Sequence[Sequence[int]]) -> None:
    """Save the chairs that cleared in each of these deals, and add them to the sheet, up to the end of the game."""
    for cleared in deals:
        numbers = [chair + 1 for chair in cleared]
        add_deal(sheet, changes_of(table, seats), numbers)
        Round.objects.create(table=table, deal=len(sheet.rows), cleared=numbers)
        if table.last_call and cleared and not sheet.over:
            sheet.stop()
            table.stopped_early = True
        if sheet.over:
            break


def _note_attendance(play: Play, table: Table, seats: Sequence[Seat], rounds: int) -> None:
    """Note on each seat what was played for its player, in these new rounds and before.

    A pair is unattended only if both partners are, but is held by a bot if either partner's chair is.
    """
    fields = ["stand_in", "stand_in_rounds", "handed_over_after", "is_unattended"]
    for index, seat in enumerate(seats):
        chairs = play.chairs[index :: len(seats)]
        before = [getattr(seat, name) for name in fields]
        stood_in = next((chair.stood_in for chair in chairs if chair.stood_in), "")
        if stood_in and rounds and seat.outcome == Seat.Outcome.PLAYING:
            seat.stand_in = stood_in
            seat.stand_in_rounds += rounds
        if not any(chair.stand_in for chair in chairs):
            seat.handed_over_after = None
        elif not seat.is_held_by_a_bot:
            seat.handed_over_after = table.rounds_played
        seat.is_unattended = all(chair.is_unattended for chair in chairs)
        if [getattr(seat, name) for name in fields] != before:
            seat.save(update_fields=fields)
    if rounds:
        for chair in play.chairs:
            chair.stood_in = chair.stand_in


def move_on(game_id: int) -> None:
    """Deal, and let the house bots move, in a game that has just been made or changed."""
    game = find_game(game_id)
    if game and not info_of(game).has_stopped:
        change_game(game, lambda play: True)
