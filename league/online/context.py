"""What surrounds an online game: who is who, and how its table stands. It is read once for each change to that."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from django.db.models import F, QuerySet
from django.urls import reverse

from league.bots.models import Version
from league.clubs.models import Club
from league.competitions.models import Seat, Table
from league.competitions.sheets.loading import names_of, seats_of
from league.competitions.standings.whereabouts import next_tables
from league.core.cache import Cache
from league.online.models import OnlineGame
from league.online.signing import WATCHER, signed_key

#: A friendly's people are known by these, by seat, so that nobody can send a stranger any text.
ANIMALS = ("Fox", "Owl", "Panda", "Otter", "Tiger", "Koala")
_CONTEXTS = Cache(2000)


class NextTable(NamedTuple):
    title: str
    #: None if it is played with cards.
    key: str | None


@dataclass(frozen=True)
class Context:
    """Its lists are by chair."""

    title: str
    names: list[str]
    #: None for a bot.
    keys: list[str | None]
    watch_key: str
    planned_rounds: int | None
    #: The rest are for a table.
    has_stopped: bool = False
    is_void: bool = False
    last_call: bool = False
    needs_play_off: bool = False
    rounds_played: int = 0
    places: list[int | None] = field(default_factory=list)
    winners: list[int] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    next_tables: dict[int, NextTable] = field(default_factory=dict)
    #: None if the club is private.
    results_path: str | None = None


def games_with_stamps() -> QuerySet[OnlineGame]:
    """Each with the revisions that `context_of` needs."""
    return OnlineGame.objects.annotate(
        table_revision=F("table__revision"), club_revision=F("table__sitting__competition__club__revision")
    )


@cache
def _sql_for_one_game() -> str:
    sql, _ = games_with_stamps().filter(pk=1).query.sql_with_params()
    return sql


def game_with_stamps(pk: int) -> OnlineGame | None:
    """Every move and every update starts here, and building this query takes longer than running it."""
    return next(iter(OnlineGame.objects.raw(_sql_for_one_game(), [pk])), None)


def context_of(game: Any) -> Context:
    """The game is one of `games_with_stamps`."""
    make = _of_a_friendly if game.is_friendly else _of_a_table
    return _CONTEXTS.get((game.secret, game.table_revision, game.club_revision), lambda: make(game))


def load(**filters: Any) -> tuple[OnlineGame, Context]:
    game = games_with_stamps().get(**filters)
    return game, context_of(game)


def _of_a_friendly(game: OnlineGame) -> Context:
    chairs = game.load_chairs()
    uploaded = Version.objects.select_related("bot").in_bulk(
        [each.version for each in chairs if each.version]
    )
    bots = [each.house or str(uploaded.get(each.version, "Deleted")) for each in chairs]
    names = []
    for index, chair in enumerate(chairs):
        copy = bots[: index + 1].count(bots[index])
        if chair.holder:
            names.append(ANIMALS[index])
        else:
            names.append(f"{bots[index]} #{copy} (bot)" if copy > 1 else f"{bots[index]} (bot)")
    keys = [signed_key(game, chair.holder) if chair.holder else None for chair in chairs]
    return Context("A friendly", names, keys, signed_key(game, WATCHER), game.options["rounds"])


def _of_a_table(game: OnlineGame) -> Context:
    table = Table.objects.select_related("sitting__competition__club").get(online_game=game)
    seats = seats_of(table)
    names = names_of(seats)
    by_chair = [seats[chair % len(seats)] for chair in range(len(names))]
    players = [seat.entry.player_id for seat in seats] + [seat.entry.partner_id for seat in seats]
    keys = [_key(game, table, seat, player) for seat, player in zip(by_chair, players, strict=False)]
    going_to = {} if table.is_playing else next_tables(table)
    return Context(
        title=_title(table),
        names=names,
        keys=keys,
        # Every seat is given it, so it changes whenever any seat's key does.
        watch_key=signed_key(game, WATCHER, *keys),
        planned_rounds=table.planned_rounds,
        has_stopped=not table.is_playing,
        is_void=table.is_void,
        last_call=table.last_call,
        needs_play_off=bool(table.advancing) and table.is_finished and not table.is_decided,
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
    return signed_key(game, player, table.link_number, seat.entry.link_number) if player else None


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
