"""The JSON that tells a player or a watcher how a game stands. It never holds a face-down card."""

from datetime import datetime
from math import ceil
from typing import Any, NamedTuple

from django.utils import timezone

from games.bots.house import expert
from games.showing import steps_json, table_json
from games.stepping import SteppedGame
from league.core.cache import Cache
from league.live.views import Update
from league.online.chairs import MAX_FAULTS, Chair
from league.online.loading import GameInfo, Revision, Viewer, find_game, info_of, load
from league.online.models import WATCHER, OnlineGame
from league.online.play import Play

# A phone that has missed a few updates can still show each step. One that has missed more jumps to the present.
_USUAL_RECENT_STEPS = 30
_MOST_RECENT_STEPS = 600
_BOARDS = Cache(40_000, lambda board: 10 + len(board.recent["steps"]))


class _Board(NamedTuple):
    """The part of the state that is the same for every viewer, and changes with each move."""

    table: dict[str, Any] | None
    turn: dict[str, Any] | None
    recent: dict[str, Any]
    is_redealt: bool
    places: list[int] | None
    chairs: list[Chair]


def after_change(viewer: Viewer, play: Play) -> Viewer:
    """Return the viewer with the game that has just been saved. Its board and engine are cached for what follows."""
    _BOARDS.get((play.game.secret, play.game.revision), lambda: _board(play.game, play.stepped))
    play.keep_for_the_next_move()
    if play.is_info_stale:
        return Viewer(*load(pk=play.game.pk), viewer.chair)
    return viewer._replace(game=play.game)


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


def state_of(viewer: Viewer, *, with_recent: bool) -> dict[str, Any]:
    """Return the game as this viewer sees it. The API's `PlaySerializer` describes each field."""
    game, info, chair = viewer
    board = _BOARDS.get((game.secret, game.revision), lambda: _board(game, game.load_steps()))
    is_over = board.places is not None if game.is_friendly else info.has_stopped
    turn = None if is_over else board.turn
    seat = None if chair is None else chair + 1
    next_table = None if chair is None else info.next_tables.get(chair)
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
        "players": _players(game, info, board),
        "title": info.title,
        "is_friendly": game.is_friendly,
        "preset": game.preset,
        "options": game.options,
        "planned_rounds": info.planned_rounds,
        "last_call": info.last_call,
        "is_void": info.is_void,
        "needs_play_off": info.needs_play_off,
        "has_record": is_over and (game.is_friendly or (info.rounds_played > 0 and not info.is_void)),
        "results": info.results_path,
        "next_table": next_table.title if next_table else None,
        "next_key": next_table.key if next_table else _rematch_key(viewer),
        "watch_key": info.watch_key,
        "revision": ".".join(map(str, Revision.of(game))),
    }
    return {**state, "recent": board.recent} if with_recent else state


def watchers_update(game_id: int, checked_at: Revision) -> Update | None:
    """Return a watcher's state now, unless more than moves has happened since their key was checked.

    Every seat's page follows the game as a watcher, and this is the shortcut by which a move reaches them all.
    """
    game = find_game(game_id)
    if game is None or not Revision.of(game).has_same_info(checked_at):
        return None
    return Update(Revision.of(game), state_of(Viewer(game, info_of(game)), with_recent=True))


def _seconds_until(moment: datetime | None) -> int | None:
    return None if moment is None else max(0, ceil((moment - timezone.now()).total_seconds()))


def _players(game: OnlineGame, info: GameInfo, board: _Board) -> list[dict[str, Any]]:
    places = board.places if game.is_friendly else info.places
    players = []
    # The table's seats can have changed since the game was read. The next update then follows at once.
    for index, (name, chair) in enumerate(zip(info.names, board.chairs, strict=False)):
        place = places[index] if places else None
        # Only a bot's author can seat it in a friendly, and nobody else may read its faults.
        fault = chair.first_fault if game.is_friendly else ""
        players.append(
            {
                "name": name,
                "is_bot": not chair.is_person,
                "stand_in": chair.stand_in or None,
                "ran_out_of_time": chair.ran_out_of_time,
                "remark": _remark(chair) or (info.remarks[index] if info.remarks else ""),
                "fault": fault or None,
                "place": place,
                "won": place == 1 if game.is_friendly else index in info.winners,
            }
        )
    return players


def _remark(chair: Chair) -> str:
    return "stopped working, so plain moves are made for it" if chair.faults >= MAX_FAULTS else ""


def _rematch_key(viewer: Viewer) -> str | None:
    if viewer.game.rematch_id is None:
        return None
    rematch = OnlineGame.objects.filter(pk=viewer.game.rematch_id).first()
    holder = WATCHER if viewer.chair is None else viewer.chair + 1
    return rematch.key_for(holder) if rematch else None
