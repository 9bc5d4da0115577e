"""A night's tables as HTML. Each is rendered once for each change to it, since one round changes only one."""

from collections.abc import Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from league.competitions.models import Night, Sitting, Table
from league.competitions.totals import named_seats
from league.core.cache import Memo

_TILES = Memo(5000)
_SEATED = (
    '<li><span>{}</span><a href="{}"><span class="unseen">Table </span>'
    '<strong>{}</strong> <small class="muted">seat {}</small></a></li>'
)
_RESTING = '<li><span>{}</span><small class="muted">sits out</small></li>'


class _Tile(NamedTuple):
    sitting: int
    html: str
    people: list[tuple[str, str]]  # each name, and its line in the list by name
    is_playing: bool
    last_call: bool
    has_begun: bool


class Room(NamedTuple):
    """One sitting, ready for a page."""

    sitting: Sitting
    tiles: list[_Tile]
    sitting_out: list[str]

    def tables(self) -> SafeString:
        return mark_safe("".join(tile.html for tile in self.tiles))

    def by_name(self) -> SafeString:
        people = [person for tile in self.tiles for person in tile.people]
        people += [(name, format_html(_RESTING, name)) for name in self.sitting_out]
        return mark_safe("".join(line for _, line in sorted(people, key=lambda person: person[0].casefold())))


def rooms(night: Night, sittings: Sequence[Sitting]) -> list[Room]:
    """The first sitting whole, and then the tables still in play of any others."""
    if not sittings:
        return []
    tables = Table.objects.filter(sitting__in=sittings).exclude(
        sitting__in=sittings[1:], status__in=[Table.Status.FINISHED, Table.Status.VOID]
    )
    keys = [(pk, revision, night.club.revision) for pk, revision in tables.values_list("pk", "revision")]
    tiles = _TILES.many(keys, _render)
    resting = Sitting.sitting_out.through.objects.filter(sitting=sittings[0]).order_by(
        "entry__player__public_name"
    )
    found = [Room(each, [tile for tile in tiles if tile.sitting == each.pk], []) for each in sittings]
    found[0].sitting_out.extend(resting.values_list("entry__player__public_name", flat=True))
    return found[:1] + [room for room in found[1:] if room.tiles]


def _render(keys: list[tuple[int, int, int]]) -> dict[tuple[int, int, int], _Tile]:
    by_pk = {key[0]: key for key in keys}
    rendered = {}
    for table in Table.objects.filter(pk__in=by_pk).prefetch_related(named_seats()):
        url = table.get_absolute_url()
        people = [
            (seat.entry.name, str(format_html(_SEATED, seat.entry.name, url, table.number, seat.number)))
            for seat in table.seats.all()
            if not seat.has_left
        ]
        html = " ".join(render_to_string("parts/table_tile.html", {"table": table}).split())
        playing = table.is_playing
        rendered[by_pk[table.pk]] = _Tile(
            table.sitting_id, html, people, playing, playing and table.last_call, table.rounds_played > 0
        )
    return rendered
