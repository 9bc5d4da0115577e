"""A night's tables as HTML. Each is rendered once for each change to it, since one round changes only one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from league.clubs.models import Player
from league.clubs.names import sort_key
from league.competitions.models import Night, Seat, Sitting, Table
from league.competitions.sheets.loading import named_seats
from league.core.cache import Cache
from league.core.words import on_one_line

_TILES = Cache(2000)
_SEATED = (
    '<li data-player="{player}"><span>{name}</span>'
    '<a href="{url}">{table} <small class="muted">{seat}</small></a></li>'
)
_SITTING_OUT = '<li data-player="{player}"><span>{name}</span><small class="muted">{sits_out}</small></li>'


class _TileKey(NamedTuple):
    table: int
    revision: int
    club_revision: int  # it changes with any name


class _Person(NamedTuple):
    name: str
    html: str  # their line in the list by name


class _Tile(NamedTuple):
    table: int
    sitting: int
    html: str
    people: list[_Person]
    last_call: bool
    has_begun: bool
    is_playing: bool
    seat_count: int


class TiledSitting(NamedTuple):
    """One sitting, ready for a page."""

    sitting: Sitting
    tiles: list[_Tile]
    sitting_out: list[Player]

    def tables(self) -> SafeString:
        return mark_safe("".join(tile.html for tile in self.tiles))

    def by_name(self) -> SafeString:
        people = [person for tile in self.tiles for person in tile.people]
        people += [_sitting_out(player.pk, str(player)) for player in self.sitting_out]
        people.sort(key=lambda person: sort_key(person.name))
        return mark_safe("".join(person.html for person in people))


def _sitting_out(player: int | None, name: str) -> _Person:
    return _Person(name, format_html(_SITTING_OUT, player=player, name=name, sits_out=_("sits out")))


def tiled_sittings(
    night: Night, sittings: Sequence[Sitting], own_tiles: Mapping[int, str] | None = None
) -> list[TiledSitting]:
    """Return the first sitting whole, and then the tables still in play of any others.

    `own_tiles` has the HTML, by table id, that this reader gets in place of the usual tile.
    """
    own_tiles = own_tiles or {}
    if not sittings:
        return []
    first, *others = sittings
    tables = Table.objects.filter(
        Q(sitting=first.pk) | Q(sitting__in=[each.pk for each in others], status=Table.Status.PLAYING)
    )
    club_revision = night.club.revision
    keys = [_TileKey(pk, revision, club_revision) for pk, revision in tables.values_list("pk", "revision")]
    tiles = defaultdict(list)
    for tile in _TILES.get_many(keys, _render):
        tiles[tile.sitting].append(
            tile._replace(html=own_tiles[tile.table]) if tile.table in own_tiles else tile
        )
    sitting_out = Player.objects.filter(entries__sit_outs=first)
    still_playing = [TiledSitting(each, tiles[each.pk], []) for each in others if tiles[each.pk]]
    return [TiledSitting(first, tiles[first.pk], list(sitting_out)), *still_playing]


def _render(keys: list[_TileKey]) -> dict[_TileKey, _Tile]:
    key_of_table = {key.table: key for key in keys}
    tables = Table.objects.filter(pk__in=key_of_table).prefetch_related(named_seats())
    return {key_of_table[table.pk]: _tile(table) for table in tables}


def _tile(table: Table) -> _Tile:
    url = table.get_absolute_url()
    title = mark_safe(_("Table <strong>%(number)s</strong>") % {"number": table.number})
    people = []
    for seat in table.seats.all():
        if seat.entry.is_guest:
            continue
        player = seat.entry.player_id
        name = seat.entry.name
        if seat.outcome == Seat.Outcome.SAT_OUT:
            people.append(_sitting_out(player, name))
        elif not seat.has_left or seat.is_due_to_leave:
            line = format_html(
                _SEATED,
                player=player,
                name=name,
                url=url,
                table=title,
                seat=_("seat %(number)s") % {"number": seat.number},
            )
            people.append(_Person(name, line))
    html = render_to_string("parts/table_tile.html", {"table": table})
    return _Tile(
        table=table.pk,
        sitting=table.sitting_id,
        html=on_one_line(html),
        people=people,
        last_call=table.is_playing and table.last_call,
        has_begun=table.rounds_played > 0 or bool(table.typed_totals),
        is_playing=table.is_playing,
        seat_count=len(table.seats.all()),
    )
