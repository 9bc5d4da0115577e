"""An organiser's tile for each online table in play: who is there, who is being waited for, and the remedies.

A move changes only who is being waited for, so the rest of a tile is rendered once and kept.
"""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import pgettext

from games.bots.house_names import house_bot_name
from league.clubs.models import Club
from league.competitions.models import Seat, Table
from league.competitions.sheets.loading import named_seats, names_of
from league.core.cache import Cache
from league.core.words import on_one_line
from league.online.clock import grace_seconds
from league.online.models import OnlineGame
from league.online.state import Pause, pause_of

#: A move changes no revision that a page with these tiles watches, so the page is looked at again this often.
RECHECK_SECONDS = 2
_TILES = Cache(2000)
_TO_MOVE = '<span class="tag playing">{}{}</span>'
_FOR_HOW_LONG = ', <time data-since="{}"></time>'


class _Person(NamedTuple):
    is_bot: bool
    is_connected: bool
    has_moved: bool
    ran_out_of_time: bool
    stand_in: str

    @property
    def stand_in_name(self) -> str:
        return house_bot_name(self.stand_in)


class _TileKey(NamedTuple):
    """Everything that a tile shows, except whose turn it is."""

    table: int
    revision: int
    club_revision: int
    pause: Pause | None
    move_seconds: int | None
    has_begun: bool
    clock_starts_at: datetime | None
    people: tuple[_Person, ...]


class TableStatus(NamedTuple):
    key: _TileKey
    to_move: int | None
    waiting_since: datetime | None


def statuses_of(tables: QuerySet[Table], club: Club) -> list[TableStatus]:
    """Return the status of each of a club's tables that is in play online, with one query."""
    games = OnlineGame.objects.filter(table__in=tables.filter(status=Table.Status.PLAYING))
    annotated = games.annotate(table_revision=F("table__revision")).defer("choices", "options", "moved_for")
    return [_status(game, club) for game in annotated]


def _status(game: Any, club: Club) -> TableStatus:
    people = tuple(
        _Person(
            not chair.is_person, chair.is_connected, chair.has_moved, chair.missed_moves > 0, chair.stand_in
        )
        for chair in game.load_chairs()
    )
    key = _TileKey(
        table=game.table_id,
        revision=game.table_revision,
        club_revision=club.revision,
        pause=pause_of(game),
        move_seconds=game.move_seconds,
        has_begun=game.has_begun,
        clock_starts_at=game.clock_starts_at,
        people=people,
    )
    return TableStatus(key, game.to_move, game.waiting_since)


def control_tiles(statuses: list[TableStatus]) -> dict[int, SafeString]:
    """Return each table's tile by its id. Their buttons need the forms in `online/control_forms.html`."""
    status_of = {status.key: status for status in statuses}
    label = pgettext("beside the name of whoever must move", "to move")
    tiles = {}
    for key, html in _TILES.get_many(list(status_of), _render):
        _, to_move, waiting_since = status_of[key]
        since = format_html(_FOR_HOW_LONG, int(waiting_since.timestamp())) if waiting_since else ""
        turn = "" if key.pause else format_html(_TO_MOVE, label, since)
        tiles[key.table] = mark_safe(html.replace(f"<!--turn {to_move}-->", turn))
    return tiles


def _render(keys: list[_TileKey]) -> dict[_TileKey, tuple[_TileKey, str]]:
    key_of_table = {key.table: key for key in keys}
    rendered = {}
    for table in (
        Table.objects.filter(pk__in=key_of_table).select_related("sitting").prefetch_related(named_seats())
    ):
        key = key_of_table[table.pk]
        context = {
            "table": table,
            "game": key,
            "is_at_a_night": table.sitting.night_id is not None,
            "grace_seconds": grace_seconds(key.move_seconds) if key.move_seconds else None,
            "rows": _rows(list(table.seats.all()), key.people),
        }
        html = render_to_string("online/control_tile.html", context)
        rendered[key] = (key, on_one_line(html))
    return rendered


def _rows(seats: list[Seat], people: tuple[_Person, ...]) -> list[tuple[str, Seat, _Person]]:
    """Return a row for each chair. The seats can have changed since the game was read, and a new tile then follows."""
    names = names_of(seats)
    return [
        (name, seats[chair % len(seats)], person)
        for chair, (name, person) in enumerate(zip(names, people, strict=False))
    ]
