"""Changing an online game so that nothing is lost or played twice, and saving its rounds on its table's sheet."""

from collections.abc import Callable, Sequence
from copy import deepcopy

from django.db import transaction

from games.scoring import Sheet
from league.competitions.formats import format_of
from league.competitions.locking import lock
from league.competitions.models import Round, Seat, Table
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.loading import add_deal, changes_of, seats_of, sheet_of
from league.competitions.sheets.saving import note_sheet_change
from league.core.errors import ConflictError
from league.core.saving import reread
from league.online.models import OnlineGame
from league.online.play import Play

_MOST_TRIES = 10
GAME_OVER = "This game is over."


class _OvertakenError(Exception):
    """Somebody else saved the game after it was loaded."""


def change_game(game: OnlineGame, action: Callable[[Play], bool]) -> Play | None:
    """Apply an action, let the house bots answer, and save the game. If the action returns False, return None.

    Most moves take no lock. If somebody else saves the game first, the action is tried again on the new state.
    """
    for tries in range(_MOST_TRIES):
        play = Play(game)
        play.is_info_stale = tries > 0
        were_unattended = [chair for chair in play.chairs if chair.is_unattended]
        deals_before = len(play.stepped.cleared_by_deal())
        if not action(play):
            return None
        play.run()
        has_new_rounds = len(play.stepped.cleared_by_deal()) > deals_before
        someone_arrived = any(not chair.is_unattended for chair in were_unattended)
        try:
            if has_new_rounds and game.table_id:
                return _save_with_rounds(play)
            if someone_arrived and game.table_id:
                return _save_with_arrival(play)
            return _save(play)
        except _OvertakenError:
            reread(game)
    raise ConflictError("Other moves kept coming first. Try again.")


def _save(play: Play) -> Play:
    """Save the game in one update, provided that its revision is still the one that was loaded."""
    as_loaded = OnlineGame.objects.filter(pk=play.game.pk, revision=play.game.revision)
    if not as_loaded.update(**play.write_back()):
        raise _OvertakenError
    return play


@transaction.atomic
def _save_with_arrival(play: Play) -> Play:
    """Save the first move of a player who was thought absent, and mark their seat as attended at once."""
    table = _locked_table(play)
    _note_attendance(play, seats_of(table), rounds=0)
    return _save(play)


def _locked_table(play: Play) -> Table:
    tables = Table.objects.select_related("sitting__night", "sitting__competition__club")
    table = tables.filter(online_game=play.game.pk).first()
    if table is None:
        raise ConflictError("This game is no longer online.")
    lock(table.competition)
    reread(table)
    # Every other change to the table's game holds the same lock, so the game agrees with the table's seats.
    if not OnlineGame.objects.filter(pk=play.game.pk, revision=play.game.revision).exists():
        raise _OvertakenError
    if not table.is_playing:
        raise ConflictError(GAME_OVER)
    return table


@atomic_but_for_searches
def _save_with_rounds(played: Play) -> Play:
    """Save a move that ended a round, together with that round on the table's sheet."""
    # The decorator may roll this back and run it again, so it works on a copy.
    play = Play(deepcopy(played.game))
    play.chairs = deepcopy(played.chairs)
    play.stepped = played.stepped.copy()
    table = _locked_table(play)
    seats = seats_of(table)
    sheet = _add_rounds(table, seats, play.stepped.cleared_by_deal())
    _note_attendance(play, seats, rounds=sheet.rounds - table.rounds_played)
    note_sheet_change(table)
    format_of(table.competition).save_result(table, seats, sheet, None)
    play.is_info_stale = True
    if sheet.over:
        # The engine knows nothing of a shortened game, and may have played on.
        play.stepped.go_back_to_end_of(sheet.rounds)
        play.game.moved_for = [number for number in play.game.moved_for if number < len(play.stepped.choices)]
    return _save(play)


def _add_rounds(table: Table, seats: Sequence[Seat], cleared_by_deal: Sequence[Sequence[int]]) -> Sheet:
    """Save the deals that the sheet does not have yet, up to the end of the game, and return the sheet."""
    sheet = sheet_of(table, seats)
    for cleared in cleared_by_deal[len(sheet.rows) :]:
        numbers = [chair + 1 for chair in cleared]
        add_deal(sheet, changes_of(table, seats), numbers)
        Round.objects.create(table=table, deal=len(sheet.rows), cleared=numbers)
        if table.last_call and cleared and not sheet.over:
            sheet.stop()
            table.stopped_early = True
        if sheet.over:
            break
    return sheet


def _note_attendance(play: Play, seats: Sequence[Seat], rounds: int) -> None:
    """Note on each seat what was played for its player. A pair is unattended only if both partners are."""
    for index, seat in enumerate(seats):
        chairs = play.chairs[index :: len(seats)]
        before = (seat.stand_in, seat.stand_in_rounds, seat.is_unattended)
        stood_in = next((chair.stood_in for chair in chairs if chair.stood_in), "")
        if stood_in and rounds and seat.outcome == Seat.Outcome.PLAYING:
            seat.stand_in = stood_in
            seat.stand_in_rounds += rounds
        seat.is_unattended = all(chair.is_unattended for chair in chairs)
        if (seat.stand_in, seat.stand_in_rounds, seat.is_unattended) != before:
            seat.save(update_fields=["stand_in", "stand_in_rounds", "is_unattended"])
    if rounds:
        for chair in play.chairs:
            chair.stood_in = chair.stand_in


def move_on(game_id: int) -> None:
    """Deal, and let the house bots move, in a game that has just been made or changed."""
    in_play = OnlineGame.objects.filter(pk=game_id, table__status=Table.Status.PLAYING)
    if game := in_play.first():
        change_game(game, lambda play: True)
