"""The site's leaderboard: an openskill rating for each version, from the series of listed clubs."""

from dataclasses import dataclass
from functools import lru_cache

from openskill.models import PlackettLuce, PlackettLuceRating

from games.series.judging import Tally, Verdict
from league.arena.models import Series
from league.clubs.models import Club
from league.competitions.models import Competition, Entry, Table

MIN_GAMES = 100


@dataclass(frozen=True)
class Rating:
    version: int
    skill: float
    uncertainty: float  # one standard deviation
    series: int

    @property
    def rating(self) -> float:
        """A skill that the version very probably has, so that one lucky series cannot top the board."""
        return self.skill - 3 * self.uncertainty


def ratings() -> list[Rating]:
    """Best first."""
    counted = Competition.objects.filter(has_bots=True, club__visibility=Club.Visibility.LISTED)
    finished = Table.objects.filter(sitting__competition__in=counted, status=Table.Status.FINISHED)
    return _rate(tuple(counted.values_list("pk", "seed")), finished.count())


@lru_cache(maxsize=1)
def _rate(competitions: tuple[tuple[int, str], ...], finished: int) -> list[Rating]:
    """A finished series never changes, so these arguments say when the ratings do."""
    ids = [pk for pk, _ in competitions]
    entries = Entry.objects.filter(competition__in=ids)
    versions, owners = (
        dict(entries.values_list("pk", field)) for field in ("version", "version__bot__owner")
    )
    played = Series.objects.filter(table__sitting__competition__in=ids, table__status=Table.Status.FINISHED)
    model = PlackettLuce()
    rated: dict[int, PlackettLuceRating] = {}
    counts: dict[int, int] = {}
    # Not the order of finishing, which depends on the workers.
    for series in played.order_by(
        "table__sitting__competition", "table__sitting__number", "table__number"
    ).iterator():
        assert series.tally
        ranks: dict[int, int] = {}
        for bot, rank in _ranks(series.tally).items():
            # A house bot's several entries count once, at their best.
            if bot not in series.tally.forfeited:
                ranks.setdefault(versions[series.entries[bot]], rank)
        # Beating a broken bot, or your own, or in a handful of games, proves nothing.
        authors = {owners[entry] for entry in series.entries}
        is_evidence = series.tally.games >= MIN_GAMES and (len(authors) > 1 or authors == {None})
        if len(ranks) > 1 and is_evidence:
            before = [[rated.get(version) or model.rating()] for version in ranks]
            for version, [after] in zip(ranks, model.rate(before, ranks=list(ranks.values())), strict=True):
                rated[version] = after
                counts[version] = counts.get(version, 0) + 1
    rows = [Rating(version, rating.mu, rating.sigma, counts[version]) for version, rating in rated.items()]
    return sorted(rows, key=lambda row: (-row.rating, row.version))


def _ranks(tally: Tally) -> dict[int, int]:
    """Each bot's rank, best first. Neighbours that the series could not tell apart share one."""
    ranks = {tally.order[0]: 1}
    for above, bot in zip(tally.order, tally.order[1:], strict=False):
        level = tally.shares[bot] == tally.shares[above]
        if len(tally.order) == 2:
            level |= tally.verdict == Verdict.TOO_CLOSE
        else:
            level |= tally.intervals[bot][1] > tally.shares[above]
        ranks[bot] = ranks[above] + (not level)
    return ranks
