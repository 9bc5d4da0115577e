"""The site's leaderboard: a ladder's kind of rating for each version, from the results of listed clubs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import astuple, dataclass
from datetime import timedelta
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone

from games.bots.house import HOUSE_BOTS, HouseBot
from games.rules import Rules
from games.series.judging import play_series
from games.series.plan import Plan
from league.bots.models import Trial, Version
from league.clubs.models import Club
from league.competitions.models import Competition, Entry, Series, Table
from league.competitions.models.bot_play import Ladder, Leaderboard
from league.planning.ladder import INTERVAL_ERRORS, PROVISIONAL_GAMES, Record, ranked, rate

MIN_GAMES = 100
#: The fit's memory grows with the square of this.
MOST_VERSIONS = 1000
_GAMES_BETWEEN_HOUSE_BOTS = 400
_VARIANCE_OF_ONE_RESULT = 0.25
_QUICK = timedelta(seconds=1)
_REST_FOR_EACH_SECOND = 10


@dataclass(frozen=True)
class Rating:
    version: int
    skill: float  # how often it finishes ahead of `counter`, out of 100
    uncertainty: float  # one standard error
    series: int

    @property
    def rating(self) -> float:
        return self.skill

    @property
    def margin(self) -> float:
        """Half the width of its 95% interval."""
        return INTERVAL_ERRORS * self.uncertainty


class _Meeting(NamedTuple):
    """Some games that one version played with another, and how many of them it finished ahead."""

    version: int
    rival: int
    games: int
    wins: float


def ratings() -> list[Rating]:
    """Best first, as a worker last worked them out."""
    counted, rows = Leaderboard.objects.values_list("competitions", "rows").first() or ([], [])
    # A club that is no longer listed must not be shown while the worker catches up.
    if Competition.objects.filter(pk__in=counted).exclude(club__visibility=Club.Visibility.LISTED).exists():
        return []
    return [Rating(*row) for row in rows]


def _finished_counts() -> dict[int, int]:
    """For each competition that counts, how many of its series have finished, or how many games a closed ladder had."""
    counted = Competition.objects.filter(has_bots=True, club__visibility=Club.Visibility.LISTED)
    finished = Table.objects.filter(sitting__competition__in=counted, status=Table.Status.FINISHED)
    series = finished.order_by().values_list("sitting__competition").annotate(count=Count("pk"))
    ladders = Ladder.objects.filter(competition__in=counted, competition__status=Competition.Status.FINISHED)
    return dict(series) | dict(ladders.values_list("competition", "games"))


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
    house = dict(Version.objects.filter(bot__owner=None).values_list("bot__name", "pk"))
    meetings: list[_Meeting] = []
    series_played: Counter[int] = Counter()
    listed: set[int] = set()
    for competition in sorted(ids, reverse=True):
        of_series = list(_series_in(competition))
        found = [meeting for each in [*of_series, _ladder_of(competition)] for meeting in each]
        versions = {meeting.version for meeting in found}
        if len(listed | versions) > MOST_VERSIONS:
            break
        listed |= versions
        meetings += found
        for each in of_series:
            series_played.update({meeting.version for meeting in each})
    if not listed:
        return []

    # A class's bots may never meet `counter`. But each met `greedy` in its trial, and the house bots can meet here.
    meetings += _trials_of(listed, house["greedy"])
    meetings += _at_one_table(
        [house[name] for name in HOUSE_BOTS], _house_shares(), _GAMES_BETWEEN_HOUSE_BOTS
    )
    fitted = rate(_records(meetings), house["counter"])
    return [
        Rating(version, 100 * fitted[version].share, 100 * fitted[version].error, series_played[version])
        for version, _ in ranked({version: fitted[version] for version in listed})
    ]


def _series_in(competition: int) -> Iterator[list[_Meeting]]:
    entries = Entry.objects.filter(competition=competition)
    version_of = dict(entries.values_list("pk", "version"))
    owner_of = dict(entries.values_list("pk", "version__bot__owner"))
    played = Series.objects.filter(
        table__sitting__competition=competition, table__status=Table.Status.FINISHED
    )
    for series in played.exclude(is_imported=True).order_by("table__sitting__number", "table__number"):
        tally = series.tally
        assert tally
        able = [bot for bot in range(len(series.entries)) if bot not in tally.forfeited]
        versions = [version_of[series.entries[bot]] for bot in able]
        owners = {owner_of[series.entries[bot]] for bot in tally.order}
        has_one_author = len(owners) == 1 and None not in owners
        # Beating a broken bot, or your own, or in a handful of games, proves nothing.
        if len(set(versions)) < 2 or has_one_author or tally.games < MIN_GAMES:
            continue
        # A share counts each bot that forfeited as beaten in every game.
        opponents = len(series.entries) - 1
        shares = [(tally.shares[bot] * opponents - len(tally.forfeited)) / (len(able) - 1) for bot in able]
        yield _at_one_table(versions, shares, tally.games)


def _at_one_table(versions: list[int], shares: list[float], games: int) -> list[_Meeting]:
    """Spread each bot's wins evenly over its rivals. The fit depends only on their total, so nothing is lost."""
    return [
        _Meeting(version, rival, games, share * games)
        for seat, (version, share) in enumerate(zip(versions, shares, strict=True))
        for rival in versions[:seat] + versions[seat + 1 :]
    ]


def _ladder_of(competition: int) -> list[_Meeting]:
    """Return the games between the settled entries of a ladder."""
    entries = Entry.objects.filter(competition=competition, contestant__ladder__is_imported=False)
    settled = entries.filter(contestant__games__gte=PROVISIONAL_GAMES, contestant__forfeits=0)
    rows = list(settled.values_list("contestant", "version", "contestant__against"))
    version_of = {str(contestant): version for contestant, version, _ in rows}
    against_of = {str(contestant): against for contestant, _, against in rows}
    return [
        _Meeting(version_of[contestant], version_of[rival], games, half_wins / 2)
        for contestant, against in against_of.items()
        for rival, (games, half_wins) in against.items()
        if rival in version_of
    ]


def _trials_of(versions: set[int], greedy: int) -> Iterator[_Meeting]:
    passed = Trial.objects.filter(version__in=versions, faults=[], share__isnull=False)
    for version, games, share in passed.values_list("version", "games", "share"):
        assert share is not None
        yield from _at_one_table([version, greedy], [share, 1 - share], games)


@cache
def _house_shares() -> list[float]:
    plan = Plan(Rules(), len(HOUSE_BOTS), "leaderboard", _GAMES_BETWEEN_HOUSE_BOTS, early_stop=False)
    *_, (tally, _) = play_series(plan, [HouseBot(name) for name in HOUSE_BOTS])
    return tally.shares


def _records(meetings: list[_Meeting]) -> Mapping[int, Record]:
    against: dict[int, dict[int, list[float]]] = defaultdict(dict)
    for version, rival, games, wins in meetings:
        sums = against[version].setdefault(rival, [0, 0])
        sums[0] += games
        sums[1] += 2 * wins
    records = {}
    for version, by_rival in against.items():
        games_in_all = round(sum(games for games, _ in by_rival.values()))
        # A series keeps no measured variance, so this is that of independent games.
        records[version] = Record(by_rival, games_in_all, _VARIANCE_OF_ONE_RESULT * games_in_all)
    return records
