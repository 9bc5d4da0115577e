"""Loading an online game together with what its page shows besides the cards: names, keys and its table's result."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.urls import reverse

from league.bots.models import Version
from league.clubs.models import Club
from league.competitions.models import Seat, Table
from league.competitions.sheets.loading import names_of, seats_of
from league.competitions.standings.whereabouts import next_tables
from league.core.cache import Cache
from league.online.models import WATCHER, OnlineGame

#: The people in a friendly are named after these, by seat, so that nobody can send a stranger any text.
ANIMALS = ("Fox", "Owl", "Panda", "Otter", "Tiger", "Koala")
_INFOS = Cache(2000)


class NextTable(NamedTuple):
    title: str
    #: The player's key to it, or None if it is played with real cards.
    key: str | None


@dataclass(frozen=True)
class GameInfo:
    """What the play page shows besides the cards. Each list is in the order of the chairs."""

    title: str
    names: list[str]
    #: A bot's chair has None.
    keys: list[str | None]
    watch_key: str
    planned_rounds: int | None
    # The remaining fields are set only for a competition's table, and not for a friendly.
    has_stopped: bool = False
    is_void: bool = False
    last_call: bool = False
    needs_play_off: bool = False
    rounds_played: int = 0
    places: list[int | None] = field(default_factory=list)
    winners: list[int] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    next_tables: dict[int, NextTable] = field(default_factory=dict)
    #: It is None if the club is private.
    results_path: str | None = None


class Viewer(NamedTuple):
    """Somebody who has a game open: a player, or a watcher."""

    game: OnlineGame
    info: GameInfo
    #: The index of their chair, from 0. A watcher has None.
    chair: int | None = None

    def require_chair(self) -> int:
        if self.chair is None:
            raise PermissionDenied("This link is only for watching.")
        return self.chair


class Revision(NamedTuple):
    """The revisions of a game, its table and its club. A friendly has only the first."""

    game: int
    table: int | None
    club: int | None

    @classmethod
    def of(cls, game: Any) -> "Revision":
        """Return the revision of a game that came from `load` or `find_game`."""
        return cls(game.revision, game.table_revision, game.club_revision)

    def has_same_info(self, other: "Revision") -> bool:
        """Return whether the table and the club are unchanged, so that the same keys work."""
        return (self.table, self.club) == (other.table, other.club)


def _games() -> QuerySet[OnlineGame]:
    """Return online games, annotated with their table's and club's revisions."""
    return OnlineGame.objects.annotate(
        table_revision=F("table__revision"), club_revision=F("table__sitting__competition__club__revision")
    )


@cache
def _sql_for_one_game() -> str:
    sql, _ = _games().filter(pk=1).query.sql_with_params()
    return sql


def find_game(pk: int) -> OnlineGame | None:
    """Return a game by its id. The SQL is cached, since every move needs it and it is slower to build than to run."""
    return next(iter(OnlineGame.objects.raw(_sql_for_one_game(), [pk])), None)


def info_of(game: OnlineGame) -> GameInfo:
    """Return a game's info, which is cached until its table or its club changes."""
    revision = Revision.of(game)
    make = _of_a_friendly if game.is_friendly else _of_a_table
    return _INFOS.get((game.secret, revision.table, revision.club), lambda: make(game))


def load(**filters: Any) -> tuple[OnlineGame, GameInfo]:
    """Return the one game that matches the filters, with its info."""
    game = _games().get(**filters)
    return game, info_of(game)


def _of_a_friendly(game: OnlineGame) -> GameInfo:
    chairs = game.load_chairs()
    uploaded = Version.objects.select_related("bot").in_bulk(
        [each.version for each in chairs if each.version]
    )
    bots = [each.house or str(uploaded.get(each.version, "Deleted")) for each in chairs]
    names = []
    for index, chair in enumerate(chairs):
        if chair.is_person:
            names.append(ANIMALS[index])
        else:
            copy = bots[: index + 1].count(bots[index])
            names.append(f"{bots[index]} #{copy} (bot)" if copy > 1 else f"{bots[index]} (bot)")
    keys = [game.key_for(chair.holder) if chair.holder else None for chair in chairs]
    return GameInfo("A friendly", names, keys, game.key_for(WATCHER), game.options["rounds"])


def _of_a_table(game: OnlineGame) -> GameInfo:
    table = Table.objects.select_related("sitting__competition__club").get(online_game=game)
    seats = seats_of(table)
    names = names_of(seats)
    by_chair = [seats[chair % len(seats)] for chair in range(len(names))]
    # Partners sit opposite each other, so every pair's second player comes after all the first ones.
    players = [seat.entry.player_id for seat in seats] + [seat.entry.partner_id for seat in seats]
    keys = [_key(game, table, seat, player) for seat, player in zip(by_chair, players, strict=False)]
    going_to = {} if table.is_playing else next_tables(table)
    return GameInfo(
        title=_title(table),
        names=names,
        keys=keys,
        # Every seat is given it, so it changes whenever any seat's key does.
        watch_key=game.key_for(WATCHER, *keys),
        planned_rounds=table.planned_rounds,
        has_stopped=not table.is_playing,
        is_void=table.is_void,
        last_call=table.last_call,
        needs_play_off=table.needs_play_off,
        rounds_played=table.rounds_played,
        places=[seat.place for seat in by_chair],
        winners=[chair for chair, seat in enumerate(by_chair) if table.was_won_by(seat)],
        remarks=[seat.remark for seat in by_chair],
        next_tables={
            chair: _next_table(going_to[player], by_chair[chair], player)
            for chair, player in enumerate(players)
            if player in going_to
        },
        results_path=_results_path(table),
    )


def _key(game: OnlineGame, table: Table, seat: Seat, player: int | None) -> str | None:
    return game.key_for(player, table.link_number, seat.entry.link_number) if player else None


def _next_table(table: Table, seat: Seat, player: int) -> NextTable:
    game = OnlineGame.objects.filter(table=table).first()
    return NextTable(_title(table), _key(game, table, seat, player) if game else None)


def _title(table: Table) -> str:
    return f"{table}, {table.sitting.title}".capitalize()


def _results_path(table: Table) -> str | None:
    if table.club.visibility == Club.Visibility.PRIVATE:
        return None
    night = table.sitting.night_id
    return (
        reverse("night", args=[night], query={"by": "results"})
        if night
        else table.competition.get_absolute_url()
    )
