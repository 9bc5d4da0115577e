"""Loading what the seating planner needs: the room, the wishes, who has sat with whom, and who has sat out."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from django.db.models import QuerySet

from league.competitions.models import Competition, Seat, Sitting, Wish
from league.planning import seating
from league.planning.seating import Seating

_DID_NOT_PLAY = (Seat.Outcome.ABSENT, Seat.Outcome.SAT_OUT)
#: These use up a turn to sit out, as being given no seat does.
_FREE_RESULTS = (Seat.Outcome.SAT_OUT, Seat.Outcome.WALKOVER)


def room_of_players(season: Competition) -> seating.Room:
    wishes = list(_planned_wishes(season, season.wishes.all()).values())
    return seating.Room(season.table_size, season.rules.teams, season.max_tables, wishes)


def wished_tables(tier: Competition) -> list[int]:
    """Return the numbers of the tables at which a tier's own players always sit, in order."""
    wishes = tier.wishes.filter(kind=Wish.Kind.TABLE, player__entries__competition=tier)
    return sorted({wish.target for wish in wishes})


def _planned_wishes(season: Competition, wishes: Iterable[Wish]) -> dict[Wish, seating.Wish]:
    """The planner counts a tier's tables from 1, and the tier's first tables are given the numbers wished for."""
    if not season.is_tier:
        return {wish: _planned(wish, wish.player_id, wish.target) for wish in wishes}
    position = {number: index for index, number in enumerate(wished_tables(season), 1)}
    return {
        wish: _planned(wish, wish.player_id, position[wish.table] if wish.table else wish.target)
        for wish in wishes
        if wish.table is None or wish.table in position
    }


def room_of_entries(bracket: Competition, known_by: str = "pk") -> seating.Room:
    """Return a bracket's room. Wishes about anyone who is not entered, or about two partners, are left out."""
    entry_of = {}
    for entry, player, partner in bracket.entries.values_list(known_by, "player", "partner"):
        entry_of[player] = entry
        entry_of[partner] = entry
    wishes = []
    for wish in bracket.wishes.all():
        if wish.player_id not in entry_of:
            continue
        entry = entry_of[wish.player_id]
        if wish.kind == Wish.Kind.TABLE:
            wishes.append(_planned(wish, entry, wish.target))
        elif wish.target in entry_of and entry_of[wish.target] != entry:
            wishes.append(_planned(wish, entry, entry_of[wish.target]))
    return seating.Room(bracket.entries_at_a_table, False, bracket.max_tables, wishes)


def renumbered(planned: seating.Seating, numbers: Mapping[int, int]) -> seating.Seating:
    tables = [[numbers[who] for who in table] for table in planned.tables]
    return seating.Seating(tables, [numbers[who] for who in planned.sitting_out])


def _planned(wish: Wish, who: int, target: int) -> seating.Wish:
    return seating.Wish(wish.kind, who, target)  # type: ignore[arg-type]


def unmet_wishes(season: Competition, seated: seating.Seating) -> list[str]:
    """Return words for each wish that a seating of player ids does not meet."""
    unmet = seating.unmet(seated, room_of_players(season))
    wishes = _planned_wishes(season, season.wishes.select_related("player", "other"))
    return [wish.words for wish, planned in wishes.items() if planned in unmet]


def past_players(sittings: QuerySet[Sitting]) -> list[Seating]:
    """Return a season's sittings as player ids, without those who were seated but did not play."""
    return _past(sittings, "player", not_at_table=_DID_NOT_PLAY, also_sat_out=_FREE_RESULTS)


def past_entries(sittings: QuerySet[Sitting]) -> list[Seating]:
    """Return a bracket's sittings as entry ids. A walkover counts as a meeting, so that it is not repeated."""
    return _past(sittings, "pk", also_sat_out=_FREE_RESULTS)


def players_as_seated(sitting: Sitting) -> Seating:
    [seating] = _past(Sitting.objects.filter(pk=sitting.pk), "player")
    return seating


def _past(
    sittings: QuerySet[Sitting],
    entry_field: str,
    not_at_table: Collection[str] = (),
    also_sat_out: Collection[str] = (),
) -> list[Seating]:
    tables_by_sitting: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    sat_out = defaultdict(list)
    seats = Seat.objects.filter(table__sitting__in=sittings, entry__is_guest=False).order_by(
        "table_id", "number"
    )
    for sitting, table, who, outcome in seats.values_list(
        "table__sitting", "table", f"entry__{entry_field}", "outcome"
    ):
        tables = tables_by_sitting[sitting]
        if outcome not in not_at_table:
            tables[table].append(who)
        if outcome in also_sat_out:
            sat_out[sitting].append(who)

    sit_outs = sittings.filter(sitting_out__isnull=False).order_by("sitting_out__pk")
    for sitting, who in sit_outs.values_list("pk", f"sitting_out__{entry_field}"):
        sat_out[sitting].append(who)
    return [Seating(list(tables.values()), sat_out[sitting]) for sitting, tables in tables_by_sitting.items()]


def seeds_of(bracket: Competition) -> list[int]:
    """Return a bracket's entry ids, top seed first. Fillers have no seed, and are left out."""
    return list(bracket.entries.filter(is_guest=False).order_by("seeding").values_list("pk", flat=True))
