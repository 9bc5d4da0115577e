"""What a bracket's settings mean: its fixtures, its room, and how many tables it will take."""

from collections.abc import Sequence
from math import ceil, log2
from typing import Any

from league.competitions.models import Competition, Table
from league.planning import elimination
from league.planning.elimination import Fixture, Key, Place
from league.planning.seating import Room, Wish

MAX_TABLES = 2500


def entries_a_table(bracket: Competition) -> int:
    return bracket.rules.sides(bracket.table_size)


def fixtures_of(bracket: Competition, entries: int) -> list[Fixture]:
    if bracket.format == Competition.Format.DOUBLE_ELIMINATION:
        return elimination.double_elimination(entries)
    return elimination.knockout(entries, entries_a_table(bracket), bracket.advancing)


def sitting_count(bracket: Competition, entries: int) -> int:
    """For a Swiss, and roughly for a round robin."""
    if bracket.planned_sittings:
        return bracket.planned_sittings
    if bracket.format == Competition.Format.SWISS:
        return ceil(log2(entries))
    return ceil((entries - 1 + entries % 2) / (entries_a_table(bracket) - 1))


def table_count(bracket: Competition, entries: int) -> int:
    if bracket.is_elimination:
        return len(fixtures_of(bracket, entries))
    return sitting_count(bracket, entries) * min(entries // 2, ceil(entries / entries_a_table(bracket)))


def room_of(competition: Competition) -> Room:
    """A season seats player ids. A bracket seats entry ids, in which any pairs are already made."""
    rows: Any = competition.wishes.values_list("kind", "player", "other", "table")
    wishes = [Wish(kind, player, other or table) for kind, player, other, table in rows]
    if competition.is_season:
        return Room(competition.table_size, competition.rules.teams, competition.max_tables, wishes)
    entry_of = {
        player: pk
        for pk, *players in competition.entries.values_list("pk", "player", "partner")
        for player in players
    }
    about_entries = [
        Wish(wish.kind, entry_of[wish.player], wish.other if wish.kind == "table" else entry_of[wish.other])
        for wish in wishes
        if wish.player in entry_of
        and (wish.kind == "table" or entry_of.get(wish.other) not in (None, entry_of[wish.player]))
    ]
    return Room(entries_a_table(competition), False, competition.max_tables, about_entries)


def key_of(table: Table) -> Key:
    return table.sitting.number, table.number


def name_tables(keys: Sequence[Key]) -> str:
    return ", ".join(f"sitting {sitting} table {table}" for sitting, table in keys)


def waiting_for(table: Table) -> list[Key]:
    """The undecided tables from which a waiting table's seats are to be filled."""
    bracket = table.competition
    fixture = next(
        each for each in fixtures_of(bracket, bracket.entries.count()) if each.key == key_of(table)
    )
    undecided = Table.objects.filter(sitting__competition=bracket, order=[]).values_list(
        "sitting__number", "number"
    )
    return sorted({source.table for source in fixture.sources if isinstance(source, Place)} & set(undecided))
