"""What a player can do in an online game. Each function returns the saved game, or None if nothing changed."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.view import Move
from league.clubs.access import TheSite
from league.competitions.models import Table
from league.competitions.nights.attendance import change_attendance
from league.competitions.seating.tables import mark_online_tables_changed
from league.core.errors import ConflictError, RefusedError
from league.online.loading import Viewer, info_of
from league.online.models import OnlineGame
from league.online.play import Play
from league.online.saving import GAME_OVER, change_game

# A page that was heard from as lately as this is not noted again.
_FRESH_SECONDS = 10


def _require_in_play(viewer: Viewer, play: Play) -> None:
    """Check that no organiser has stopped the game, or given the seat away, while this request was on its way."""
    info = info_of(play.game)
    if info.has_stopped or play.stepped.is_over:
        raise ConflictError(GAME_OVER)
    if info.keys != viewer.info.keys:
        raise ConflictError(_("The players at this table have just changed. Try again."))


def make_move(viewer: Viewer, step: int, move: Move) -> OnlineGame | None:
    """Play the viewer's move. Do nothing if that step has been played, by a repeat of this request or by the clock."""
    chair = viewer.require_chair()

    def act(play: Play) -> bool:
        if step < play.game.published_step:
            return False
        _require_in_play(viewer, play)
        turn = play.stepped.turn
        if step > play.game.published_step:
            refusal = _("This is step %(step)s, but the game is at step %(reached)s.")
            raise ConflictError(refusal % {"step": step, "reached": play.game.published_step})
        if play.game.paused_at:
            raise ConflictError(_("The organiser has paused this game."))
        if turn is None or turn.seat != chair:
            raise ConflictError(_("It is not your turn."))
        # At a deserted table the bot that took this seat has not moved yet, and a move takes the seat back.
        play.chairs[chair].stand_in = ""
        play.move_in_person(move)
        return True

    return change_game(viewer.game, act)


def say_connected(viewer: Viewer, *, is_connected: bool = True) -> OnlineGame | None:
    """Note that a player has the game open, or has closed it."""
    own = viewer.require_chair()

    def act(play: Play) -> bool:
        info = info_of(play.game)
        if info.has_stopped or play.stepped.is_over or info.keys != viewer.info.keys:
            return False
        chair = play.chairs[own]
        seen_at = chair.seen_at
        if not is_connected:
            chair.seen_at = None
            return seen_at is not None
        play.note_connected(chair)
        return seen_at is None or timezone.now().timestamp() - seen_at > _FRESH_SECONDS

    return change_game(viewer.game, act)


def note_arrival(viewer: Viewer) -> OnlineGame | None:
    """Count a player's look at the game as their coming, while its clock is waiting for someone to come.

    It is the one read of a game that writes. A program that only polls its seat would otherwise never start the clock.
    """
    game = viewer.game
    if viewer.chair is None or game.has_begun or not game.move_seconds:
        return None
    return say_connected(viewer)


def take_seat_back(viewer: Viewer) -> OnlineGame | None:
    """Give a seat back to its player, in place of the bot that stood in."""
    own = viewer.require_chair()

    def act(play: Play) -> bool:
        chair = play.chairs[own]
        if not chair.stand_in:
            return False
        _require_in_play(viewer, play)
        play.note_connected(chair)
        chair.stand_in = ""
        chair.has_moved = True
        return True

    return change_game(viewer.game, act)


@transaction.atomic
def rejoin_night(viewer: Viewer) -> None:
    """Tick a player off again for the night's next game. They were unticked for being away when this one ended."""
    own = viewer.require_chair()
    if own not in viewer.info.may_rejoin:
        return
    night = Table.objects.get(online_game=viewer.game).sitting.night
    player = viewer.info.players[own]
    assert night and player
    change_attendance(TheSite(), night, arrived=[player])
    mark_online_tables_changed(night)


def play_on_without(viewer: Viewer, step: int) -> OnlineGame | None:
    """In a friendly, let a bot play for the person who is holding everyone up at this step."""
    own = viewer.require_chair()
    if not viewer.game.is_friendly:
        raise RefusedError(_("At a club's table, only an organiser can hand a seat to a bot."))

    def act(play: Play) -> bool:
        chair = play.chair_to_move
        if step != play.game.published_step or chair is None:
            return False
        if chair is play.chairs[own] or not chair.waits_for_person:
            raise RefusedError(_("The game is not waiting for another person."))
        if play.chairs[own].stand_in:
            raise RefusedError(_("Take your own seat back first."))
        play.hand_over(chair)
        return True

    return change_game(viewer.game, act)
