"""Where everyone in a club is sitting now."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from league.clubs.models import Club, Player
from league.competitions.models import Competition, Entry, Night, Seat, Sitting, Table
from league.competitions.standings.happening import brackets_under_way
from league.competitions.standings.histories import entries_of

AT_THE_TABLE = (Seat.Outcome.PLAYING, Seat.Outcome.PLAYED, Seat.Outcome.NO_RESULT)


class Seated(NamedTuple):
    table: int
    number: int
    title: str  # its sitting's
    players: list[int]
    #: In a game of pairs, each player's partner.
    partners: dict[int, int]


class Whereabouts(NamedTuple):
    #: Someone who is at several, as in a round robin, plays next at the first.
    tables: list[Seated]
    sitting_out: list[int]


def whereabouts(club: Club, night: Night | None, player: Player | None = None) -> Whereabouts:
    """Return the tables at the night under way, and then in any bracket of people.

    `player` limits the tables to that player's. If that leaves any, `sitting_out` is empty.
    """
    in_play = Q(table__status=Table.Status.PLAYING)
    brackets = brackets_under_way(club).filter(has_bots=False)
    in_brackets = _tables(in_play & Q(table__sitting__competition__in=brackets), player) if brackets else []
    nights = night.in_the_room if night else []
    latest = [sitting for each in nights if (sitting := each.sittings.last())]
    if not latest:
        return Whereabouts(in_brackets, [])
    tonight = _tables(Q(table__sitting__in=latest) | (in_play & Q(table__sitting__night__in=nights)), player)
    # A final can follow a night that nobody has closed yet.
    still_playing = Table.objects.filter(sitting__in=latest, status=Table.Status.PLAYING)
    tables = in_brackets + tonight if in_brackets and not still_playing.exists() else tonight + in_brackets
    if player and tables:
        return Whereabouts(tables, [])
    return Whereabouts(tables, [pk for sitting in latest for pk in sitting_out(sitting)])


def sitting_out(sitting: Sitting) -> list[int]:
    """The ids of the players who have no seat, or nobody to play."""
    unopposed = Seat.objects.filter(
        table__sitting=sitting, outcome=Seat.Outcome.SAT_OUT, entry__is_guest=False
    )
    entries = [
        *sitting.sitting_out.values_list("player", "partner"),
        *unopposed.values_list("entry__player", "entry__partner"),
    ]
    return [player for players in entries for player in players if player]


def _tables(wanted: Q, only_with: Player | None) -> list[Seated]:
    seats = Seat.objects.filter(wanted, outcome__in=AT_THE_TABLE).order_by("table", "number")
    if only_with:
        under_way = entries_of(only_with).filter(competition__status=Competition.Status.RUNNING)
        seats = seats.filter(table__in=Seat.objects.filter(entry__in=under_way).values("table"))
    tables: dict[int, Seated] = {}
    in_pairs = set()
    of_table = (
        "table",
        "table__number",
        "table__options__teams",
        "table__sitting__night",
        "table__sitting__number",
    )
    for pk, number, teams, night, sitting, player, partner in seats.values_list(
        *of_table, "entry__player", "entry__partner"
    ):
        if pk not in tables:
            tables[pk] = Seated(pk, number, Sitting(night_id=night, number=sitting).title, [], {})
        if teams:
            in_pairs.add(pk)
        tables[pk].players.append(player)
        if partner:
            tables[pk].players.append(partner)
            tables[pk].partners.update({player: partner, partner: player})
    for table in tables.values():
        if table.table in in_pairs and not table.partners:
            table.partners.update(_opposite(table.players))
    # A guest's seat has no player, and was listed only so that partners are opposite.
    return [table._replace(players=[pk for pk in table.players if pk]) for table in tables.values()]


def _opposite(players: list[int]) -> dict[int, int]:
    half = len(players) // 2
    pairs = zip(players, players[half:] + players[:half], strict=True)
    return {player: partner for player, partner in pairs if player and partner}


def next_tables(table: Table, entries: Sequence[Entry]) -> dict[int, Table]:
    """Return, by player id, the first table after this one that each of these entries has been given."""
    sitting = table.sitting
    seats = Seat.objects.filter(
        entry__in=entries,
        table__sitting__night=sitting.night_id,
        table__sitting__number__gt=sitting.number,
        table__status=Table.Status.PLAYING,
        outcome=Seat.Outcome.PLAYING,
    )
    found: dict[int, Table] = {}
    for seat in seats.select_related("table__sitting", "entry").order_by("table"):
        for player in filter(None, (seat.entry.player_id, seat.entry.partner_id)):
            found.setdefault(player, seat.table)
    return found


def sitting_out_next(table: Table) -> set[int]:
    """Return the ids of the players who sit out the sitting that is now in play after this table's."""
    sitting = table.sitting
    later = sitting.competition.sittings.filter(
        night=sitting.night_id, number__gt=sitting.number, tables__status=Table.Status.PLAYING
    )
    # A night is at its latest sitting. A round robin opens all of its sittings at once, and plays them in order.
    following = later.last() if sitting.night_id else later.first()
    return set(sitting_out(following)) if following else set()
