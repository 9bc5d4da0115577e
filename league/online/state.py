"""The JSON that tells a player or a watcher how a game stands. It never holds a face-down card."""

from datetime import datetime
from enum import StrEnum
from math import ceil
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots import faults
from games.bots.house_names import house_bot_name
from games.review.hints import hint_for
from games.showing import steps_json, table_json
from games.stepping import SteppedGame
from league.core.cache import Cache
from league.live.views import Update
from league.online.chairs import MAX_FAULTS, Chair
from league.online.engines import engine_of
from league.online.loading import GameInfo, NextTable, Revision, Viewer, find_game, info_of
from league.online.models import WATCHER, OnlineGame

# A phone that has missed a few updates can still show each step. One that has missed more jumps to the present.
_USUAL_RECENT_STEPS = 30
_MOST_RECENT_STEPS = 600
_BOARDS = Cache(2000, lambda board: 10 + len(board.recent["steps"]))


class Pause(StrEnum):
    """Why a game is paused."""

    ORGANISER = "organiser"
    DESERTED = "deserted"


class _Board(NamedTuple):
    """The part of the state that is the same for every viewer of one language, and changes with each move."""

    table: dict[str, Any] | None
    turn: dict[str, Any] | None
    recent: dict[str, Any]
    is_redealt: bool
    places: list[int] | None
    chairs: list[Chair]


def _board(game: OnlineGame) -> _Board:
    usual_start = min(game.previous_step, game.step - _USUAL_RECENT_STEPS)
    after = max(usual_start, game.step - _MOST_RECENT_STEPS, game.redealt_at or 0)
    with engine_of(game) as stepped:
        deals = list(stepped.deals())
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
    hint = reason = None
    if game.is_friendly and turn.view:
        hint, why = hint_for(turn.view)
        reason = str(why.words)
    elif game.is_friendly:
        hint = turn.moves[0]
    return {"seat": turn.seat + 1, "moves": list(turn.moves), "hint": hint, "hint_reason": reason}


def state_of(viewer: Viewer, *, with_recent: bool) -> dict[str, Any]:
    """Return the game as this viewer sees it. The API's `PlaySerializer` describes each field."""
    game = viewer.game
    info = viewer.info
    board = _BOARDS.get((game.secret, game.revision), lambda: _board(game))
    is_over = board.places is not None if game.is_friendly else info.has_stopped
    pause_between_games = Pause.ORGANISER if info.is_night_paused else None
    pause = pause_between_games if is_over else pause_of(game)
    turn = None if is_over or pause else board.turn
    seat = None if viewer.chair is None else viewer.chair + 1
    next_table = _next_table(viewer)
    state = {
        "step": game.published_step,
        "over": is_over,
        "paused": pause,
        "seat": seat,
        "is_sitting_out": viewer.sitter is not None,
        "moves": turn["moves"] if turn and turn["seat"] == seat else [],
        "turn": turn,
        "move_seconds": game.move_seconds,
        "seconds_left": _seconds_until(game.move_by) if turn else None,
        "clock_starts_in": _seconds_until(game.clock_starts_at) if turn else None,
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
        "expects_more_games": info.expects_more_games,
        "next_game_in": _seconds_until(info.next_game_at),
        "may_rejoin": viewer.chair in info.may_rejoin,
        "next_table": next_table.title if next_table else None,
        "next_key": next_table.key if next_table else _rematch_key(viewer),
        "watch_key": info.watch_key,
        "revision": str(Revision.of(game)),
    }
    return {**state, "recent": board.recent} if with_recent else state


def pause_of(game: OnlineGame) -> Pause | None:
    if game.paused_at:
        return Pause.ORGANISER
    return Pause.DESERTED if game.is_deserted else None


def _next_table(viewer: Viewer) -> NextTable | None:
    if viewer.game.is_friendly:
        return None
    player = viewer.sitter if viewer.chair is None else viewer.info.players[viewer.chair]
    return viewer.info.next_tables.get(player) if player else None


def watchers_update(game_id: int, watch_key: str) -> Update | None:
    """Read a game, and return its update. Every seat's page follows the game as a watcher, by this shortcut."""
    game = find_game(game_id)
    return update_for_watchers(game, watch_key) if game else None


def update_for_watchers(game: OnlineGame, watch_key: str) -> Update | None:
    """Return a game's state for those who watch it with this key, unless the key has stopped working."""
    info = info_of(game)
    if info.watch_key != watch_key:
        return None
    return Update(Revision.of(game), state_of(Viewer(game, info), with_recent=True))


def changes_between(earlier: dict[str, Any], state: dict[str, Any]) -> dict[str, Any]:
    """Return the fields of a state that differ from an earlier one's. Its `recent` has only the steps that are new."""
    changes = {name: value for name, value in state.items() if value != earlier[name]}
    if "recent" in state:
        after = max(earlier["step"], state["recent"]["after"])
        changes["recent"] = {
            "after": after,
            "steps": state["recent"]["steps"][after - state["recent"]["after"] :],
        }
    return changes


def _seconds_until(moment: datetime | None) -> int | None:
    return None if moment is None else max(0, ceil((moment - timezone.now()).total_seconds()))


def _players(game: OnlineGame, info: GameInfo, board: _Board) -> list[dict[str, Any]]:
    places = board.places if game.is_friendly else info.places
    points = board.table["points"] if game.is_friendly and board.table else info.points
    players = []
    # The table's seats can have changed since the game was read. The next update then follows at once.
    for index, (name, chair) in enumerate(zip(info.names, board.chairs, strict=False)):
        place = places[index] if places else None
        # Only a bot's author can seat it in a friendly, and nobody else may read its faults.
        fault = chair.first_fault if game.is_friendly else None
        has_gone = index in info.gone
        stand_in = "" if has_gone else chair.stand_in
        players.append(
            {
                "name": name,
                "is_bot": not chair.is_person,
                "is_connected": chair.is_connected,
                "has_moved": chair.has_moved,
                "has_gone": has_gone,
                "stand_in": stand_in or None,
                "stand_in_name": house_bot_name(stand_in) if stand_in else None,
                "ran_out_of_time": chair.missed_moves > 0 and not has_gone,
                "remark": _remark(chair) or (info.remarks[index] if info.remarks else ""),
                "fault": faults.in_words(fault) if fault else None,
                "place": place,
                "points": points[index] if points else 0,
                "won": place == 1 if game.is_friendly else index in info.winners,
            }
        )
    return players


def _remark(chair: Chair) -> str:
    return _("stopped working, so plain moves are made for it") if chair.faults >= MAX_FAULTS else ""


def _rematch_key(viewer: Viewer) -> str | None:
    if viewer.game.rematch_id is None:
        return None
    rematch = OnlineGame.objects.filter(pk=viewer.game.rematch_id).first()
    holder = WATCHER if viewer.chair is None else viewer.chair + 1
    return rematch.key_for(holder) if rematch else None
