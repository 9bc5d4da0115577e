"""A competition's table size, number of tables and wishes, as the planner takes them."""

from collections.abc import Mapping

from league.competitions.models import Competition, Wish
from league.planning import seating


def room_of_players(season: Competition) -> seating.Room:
    wishes = [_planned(wish, wish.player_id, wish.target) for wish in season.wishes.all()]
    return seating.Room(season.table_size, season.rules.teams, season.max_tables, wishes)


def room_of_entries(bracket: Competition, known_by: str = "pk") -> seating.Room:
    """Wishes about anyone who is not entered, or about the two partners of one pair, are left out."""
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
    """In words, for a seating of player ids."""
    unmet = seating.unmet(seated, room_of_players(season))
    wishes = season.wishes.select_related("player", "other")
    return [wish.words for wish in wishes if _planned(wish, wish.player_id, wish.target) in unmet]
