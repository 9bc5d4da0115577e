"""What a night's services need of tiers: whose tier is whose, and which of the room's tables each may use."""

from collections.abc import Collection
from itertools import count, islice

from django.db.models import Q

from league.competitions.guards import require_source_ready
from league.competitions.locking import lock
from league.competitions.models import Competition, Entry, Night, Table
from league.competitions.seating.loading import wished_tables
from league.competitions.standings.fields import field_of
from league.core.saving import save_valid


def fix_field(season: Competition) -> None:
    """Enter whoever a season's feeds give it, and do the same for its other tiers. The caller holds the lock."""
    if not season.feeds.filter(is_fixed=False).exists():
        return
    # Every field is worked out before any is fixed, since fixing one changes how the lower ones are counted.
    for tier, field in [(tier, field_of(tier)) for tier in season.tiers]:
        lock(tier)
        for places in field:
            require_source_ready(places.feed)
            entered = Entry.objects.bulk_create(
                Entry(competition=tier, player=each.entries[0].player) for each in places.qualifiers
            )
            reserves = [[each.entries[0].pk] for each in places.reserves]
            save_valid(places.feed, is_fixed=True, entered=[entry.pk for entry in entered], reserves=reserves)


def open_in_the_room(night: Night) -> list[Night]:
    """Return this night, and the same night in each other tier that has not finished, from the top."""
    return [each for each in night.in_the_room if each == night or not each.competition.is_finished]


def nights_by_player(night: Night, players: Collection[int]) -> dict[int, Night]:
    """Return the night in each player's own tier. Somebody new stays where they are ticked, or joins the lowest."""
    nights = {each.competition_id: each for each in open_in_the_room(night)}
    if len(nights) == 1:
        return dict.fromkeys(players, night)
    ticks = Night.attendance.through.objects.filter(night__in=nights.values())
    tier_of = dict(ticks.values_list("player", "night__competition"))
    tier_of |= dict(Entry.objects.filter(competition__in=nights).values_list("player", "competition"))
    return {player: nights[tier_of.get(player, max(nights))] for player in players}


def table_numbers(night: Night, tables: int) -> list[int]:
    """Return the numbers for a night's next tables. A tier leaves alone those at which other tiers are sitting."""
    others = [each for each in night.in_the_room if each != night]
    if not others:
        return list(range(1, tables + 1))
    latest = [sitting for each in others if (sitting := each.sittings.last())]
    in_use = Table.objects.filter(
        Q(sitting__in=latest) | Q(sitting__night__in=others, status=Table.Status.PLAYING)
    )
    taken = set(in_use.values_list("number", flat=True))
    wished = [number for number in wished_tables(night.competition) if number not in taken]
    taken.update(wished, *(wished_tables(each.competition) for each in others))
    free = (number for number in count(1) if number not in taken)
    return [*wished, *islice(free, tables)][:tables]
