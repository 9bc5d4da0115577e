"""Who is in each tier, and who goes up and down between them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.competitions.models import Competition, Entry, Event
from league.competitions.ranking.rows import Standing
from league.competitions.standings.fields import field_of, in_order


class Moves(NamedTuple):
    """A tier's entries that go up, and those that go down."""

    up: list[Entry]
    down: list[Entry]

    def mark(self, rows: Sequence[Standing]) -> Sequence[Standing]:
        """Return the standings, with the rows that go up or down marked."""
        ways = dict.fromkeys(self.up, "up") | dict.fromkeys(self.down, "down")
        if not ways:
            return rows
        return [replace(row, move=ways.get(row.entry, "")) for row in rows]

    def absentees_going_down(self, rows: Sequence[Standing]) -> list[Entry]:
        """Return those who go down without having played, and so have no row to mark."""
        if not self.down:
            return []
        ranked = {row.entry for row in rows}
        return [entry for entry in self.down if entry not in ranked]


class Split(NamedTuple):
    """How many of a tier go up, stay and go down."""

    up: int
    stay: int
    down: int


def tiers_of(event: Event) -> list[Competition]:
    return list(event.competitions.select_related("club", "event").order_by("pk"))


def next_event(event: Event) -> Event | None:
    """Return the tiers that these feed, once they have been opened."""
    later = Event.objects.filter(kind=Event.Kind.TIERS, competitions__feeds__source__event=event)
    return later.first()


def members_of(season: Competition) -> list[int]:
    """Return the ids of a season's players. Until its field is fixed, they are whoever its feeds give."""
    if season.feeds.filter(is_fixed=False).exists():
        qualifiers = [each for places in field_of(season) for each in places.qualifiers]
        return [player.pk for each in qualifiers for player in each.entries[0].players]
    return list(season.entries.filter(is_guest=False).values_list("player", flat=True))


def tier_by_player(tiers: Sequence[Competition]) -> dict[int, Competition]:
    return {player: tier for tier in tiers for player in members_of(tier)}


def splits(event: Event) -> dict[int, Split]:
    """Return each tier's split, by its id. At most half of a tier moves each way, and only those who came go up."""
    can_move = Q(entries__player__is_active=True)
    has_played = can_move & Q(entries__seats__isnull=False)
    tiers = event.competitions.order_by("pk").annotate(
        size=Count("entries", filter=can_move, distinct=True),
        played=Count("entries", filter=has_played, distinct=True),
    )
    rows = list(tiers.values_list("pk", "size", "played"))
    swapped = [
        min(event.moving, upper // 2, lower // 2, played)
        for (_, upper, _), (_, lower, played) in pairwise(rows)
    ]
    ups, downs = [0, *swapped], [*swapped, 0]
    return {
        pk: Split(up, size - up - down, down)
        for (pk, size, _), up, down in zip(rows, ups, downs, strict=True)
    }


def moves_of(tier: Competition) -> Moves:
    """Return who would move if the tier finished now or, once the next seasons are open, who did.

    Nobody moves from a competition that is not a tier.
    """
    event = tier.event
    if event is None or not tier.is_tier:
        return Moves([], [])
    if tier.is_finished and (later := next_event(event)):
        return _moves_made(tier, tiers_of(later))
    able = [each.entries[0] for each in in_order(tier, tier) if each.bar is None]
    up, stay, _ = splits(event)[tier.pk]
    return Moves(able[:up], able[up + stay :])


def _moves_made(tier: Competition, next_tiers: list[Competition]) -> Moves:
    level = tier.tiers.index(tier)
    next_level = {player: next_tiers.index(each) for player, each in tier_by_player(next_tiers).items()}
    entries = [each.entries[0] for each in in_order(tier, tier)]
    return Moves(
        up=[entry for entry in entries if next_level.get(entry.player_id or 0, level) < level],
        down=[entry for entry in entries if next_level.get(entry.player_id or 0, level) > level],
    )


def how_tiers_move(event: Event) -> str:
    if later := next_event(event):
        return _(
            "The marks show who moved for %(later)s. Until that starts, a correction changes them, "
            "and anyone who leaves the club lets those below them move up a place. After that they stand."
        ) % {"later": later}
    swaps = ngettext(
        "Each tier swaps its top %(count)s with the bottom %(count)s of the tier above, "
        "but never more than half of a tier.",
        "Each tier swaps its top %(count)s with the bottom %(count)s of the tier above, "
        "but never more than half of a tier.",
        event.moving,
    ) % {"count": event.moving}
    order = _(
        "Anyone who has not played is placed last, and a draw orders those who are level on every tie-break."
    )
    return f"{swaps} {order}"
