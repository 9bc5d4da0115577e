"""Adding up all of a player's games. A competition's seats are read once, and then serve every player's page."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from django.db.models import F, QuerySet

from league.clubs.models import Player
from league.competitions.models import Competition, Entry, Night, Seat, Table
from league.core.cache import Cache

_ABSENT = Seat.Outcome.ABSENT
_PLAYED = (Seat.Outcome.PLAYED, Seat.Outcome.LEFT)
# A large season has 180,000 of these ids, which would take twice the memory in lists.
_ids = partial(array, "q")


class HeadToHead(NamedTuple):
    opponent: Player
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass
class Career:
    """What one player has done at some tables."""

    #: The id of each seat that they were given, latest first.
    seats: "array[int]" = field(default_factory=_ids)
    games: int = 0
    wins: int = 0
    #: These leave out walkovers.
    wins_by_playing: int = 0
    tournament_points: int = 0
    best_game: int = 0
    longest_run: int = 0
    #: These have an opponent's player id once for each finished game.
    ahead_of: "array[int]" = field(default_factory=_ids)
    level_with: "array[int]" = field(default_factory=_ids)
    behind: "array[int]" = field(default_factory=_ids)

    def add_earlier(self, earlier: "Career") -> None:
        self.seats += earlier.seats
        self.games += earlier.games
        self.wins += earlier.wins
        self.wins_by_playing += earlier.wins_by_playing
        self.tournament_points += earlier.tournament_points
        self.best_game = max(self.best_game, earlier.best_game)
        self.longest_run = max(self.longest_run, earlier.longest_run)
        self.ahead_of += earlier.ahead_of
        self.level_with += earlier.level_with
        self.behind += earlier.behind

    def head_to_head(self, most: int | None = None) -> list[HeadToHead]:
        """Return how they have placed against each opponent, or against the `most` that they have met most."""
        ahead, level, behind = Counter(self.ahead_of), Counter(self.level_with), Counter(self.behind)
        games = Counter(self.ahead_of + self.level_with + self.behind)
        fewest_games = min((count for _, count in games.most_common(most)), default=0)
        most_met = [pk for pk, count in games.items() if count >= fewest_games]
        opponents = Player.objects.filter(pk__in=most_met).only("public_name")
        records = [HeadToHead(each, ahead[each.pk], level[each.pk], behind[each.pk]) for each in opponents]
        return sorted(records, key=lambda record: -record.games)[:most]


# It is sized in seats, of which a season of 500 players and 30 nights has 45,000.
_CAREERS = Cache(1_000_000, lambda careers: 1 + sum(len(career.seats) for career in careers.values()))


def career_of(player: Player, entries: Sequence[Entry], tonight: Night | None) -> Career:
    """Add up the games of a player's entries. Its queries do not grow with their number."""
    entry_in = {entry.competition_id: entry for entry in entries}
    competitions = Competition.objects.filter(pk__in=entry_in).order_by("-pk")
    career = Career()
    for pk, revision in competitions.values_list("pk", "revision"):
        if tonight and tonight.competition_id == pk:
            parts = _of_tonights_season(player, entry_in[pk], tonight)
        else:
            parts = [careers_in(pk, revision)]
        for by_player in parts:
            career.add_earlier(by_player.get(player.pk, Career()))
    return career


def careers_in(competition: int, revision: int) -> Mapping[int, Career]:
    """Return what each player has done in one competition."""
    return _CAREERS.get(
        (competition, revision), lambda: _add_up(Table.objects.filter(sitting__competition=competition))
    )


def _of_tonights_season(player: Player, entry: Entry, tonight: Night) -> list[Mapping[int, Career]]:
    """Return two parts, latest first. Tonight changes with every round, so only the player's own tables are read."""
    earlier = tonight.competition.sittings.filter(night__date__lt=tonight.date)
    key = (player.club.revision, tuple(earlier.values_list("pk", "night__date", "revision")))
    before_tonight = _CAREERS.get(key, lambda: _add_up(Table.objects.filter(sitting__in=earlier)))
    since = Table.objects.filter(
        sitting__competition=tonight.competition_id,
        sitting__night__date__gte=tonight.date,
        seats__entry=entry,
    )
    return [_add_up(since.distinct()), before_tonight]


class _Seat(NamedTuple):
    """The columns of a seat that a career needs. Models would take ten times as long to load."""

    #: A bot's seat has no player, and a pair's has two.
    players: list[int]
    entry: int
    pk: int
    number: int
    outcome: str
    place: int | None
    won: bool
    points: int
    longest_run: int


def _add_up(tables: QuerySet[Table]) -> dict[int, Career]:
    """Return the career, at these tables, of everyone who sat at one."""
    latest_first = tables.order_by(F("sitting__night__date").desc(), "-sitting_id")
    seats_at = _seats_by_table(tables)
    careers: dict[int, Career] = defaultdict(Career)
    for table, status, is_in_pairs in latest_first.values_list("pk", "status", "options__teams"):
        seats = seats_at[table]
        has_finished = status == Table.Status.FINISHED
        for seat in seats:
            others = _other_sides(seat, seats) if is_in_pairs else seats
            for player in seat.players:
                _count_seat(careers[player], seat, has_finished=has_finished)
                _count_opponents(careers[player], seat, others)
    return dict(careers)


def _seats_by_table(tables: QuerySet[Table]) -> dict[int, list[_Seat]]:
    seats = Seat.objects.filter(table__in=tables).order_by()
    rows = seats.values_list("table", "entry__player", "entry__partner", *_Seat._fields[1:])
    by_table = defaultdict(list)
    for table, player, partner, *columns in rows:
        players = [pk for pk in (player, partner) if pk]
        by_table[table].append(_Seat(players, *columns))
    return by_table


def _other_sides(own: _Seat, seats: list[_Seat]) -> list[_Seat]:
    """Leave out a partner's seat. At a season's team table partners sit opposite. In a bracket they share a seat."""
    half, is_odd = divmod(max(seat.number for seat in seats), 2)
    if is_odd or half == 1:
        return seats
    return [seat for seat in seats if abs(seat.number - own.number) != half or len(seat.players) == 2]


def _count_seat(career: Career, seat: _Seat, *, has_finished: bool) -> None:
    career.seats.append(seat.pk)
    career.tournament_points += seat.points
    career.wins += seat.won
    if seat.place is not None and seat.outcome != _ABSENT:
        career.games += 1
    if has_finished and seat.outcome in _PLAYED:
        career.wins_by_playing += seat.won
        career.best_game = max(career.best_game, seat.points)
        career.longest_run = max(career.longest_run, seat.longest_run)


def _count_opponents(career: Career, own: _Seat, others: list[_Seat]) -> None:
    if own.place is None:
        return
    for other in others:
        # At a night an absent player has no place. In a bracket they lose to everyone who came.
        are_both_absent = own.outcome == other.outcome == _ABSENT
        if other.place is None or other.entry == own.entry or are_both_absent:
            continue
        if own.place < other.place:
            career.ahead_of.extend(other.players)
        elif own.place == other.place:
            career.level_with.extend(other.players)
        else:
            career.behind.extend(other.players)
