"""Adding up all of a player's games. A competition's seats are read once, and then serve every player's page."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from django.db.models import QuerySet

from league.clubs.models import Player
from league.competitions.models import Competition, Entry, Seat, Sitting, Table
from league.core.cache import Cache

_LATEST_SITTINGS = 4
_SMALLEST_TEAM_TABLE = 4
_ABSENT = Seat.Outcome.ABSENT
_PLAYED = (Seat.Outcome.PLAYED, Seat.Outcome.LEFT)
# A large season has 180,000 of these ids, which take less memory in arrays than in lists.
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
        opponents = Player.objects.filter(pk__in=most_met).only("public_name", "is_erased")
        records = [HeadToHead(each, ahead[each.pk], level[each.pk], behind[each.pk]) for each in opponents]
        return sorted(records, key=lambda record: -record.games)[:most]


class _Part(NamedTuple):
    """Some sittings of one competition, whose seats are added up and cached together."""

    #: Each one's id and revision, latest first.
    sittings: tuple[tuple[int, int], ...]
    #: A bracket's seats also change as people go through, so its part has the competition's revision.
    bracket_revision: int | None = None


# It is sized in seats, of which a season of 500 players and 30 nights has 45,000.
_CAREERS = Cache(
    1_000_000, lambda careers: 1 + sum(len(career.seats) for career in careers.values()), has_words=False
)
#: By the ids of some sittings, the part that was last asked for.
_LATEST_PARTS = Cache(5000, has_words=False)


def career_of(player: Player, entries: Iterable[Entry]) -> Career:
    """Add up the games of a player's entries. Once their competitions are cached, it takes one query."""
    career = Career()
    for by_player in _added_up([entry.competition_id for entry in entries]):
        if player.pk in by_player:
            career.add_earlier(by_player[player.pk])
    return career


def careers_in(competition: Competition) -> dict[int, Career]:
    """Return what each player has done in one competition."""
    careers: dict[int, Career] = defaultdict(Career)
    for by_player in _added_up([competition.pk]):
        for player, career in by_player.items():
            careers[player].add_earlier(career)
    return careers


def _added_up(competitions: list[int]) -> list[dict[int, Career]]:
    parts = _parts_of(competitions)
    for part in parts:
        _forget_earlier_revision(part)
    return [_CAREERS.get(part, partial(_add_up, part)) for part in parts]


def _forget_earlier_revision(part: _Part) -> None:
    """Each round makes a new revision of tonight's sitting, and a night's worth would take a lot of memory."""
    sittings = tuple(pk for pk, _ in part.sittings)
    earlier = _LATEST_PARTS.pop(sittings)
    _LATEST_PARTS.put(sittings, part)
    if earlier != part:
        _CAREERS.pop(earlier)


def _parts_of(competitions: list[int]) -> list[_Part]:
    """Return the parts, latest first. A season's latest sittings are a part each, since their seats change often."""
    sittings = Sitting.objects.filter(competition__in=competitions)
    latest_first = sittings.order_by("-competition_id", "-night__date", "-pk")
    rows = latest_first.values_list("competition", "competition__revision", "night", "pk", "revision")
    sittings_of = defaultdict(list)
    bracket_revisions: dict[int, int] = {}
    for competition, competition_revision, night, pk, revision in rows:
        sittings_of[competition].append((pk, revision))
        if night is None:
            bracket_revisions[competition] = competition_revision
    parts = []
    for competition, own in sittings_of.items():
        if competition in bracket_revisions:
            parts.append(_Part(tuple(own), bracket_revisions[competition]))
        else:
            parts += [_Part((sitting,)) for sitting in own[:_LATEST_SITTINGS]]
            parts.append(_Part(tuple(own[_LATEST_SITTINGS:])))
    return parts


class _Seat(NamedTuple):
    """The columns of a seat that a career needs. Models would be far slower to load."""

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


def _add_up(part: _Part) -> dict[int, Career]:
    """Return the career, in one part, of everyone who sat at one of its tables."""
    tables = Table.objects.filter(sitting__in=[pk for pk, _ in part.sittings])
    latest_first = tables.order_by("-sitting__night__date", "-sitting_id")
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
    last_seat = max(seat.number for seat in seats)
    pairs_share_seats = any(len(seat.players) == 2 for seat in seats)
    if pairs_share_seats or last_seat < _SMALLEST_TEAM_TABLE:
        return seats
    return [seat for seat in seats if 2 * abs(seat.number - own.number) != last_seat]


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
