"""What a change would do to the standings and the titles, for an organiser to see before it is saved."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from league.competitions.formats import format_of
from league.competitions.models import Competition, Entry
from league.competitions.ranking.houses import winning_houses
from league.competitions.ranking.rows import RankChange, Standing, rank_changes
from league.competitions.standings.competitions import standings
from league.competitions.standings.field_notes import about_change
from league.competitions.standings.fields import Places, field_changes, outgoing_places
from league.competitions.standings.honours import champions_of, division_title_holders
from league.competitions.standings.titles import Kind, Title


class Snapshot(NamedTuple):
    rows: list[Standing]
    #: The names of those who hold each title. Until the competition has finished, the only title is its lead.
    holders: dict[Title, list[str]]
    #: What it gives to each competition that it feeds.
    places: list[Places]


class TitleChange(NamedTuple):
    title: Title
    was: list[str]
    now: list[str]


class Effects(NamedTuple):
    moves: list[RankChange]
    titles: list[TitleChange]
    #: A sentence for each field that changes, or that it is too late to change.
    fields: Sequence[str] = ()


def title_holders(competition: Competition) -> dict[Title, list[Entry]]:
    """Return who holds each title. There is none until the competition has finished."""
    if not competition.is_finished:
        return {}
    return _holders(competition, standings(competition))


def _holders(finished: Competition, rows: Sequence[Standing]) -> dict[Title, list[Entry]]:
    return {Title(Kind.CHAMPION): champions_of(rows), **division_title_holders(finished)}


def names_by_title(holders: Mapping[Title, Iterable[Entry]]) -> dict[Title, list[str]]:
    return {title: [entry.name for entry in entries] for title, entries in holders.items()}


def snapshot(competition: Competition) -> Snapshot:
    rows = list(standings(competition))
    holders = {}
    if competition.is_finished:
        holders = names_by_title(_holders(competition, rows))
        if houses := winning_houses(competition.tiers[0]):
            holders[Title(Kind.WINNING_HOUSE)] = [house.name for house in houses]
    elif format_of(competition).adds_up_points:
        holders[Title(Kind.LEADER)] = [row.entry.name for row in rows if row.rank == 1 and row.has_medal]
    return Snapshot(rows, holders, outgoing_places(competition))


def title_changes(before: Mapping[Title, list[str]], after: Mapping[Title, list[str]]) -> list[TitleChange]:
    changes = []
    for title in {**before, **after}:
        was = before.get(title, [])
        now = after.get(title, [])
        has_become_the_title = title.kind == Kind.LEADER and title not in after
        if set(was) != set(now) and not has_become_the_title:
            changes.append(TitleChange(title, was, now))
    return changes


def effects(before: Snapshot, after: Snapshot) -> Effects:
    return Effects(
        moves=rank_changes(before.rows, after.rows),
        titles=title_changes(before.holders, after.holders),
        fields=[about_change(change) for change in field_changes(before.places, after.places)],
    )
