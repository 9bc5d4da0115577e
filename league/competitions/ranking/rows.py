"""One row of the standings in any format, and the note on a row about a bot's forfeits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import ngettext

from league.competitions.models import Competition, Entry, Series, Table

PODIUM = 3


class NightScore(NamedTuple):
    night: int
    score: float
    counts: bool
    sit_outs: int


@dataclass(frozen=True)
class Standing:
    rank: int
    entry: Entry
    played: int  # finished games, or series
    wins: int  # a shared first place counts
    tournament_points: int
    league_points: float
    score: float = 0  # what the rank follows, after best nights and sit-outs
    interval: tuple[float, float] | None = None  # in a ladder, the score's 95% interval
    movement: int | None = None  # places gained since the night before
    separated_by: Sequence[object] = ()
    qualified: bool = True
    has_medal: bool = False  # whether a top rank has been earned, and so is shown in colour
    is_champion: bool = False
    is_out: bool = False  # of a knock-out or a double elimination
    move: str = ""  # "up" or "down", in a tier
    has_won_plate: bool = False
    notes: Sequence[str] = ()  # whatever the figures leave unexplained
    remark: str = ""  # the most important note, shortened for the big screen
    nights: list[NightScore] = field(default_factory=list)

    @property
    def is_on_podium(self) -> bool:
        return self.has_medal and self.rank <= PODIUM


class Place(NamedTuple):
    """The little of a row that a list of a player's seasons shows."""

    rank: int
    #: How many rows the standings have.
    field: int
    is_on_podium: bool
    has_sat_out: bool


class RankChange(NamedTuple):
    was: Standing | None
    now: Standing


def rank_changes(before: Iterable[Standing], after: Iterable[Standing]) -> list[RankChange]:
    """Return a change for each row that is new, or has another rank or score."""
    old_rows = {row.entry.pk: row for row in before}
    changes = []
    for now in after:
        was = old_rows.get(now.entry.pk)
        if was is None or (was.rank, was.score) != (now.rank, now.score):
            changes.append(RankChange(was, now))
    return changes


def forfeited_tables(bracket: Competition) -> dict[int, set[int]]:
    """Return, by entry, the ids of the finished tables at which it forfeited."""
    if not bracket.has_bots:
        return {}
    finished = Series.objects.filter(table__sitting__competition=bracket, table__status=Table.Status.FINISHED)
    tables = defaultdict(set)
    for series in finished:
        for bot in series.tallies[-1]["forfeited"]:
            tables[series.entries[bot]].add(series.table_id)
    return dict(tables)


def forfeit_note(series: int) -> str:
    return ngettext(
        "Forfeited %(count)s series for its faults", "Forfeited %(count)s series for its faults", series
    ) % {"count": series}
