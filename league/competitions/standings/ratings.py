"""The site's leaderboard: an openskill rating for each version, from the series of listed clubs."""

from collections import Counter
from dataclasses import astuple, dataclass
from datetime import timedelta
from hashlib import sha256
from itertools import pairwise

from django.db.models import Count
from django.utils import timezone
from openskill.models import PlackettLuce, PlackettLuceRating

from games.series.judging import Tally, Verdict
from league.clubs.models import Club
from league.competitions.models import Competition, Entry, Series, Table
from league.competitions.models.bot_play import Leaderboard

MIN_GAMES = 100
_QUICK = timedelta(seconds=1)
_REST_FOR_EACH_SECOND = 10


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
    """Best first, as a worker last worked them out."""
    counted, rows = Leaderboard.objects.values_list("competitions", "rows").first() or ([], [])
    # A club that is no longer listed must not be shown while the worker catches up.
    if Competition.objects.filter(pk__in=counted).exclude(club__visibility=Club.Visibility.LISTED).exists():
        return []
    return [Rating(*row) for row in rows]


def _finished_counts() -> dict[int, int]:
    """For each competition that counts, how many of its series have finished."""
    counted = Competition.objects.filter(has_bots=True, club__visibility=Club.Visibility.LISTED)
    finished = Table.objects.filter(sitting__competition__in=counted, status=Table.Status.FINISHED)
    return dict(finished.order_by().values_list("sitting__competition").annotate(count=Count("pk")))


def _digest(counts: dict[int, int]) -> str:
    """A finished series never changes, so this changes whenever the ratings would."""
    return sha256(repr(sorted(counts.items())).encode()).hexdigest() if counts else ""


def note_if_stale() -> None:
    """Put the leaderboard in the workers' queue if it is out of date."""
    made_from, is_done = Leaderboard.objects.values_list("made_from", "done").first() or ("", True)
    if is_done and made_from != _digest(_finished_counts()):
        Leaderboard.objects.update_or_create(pk=1, defaults={"done": False})


def work_out(pk: int) -> None:
    began = timezone.now()
    counts = _finished_counts()
    rows = [astuple(row) for row in _rate(list(counts))]
    # A large leaderboard rests between builds, so that it takes little of the workers' time.
    took = timezone.now() - began
    free_at = began + _REST_FOR_EACH_SECOND * took if took > _QUICK else began
    Leaderboard.objects.filter(pk=pk).update(
        made_from=_digest(counts), competitions=list(counts), rows=rows, done=True, free_at=free_at
    )


def _rate(ids: list[int]) -> list[Rating]:
    entries = Entry.objects.filter(competition__in=ids)
    version_of = dict(entries.values_list("pk", "version"))
    owner_of = dict(entries.values_list("pk", "version__bot__owner"))
    played = Series.objects.filter(table__sitting__competition__in=ids, table__status=Table.Status.FINISHED)
    # The order of finishing depends on the workers, so it is not used.
    in_order = played.exclude(is_imported=True).order_by(
        "table__sitting__competition", "table__sitting__number", "table__number"
    )

    model = PlackettLuce()
    rated: dict[int, PlackettLuceRating] = {}
    counts: Counter[int] = Counter()
    for series in in_order.iterator():
        tally = series.tally
        assert tally
        ranks: dict[int, int] = {}
        for bot, rank in _ranks(tally).items():
            # A house bot's several entries count once, at their best.
            if bot not in tally.forfeited:
                ranks.setdefault(version_of[series.entries[bot]], rank)
        # Beating a broken bot, or your own, or in a handful of games, proves nothing.
        owners = {owner_of[series.entries[bot]] for bot in tally.order}
        has_one_author = len(owners) == 1 and None not in owners
        if len(ranks) < 2 or has_one_author or tally.games < MIN_GAMES:
            continue
        before = [[rated.get(version) or model.rating()] for version in ranks]
        after = model.rate(before, ranks=list(ranks.values()))
        for version, [rating] in zip(ranks, after, strict=True):
            rated[version] = rating
            counts[version] += 1
    rows = [Rating(version, rating.mu, rating.sigma, counts[version]) for version, rating in rated.items()]
    return sorted(rows, key=lambda row: (-row.rating, row.version))


def _ranks(tally: Tally) -> dict[int, int]:
    """Each bot's rank, best first. Neighbours that the series could not tell apart share one."""
    ranks = {tally.order[0]: 1}
    for above, bot in pairwise(tally.order):
        ranks[bot] = ranks[above] if _are_level(tally, above, bot) else ranks[above] + 1
    return ranks


def _are_level(tally: Tally, above: int, below: int) -> bool:
    if tally.shares[below] == tally.shares[above]:
        return True
    if len(tally.order) == 2:
        return tally.verdict == Verdict.TOO_CLOSE
    _, at_best = tally.intervals[below]
    return at_best > tally.shares[above]
