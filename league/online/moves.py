"""What the holder of a seat's key can do to its game."""

from games.view import Move
from league.clubs.audit import Action, audit
from league.core.errors import ConflictError, RefusedError
from league.online.chairs import PLAIN_BOT
from league.online.context import load
from league.online.play import Play
from league.online.saving import GAME_OVER, change_game
from league.online.visitors import Visitor, chair_of


def _require_in_play(visitor: Visitor, play: Play) -> None:
    """An organiser may have stopped the game, or given the seat away, while this request was on its way."""
    context = load(pk=play.game.pk)[1] if play.is_context_stale else visitor.context
    if context.has_stopped or play.stepped.is_over:
        raise ConflictError(GAME_OVER)
    if context.keys != visitor.context.keys:
        raise ConflictError("The players at this table have just changed. Try again.")


def make_move(visitor: Visitor, step: int, move: Move) -> Play | None:
    """None if that step has already been played, by this request's twin or by the clock."""
    chair = chair_of(visitor)

    def act(play: Play) -> bool:
        if step < play.game.published_step:
            return False
        _require_in_play(visitor, play)
        turn = play.stepped.turn
        if step > play.game.published_step:
            raise ConflictError(f"This is step {step}, but the game is at step {play.game.published_step}.")
        if turn is None or turn.seat != chair:
            raise ConflictError("It is not your turn.")
        play.move_in_person(move)
        return True

    return change_game(visitor.game, act)


def take_seat_back(visitor: Visitor) -> Play | None:
    """From the bot that has been playing for this person."""
    own = chair_of(visitor)

    def act(play: Play) -> bool:
        chair = play.chairs[own]
        if not chair.stand_in:
            return False
        _require_in_play(visitor, play)
        chair.stand_in = ""
        chair.has_moved = True
        return True

    play = change_game(visitor.game, act)
    table = visitor.game.table
    if play and table:
        audit(None, table.club, Action.SEAT_HANDED_BACK, table=table.pk, player=play.chairs[own].holder)
    return play


def play_on_without(visitor: Visitor, step: int) -> Play | None:
    """In a friendly, let a bot play for the person who is holding everyone up at this step."""
    own = chair_of(visitor)
    if not visitor.game.is_friendly:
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

    return change_game(visitor.game, act)
