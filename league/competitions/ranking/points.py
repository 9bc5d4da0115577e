"""Standings that add up points: those of a season, a round robin or a Swiss."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from league.competitions.models import Competition, Entry, league_points
from league.competitions.ranking.loading import WHOLE, PointsRanking, Scope
from league.competitions.ranking.notes import (
    in_ranking_points,
    notes_on,
    notes_on_a_night,
    remark_on,
    tie_break_words,
)
from league.competitions.ranking.rows import (
    PODIUM,
    NightScore,
    Place,
    Standing,
    forfeit_note,
    forfeited_tables,
)
from league.planning.ranking import Ranked, added_up


class PointsStandings(Sequence[Standing]):
    """Rows, best first. A row is built only when it is asked for, since a page shows few of a large season's.

    `level_by` is the field of an entry that orders those who share a rank.
    """

    def __init__(self, competition: Competition, level_by: str, scope: Scope = WHOLE) -> None:
        self._competition = competition
        self._scope = scope
        self.ranking = PointsRanking(competition, scope)
        self._forfeits = forfeited_tables(competition)
        order = dict(competition.entries.values_list("pk", level_by))
        # An entry can have been merged away since the ranking was read.
        rows = [row for row in self.ranking.rows if row.entry in order]
        self._rows = sorted(rows, key=lambda row: (row.rank, order[row.entry]))
        self._row_by_entry = {row.entry: row for row in rows}

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self._build(self._rows))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int):
            return self._build([self._rows[index]])[0]
        return self._build(self._rows[index])

    def of_entry(self, entry: int) -> Standing | None:
        row = self._row_by_entry.get(entry)
        return self._build([row])[0] if row else None

    def place_of(self, entry: int) -> Place | None:
        """Return an entry's place. Unlike `of_entry`, it needs no query."""
        row = self._row_by_entry.get(entry)
        if row is None:
            return None
        is_on_podium = row.rank <= PODIUM and self._can_have_a_medal(row)
        return Place(row.rank, len(self), is_on_podium, has_sat_out=row.total.sit_outs > 0)

    def _build(self, rows: list[Ranked]) -> list[Standing]:
        entries = Entry.objects.with_names().order_by().in_bulk([row.entry for row in rows])
        return [self._standing(row, entries[row.entry]) for row in rows]

    def _standing(self, row: Ranked, entry: Entry) -> Standing:
        competition = self._competition
        # These are what was really scored, without the worth of sit-outs and walkovers.
        own = added_up(self.ranking.results[night][row.entry] for night in row.nights)
        points, shares = (
            (own.other, own.score) if competition.ranks_on_league_points else (own.score, own.other)
        )
        return Standing(
            rank=row.rank,
            entry=entry,
            played=own.games,
            wins=own.wins,
            tournament_points=int(points),
            league_points=league_points(shares),
            score=in_ranking_points(competition, row.score),
            separated_by=[tie_break_words(competition)[tie_break] for tie_break in row.separated_by],
            qualified=row.qualified,
            has_medal=self._can_have_a_medal(row),
            is_champion=self._is_champion(row),
            notes=self._notes(row, entry),
            remark=remark_on(
                entry,
                never_came=row.never_came,
                has_forfeited=row.entry in self._forfeits,
                sit_outs=row.total.sit_outs,
            ),
        )

    def _can_have_a_medal(self, row: Ranked) -> bool:
        if not row.qualified or row.entry in self.ranking.ranked_last:
            return False
        has_only_forfeited = len(self._forfeits.get(row.entry, ())) >= row.total.games > 0
        if has_only_forfeited and not self._competition.keeps_earlier_titles:
            return False
        return self.ranking.has_played(row)

    def _notes(self, row: Ranked, entry: Entry) -> list[str]:
        if self._scope.only_night:
            return notes_on_a_night(self._competition, row)
        notes = notes_on(self._competition, row, entry, self.ranking.adjustments.get(row.entry, {}))
        if forfeited := self._forfeits.get(row.entry):
            notes.append(forfeit_note(len(forfeited)))
        return notes

    def _is_champion(self, row: Ranked) -> bool:
        competition = self._competition
        if not competition.is_finished or self._scope.only_night:
            return False
        if competition.named_champion_id:
            return row.entry == competition.named_champion_id
        return row.rank == 1 and self._can_have_a_medal(row)


class NightlyStandings(PointsStandings):
    """The same, with each night's score and the movement since the night before."""

    def __init__(self, season: Competition, scope: Scope = WHOLE) -> None:
        super().__init__(season, "player__public_sort_key", scope)

    def positions(self, entries: Collection[int]) -> dict[int, list[int | None]]:
        """Return each entry's rank after each night. It is None until they have come."""
        by_night = [self.ranking.ranks_after(count) for count in range(1, len(self.ranking.results) + 1)]
        return {entry: [ranks.get(entry) for ranks in by_night] for entry in entries}

    def _standing(self, row: Ranked, entry: Entry) -> Standing:
        counted = set(row.counted)
        nights = []
        for night, score in row.nights.items():
            sit_outs = self.ranking.results[night][row.entry].sit_outs
            nights.append(
                NightScore(night, in_ranking_points(self._competition, score), night in counted, sit_outs)
            )
        earlier_rank = self.ranking.earlier_ranks.get(row.entry)
        return replace(
            super()._standing(row, entry),
            movement=earlier_rank - row.rank if earlier_rank else None,
            nights=nights,
        )
