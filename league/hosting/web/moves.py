"""A short cut for the streams that follow an online game as a watcher does, which every seat's page does too.

A move changes nothing about who may see its game, so its update need not pass through Django's views.
"""

import json

from django.db import Error, connection

from league.hosting.web.events import Rendering
from league.online.context import context_of, game_with_stamps
from league.online.state import differ_only_by_moves, etag_of, state_of
from league.online.visitors import Visitor


def after_moves(game_id: int, known: Rendering) -> Rendering | None:
    """None if anything but moves has happened since the known rendering. The view must then be asked."""
    try:
        game = game_with_stamps(game_id)
        if game is None or not differ_only_by_moves(known.etag, etag_of(game)):
            return None
        if known.etag == etag_of(game):
            return known
        state = state_of(Visitor(game, context_of(game), None), with_recent=True)
    except Error:
        connection.close()
        return None
    return Rendering(etag_of(game), json.dumps(state, separators=(",", ":")), is_json=True)
