"""What a change would do to the standings and the titles, for an organiser to see before it is saved."""

from typing import NamedTuple

from league.competitions.formats import format_of
from league.competitions.models import Competition
from league.competitions.ranking.rows import RankChange, Standing, rank_changes
from league.competitions.standings.competitions import champions, standings
from league.competitions.standings.honours import division_champions


class Snapshot(NamedTuple):
    rows: list[Standing]
    #: The names of those who hold each title. Until the competition has finished, the only title is its lead.
    holders: dict[str, list[str]]


class TitleChange(NamedTuple):
    title: str
    was: list[str]
    now: list[str]


class Effects(NamedTuple):
    moves: list[RankChange]
    titles: list[TitleChange]


def snapshot(competition: Competition) -> Snapshot:
    rows = list(standings(competition))
    holders = {}
    if competition.is_finished:
        holders["Champion"] = [entry.name for entry in champions(rows)]
        for honour in division_champions(competition):
            holders[honour.title] = [str(holder) for holder in honour.holders]
    elif format_of(competition).adds_up_points:
        holders["Leader"] = [row.entry.name for row in rows if row.rank == 1 and row.has_medal]
    return Snapshot(rows, holders)


def effects(before: Snapshot, after: Snapshot) -> Effects:
    titles = []
    for title in before.holders | after.holders:
        was = before.holders.get(title, [])
        now = after.holders.get(title, [])
        has_become_the_title = title == "Leader" and title not in after.holders
        if was != now and not has_become_the_title:
            titles.append(TitleChange(title, was, now))
    return Effects(rank_changes(before.rows, after.rows), titles)
