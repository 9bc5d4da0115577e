"""What a player can do in an online game. Each function returns the saved game, or None if nothing changed."""

from games.view import Move
from league.clubs.audit import Action, audit
from league.core.errors import ConflictError, RefusedError
from league.online.chairs import PLAIN_BOT
from league.online.loading import Viewer, load
from league.online.play import Play
from league.online.saving import GAME_OVER, change_game


def _require_in_play(viewer: Viewer, play: Play) -> None:
    """Check that no organiser has stopped the game, or given the seat away, while this request was on its way."""
    info = load(pk=play.game.pk)[1] if play.is_info_stale else viewer.info
    if info.has_stopped or play.stepped.is_over:
        raise ConflictError(GAME_OVER)
    if info.keys != viewer.info.keys:
        raise ConflictError("The players at this table have just changed. Try again.")


def make_move(viewer: Viewer, step: int, move: Move) -> Play | None:
    """Play the viewer's move. Do nothing if that step has been played, by a repeat of this request or by the clock."""
    chair = viewer.require_chair()

    def act(play: Play) -> bool:
        if step < play.game.published_step:
            return False
        _require_in_play(viewer, play)
        turn = play.stepped.turn
        if step > play.game.published_step:
            raise ConflictError(f"This is step {step}, but the game is at step {play.game.published_step}.")
        if turn is None or turn.seat != chair:
            raise ConflictError("It is not your turn.")
        play.move_in_person(move)
        return True

    return change_game(viewer.game, act)


def take_seat_back(viewer: Viewer) -> Play | None:
    """Give a seat back to its player, in place of the bot that stood in."""
    own = viewer.require_chair()

    def act(play: Play) -> bool:
        chair = play.chairs[own]
        if not chair.stand_in:
            return False
        _require_in_play(viewer, play)
        chair.stand_in = ""
        chair.has_moved = True
        return True

    play = change_game(viewer.game, act)
    table = viewer.game.table
    if play and table:
        audit(None, table.club, Action.SEAT_HANDED_BACK, table=table.pk, player=play.chairs[own].holder)
    return play


def play_on_without(viewer: Viewer, step: int) -> Play | None:
    """In a friendly, let a bot play for the person who is holding everyone up at this step."""
    own = viewer.require_chair()
    if not viewer.game.is_friendly:
        raise RefusedError("At a club's table, only an organiser can hand a seat to a bot.")

    def act(play: Play) -> bool:
        chair = play.chair_to_move
        if step != play.game.published_step or chair is None:
            return False
        if chair is play.chairs[own] or not chair.waits_for_person:
            raise RefusedError("The game is not waiting for another person.")
        if play.chairs[own].stand_in:
            raise RefusedError("Take your own seat back first.")
        play.hand_over(chair, PLAIN_BOT)
        return True

    return change_game(viewer.game, act)
