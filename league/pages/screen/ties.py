"""What split the ties on a podium."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from league.competitions.models import Competition, Entry
from league.competitions.ranking.notes import tie_break_words
from league.competitions.ranking.points import PointsStandings
from league.competitions.ranking.rows import Standing

_MOST_LEVEL = 60  # a short night in a large room can end in a long tie


class SplitTie(NamedTuple):
    entries: list[Entry]
    tie_breaks: list[str]


def split_ties(competition: Competition, rows: Sequence[Standing]) -> list[SplitTie]:
    """Return each group that was level on points, has someone on the podium, and was parted by a tie-break."""
    if not isinstance(rows, PointsStandings):
        return []
    # A row's own `separated_by` is empty if it still shares its rank with part of the group.
    used = {row.entry: row.tie_breaks for row in rows.ranking.rows}
    words = tie_break_words(competition)
    ties = []
    for _, group in groupby(rows[:_MOST_LEVEL], key=lambda row: (row.score, row.qualified)):
        level = list(group)
        tie_breaks = [
            words[name] for name in competition.tie_breaks if any(name in used[row.entry.pk] for row in level)
        ]
        if tie_breaks and any(row.is_on_podium for row in level):
            ties.append(SplitTie([row.entry for row in level], tie_breaks))
    return ties
