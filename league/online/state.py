"""An online game as a seat or a watcher is told of it. Only what `games.showing` gives can reach it."""

from datetime import datetime
from math import ceil
from typing import Any, NamedTuple

from django.utils import timezone

from games.bots.house import expert
from games.showing import steps_json, table_json
from games.stepping import SteppedGame
from league.core.cache import Cache
from league.online.chairs import MAX_FAULTS, Chair
from league.online.context import Context, load
from league.online.models import OnlineGame
from league.online.play import Play
from league.online.signing import WATCHER, signed_key
from league.online.visitors import Visitor

# A phone that has missed a few updates can still show each step. One that has missed more jumps to the present.
_USUAL_RECENT_STEPS = 30
_MOST_RECENT_STEPS = 600
_BOARDS = Cache(40_000, lambda board: 10 + len(board.recent["steps"]))


class _Board(NamedTuple):
    """The part that is the same for everyone, and changes with each move."""

    table: dict[str, Any] | None
    turn: dict[str, Any] | None
    recent: dict[str, Any]
    is_redealt: bool
    places: list[int] | None
    chairs: list[Chair]


def after_change(visitor: Visitor, play: Play) -> Visitor:
    """Keep the board of a game that has just been saved, so that nobody has to play it again from its seed."""
    _BOARDS.get((play.game.secret, play.game.revision), lambda: _board(play.game, play.stepped))
    play.keep_for_the_next_move()
    if play.is_context_stale:
        return Visitor(*load(pk=play.game.pk), visitor.chair)
    return visitor._replace(game=play.game)


def _board(game: OnlineGame, stepped: SteppedGame) -> _Board:
    deals = list(stepped.deals())
    usual_start = min(game.previous_step, game.step - _USUAL_RECENT_STEPS)
    after = max(usual_start, game.step - _MOST_RECENT_STEPS, game.redealt_at or 0)
    return _Board(
        table=table_json(deals[-1], stepped.rules) if deals else None,
        turn=_turn(game, stepped),
        recent={"after": after + game.steps_undone, "steps": steps_json(deals, stepped.rules, after)},
        is_redealt=bool(deals) and deals[-1].first_step == game.redealt_at,
        places=stepped.places,
        chairs=game.load_chairs(),
    )


def _turn(game: OnlineGame, stepped: SteppedGame) -> dict[str, Any] | None:
    turn = stepped.turn
    if turn is None:
        return None
    hint = None
    if game.is_friendly:
        hint = expert(turn.view) if turn.view else turn.moves[0]
    return {"seat": turn.seat + 1, "moves": list(turn.moves), "hint": hint}


def state_of(visitor: Visitor, *, with_recent: bool) -> dict[str, Any]:
    """The API's `PlaySerializer` describes it."""
    game, context, chair = visitor
    board = _BOARDS.get((game.secret, game.revision), lambda: _board(game, game.load_steps()))
    is_over = board.places is not None if game.is_friendly else context.has_stopped
    turn = None if is_over else board.turn
    seat = None if chair is None else chair + 1
    next_table = None if chair is None else context.next_tables.get(chair)
    state = {
        "step": game.published_step,
        "over": is_over,
        "seat": seat,
        "moves": turn["moves"] if turn and turn["seat"] == seat else [],
        "turn": turn,
        "move_seconds": game.move_seconds,
        "seconds_left": _seconds_until(game.move_by) if turn else None,
        "table": board.table,
        "is_redealt": board.is_redealt,
        "players": _players(game, context, board),
        "title": context.title,
        "is_friendly": game.is_friendly,
        "preset": game.preset,
        "options": game.options,
        "planned_rounds": context.planned_rounds,
        "last_call": context.last_call,
        "is_void": context.is_void,
        "needs_play_off": context.needs_play_off,
        "has_record": is_over and (game.is_friendly or (context.rounds_played > 0 and not context.is_void)),
        "results": context.results_path,
        "next_table": next_table.title if next_table else None,
        "next_key": next_table.key if next_table else _rematch_key(visitor),
        "watch_key": context.watch_key,
        "revision": _revision_of(game),
    }
    return {**state, "recent": board.recent} if with_recent else state


def _revision_of(game: Any) -> str:
    """The game is one of `games_with_stamps`."""
    return f"{game.revision}.{game.table_revision}.{game.club_revision}"


def etag_of(game: OnlineGame) -> str:
    return f'"{_revision_of(game)}"'


def differ_only_by_moves(etag: str, other: str) -> bool:
    """Whether the game's table and club are as they were, so that the same keys work."""
    return etag.partition(".")[2] == other.partition(".")[2]


def _seconds_until(moment: datetime | None) -> int | None:
    return None if moment is None else max(0, ceil((moment - timezone.now()).total_seconds()))


def _players(game: OnlineGame, context: Context, board: _Board) -> list[dict[str, Any]]:
    places = board.places if game.is_friendly else context.places
    players = []
    # The table's seats can have changed since the game was read. The next update then follows at once.
    for index, (name, chair) in enumerate(zip(context.names, board.chairs, strict=False)):
        place = places[index] if places else None
        players.append(
            {
                "name": name,
                "is_bot": chair.holder is None,
                "stand_in": chair.stand_in or None,
                "ran_out_of_time": chair.ran_out_of_time,
                "remark": _remark(chair) or (context.remarks[index] if context.remarks else ""),
                # Only a bot's author can seat it in a friendly, and nobody else may read its faults.
                "fault": chair.first_fault or None if game.is_friendly else None,
                "place": place,
                "won": place == 1 if game.is_friendly else index in context.winners,
            }
        )
    return players


def _remark(chair: Chair) -> str:
    return "stopped working, so plain moves are made for it" if chair.faults >= MAX_FAULTS else ""


def _rematch_key(visitor: Visitor) -> str | None:
    if visitor.game.rematch_id is None:
        return None
    rematch = OnlineGame.objects.filter(pk=visitor.game.rematch_id).first()
    holder = WATCHER if visitor.chair is None else visitor.chair + 1
    return signed_key(rematch, holder) if rematch else None
