"""A batch of views as bytes, from which each guest builds what `view_json` gives.

Building a whole view costs a guest several times what a simple bot spends on its decision. So a view is sent in this
form, and the guest unpacks most of it only if the bot reads that far.

A batch is a header in JSON, and then a record for each view. A record is a list of fields, each ending in a
separator. A field is a list of numbers, one to a byte. Every number in a view is smaller than the two separators.
"""

import json
from collections.abc import Sequence

from games.bots.protocol import VERSION, options_of
from games.cards import RANKS, copies_by_rank
from games.view import View

_BETWEEN_RECORDS = b"\xfe"
_BETWEEN_FIELDS = b"\xff"


def pack_views(views: Sequence[View]) -> bytes:
    """Pack views that have the same rules and the same cards in play."""
    context = views[0].standing
    header = {
        "version": VERSION,
        "rules": options_of(context.rules),
        # The guest has its own copy of this option, since a bot can change the rules that it is given.
        "teams": context.rules.teams,
        "copies": copies_by_rank(context.cards),
    }
    return _BETWEEN_RECORDS.join([json.dumps(header).encode(), *map(_record, views)])


def _record(view: View) -> bytes:
    seat, moves, context, face_up, discards, hands, stock_size, stock_seen, cleared = view
    _, _, round_number, starter, sizes, points, layouts_cleared = context
    is_wild = moves[0] != "stock"
    fields = (
        # Most bots read these two whenever they hold a wild, so they are ready to use.
        bytes(moves) if is_wild else b"",  # type: ignore[arg-type]
        bytes(view.unseen()) if is_wild else b"",
        bytes((seat, stock_size, round_number, starter, *sizes, *points, *layouts_cleared)),
        face_up.translate(RANKS),
        hands.translate(RANKS),
        discards.translate(RANKS),
        bytes(sorted(stock_seen.translate(RANKS))) if stock_seen else b"",
        bytes(cleared),
        # This puts a separator after the last field too.
        b"",
    )
    return _BETWEEN_FIELDS.join(fields)
