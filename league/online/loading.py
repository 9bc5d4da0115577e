"""Loading an online game together with what its page shows besides the cards: names, keys and its table's result."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple, cast

from django.core.exceptions import PermissionDenied
from django.db import DEFAULT_DB_ALIAS
from django.urls import reverse
from django.utils.translation import gettext as _

from league.clubs.models import Club
from league.competitions.models import Entry, Seat, Table
from league.competitions.nights.attendance import players_here
from league.competitions.sheets.loading import names_of, seats_of
from league.competitions.standings.whereabouts import next_tables
from league.core.cache import Cache
from league.core.prepared import PreparedSelect
from league.live.topics import TOPICS
from league.online.models import WATCHER, OnlineGame
from league.online.names import game_title, names_in_friendly

_INFOS = Cache(2000)


class NextTable(NamedTuple):
    title: str
    #: The player's key to it, or None if it is played with real cards.
    key: str | None


class Sitter(NamedTuple):
    player: int
    name: str
    key: str


@dataclass(frozen=True)
class GameInfo:
    """What the play page shows besides the cards, in one language. Each list is in the order of the chairs."""

    title: str
    names: list[str]
    #: A bot's chair has None.
    keys: list[str | None]
    watch_key: str
    planned_rounds: int | None
    # The remaining fields are set only for a competition's table, and not for a friendly.
    #: Their ids. A guest's chair has None.
    players: list[int | None] = field(default_factory=list)
    has_stopped: bool = False
    is_void: bool = False
    last_call: bool = False
    needs_play_off: bool = False
    rounds_played: int = 0
    places: list[int | None] = field(default_factory=list)
    points: list[int] = field(default_factory=list)
    winners: list[int] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    #: The chairs of those who have left, or never came.
    gone: list[int] = field(default_factory=list)
    #: By player.
    next_tables: dict[int, NextTable] = field(default_factory=dict)
    #: Whether its night or its bracket may have more games. It and the next three are set once the game is over.
    expects_more_games: bool = False
    next_game_at: datetime | None = None
    is_night_paused: bool = False
    #: The chairs of those who were away at the end, and so are not ticked off for the night's next game.
    may_rejoin: list[int] = field(default_factory=list)
    #: Those who sit this game out. Each has a key that watches it, and that leads on to their next game.
    sitters: list[Sitter] = field(default_factory=list)
    #: It is None if the club is private.
    results_path: str | None = None


class Viewer(NamedTuple):
    """Somebody who has a game open: a player, or a watcher."""

    game: OnlineGame
    info: GameInfo
    #: The index of their chair, from 0. A watcher has None.
    chair: int | None = None
    #: The id of the player, if they are watching because they sit this game out.
    sitter: int | None = None

    def of(self, game: OnlineGame) -> "Viewer":
        """Return the same person, looking at a later state of their game."""
        return self._replace(game=game, info=info_of(game))

    def require_chair(self) -> int:
        if self.chair is None:
            raise PermissionDenied(_("This link is only for watching."))
        return self.chair


class Revision(NamedTuple):
    """The revision of a game, and that of its `GameInfo`. A friendly's info never changes."""

    game: int
    info: tuple[object, ...]

    @classmethod
    def of(cls, game: Any) -> "Revision":
        """Return the revision of a game that came from `load` or `find_game`."""
        return cls(game.revision, game.info_revision)

    def __str__(self) -> str:
        table, club, _status = self.info
        return f"{self.game}.{table}.{club}"


_FIELDS = [field.attname for field in OnlineGame._meta.concrete_fields]
_INFO_REVISION_FIELDS = TOPICS[OnlineGame].revision_fields[1:]
_GAMES = PreparedSelect(lambda: OnlineGame.objects.values_list(*_FIELDS, *_INFO_REVISION_FIELDS))


def find_game(pk: int) -> OnlineGame | None:
    """Return a game by its id, with the revision of its info. It takes one query."""
    for row in _GAMES.rows([pk]):
        game: Any = OnlineGame.from_db(DEFAULT_DB_ALIAS, _FIELDS, row[: len(_FIELDS)])
        game.info_revision = tuple(row[len(_FIELDS) :])
        return cast(OnlineGame, game)
    return None


def info_of(game: OnlineGame) -> GameInfo:
    """Return a game's info, which is cached until its table, its competition's status or its club changes."""
    make = _of_a_friendly if game.is_friendly else _of_a_table
    return _INFOS.get((game.secret, Revision.of(game).info), lambda: make(game))


def load(**filters: Any) -> tuple[OnlineGame, GameInfo]:
    """Return the one game that matches the filters, with its info."""
    game = find_game(OnlineGame.objects.values_list("pk", flat=True).get(**filters))
    if game is None:
        raise OnlineGame.DoesNotExist
    return game, info_of(game)


def _of_a_friendly(game: OnlineGame) -> GameInfo:
    chairs = game.load_chairs()
    keys = [game.key_for(chair.holder) if chair.holder else None for chair in chairs]
    names = names_in_friendly(chairs)
    return GameInfo(_("A friendly"), names, keys, game.key_for(WATCHER), game.options["rounds"])


def _of_a_table(game: OnlineGame) -> GameInfo:
    table = Table.objects.select_related("sitting__competition__club", "sitting__night").get(online_game=game)
    seats = seats_of(table)
    names = names_of(seats)
    by_chair = [seats[chair % len(seats)] for chair in range(len(names))]
    # Partners sit opposite each other, so every pair's second player comes after all the first ones.
    players = [seat.entry.player_id for seat in seats] + [seat.entry.partner_id for seat in seats]
    keys = [
        _key(game, table, seat.entry, player) if player else None
        for seat, player in zip(by_chair, players, strict=False)
    ]
    sitting_out = _sitting_out_beside(table)
    info = GameInfo(
        title=game_title(table),
        names=names,
        keys=keys,
        # Every seat is given it, so it changes whenever any seat's key does.
        watch_key=game.key_for(WATCHER, *keys),
        planned_rounds=table.planned_rounds,
        players=players[: len(names)],
        has_stopped=not table.is_playing,
        is_void=table.is_void,
        last_call=table.last_call,
        needs_play_off=table.needs_play_off,
        rounds_played=table.rounds_played,
        places=[seat.place for seat in by_chair],
        points=[seat.points for seat in by_chair],
        winners=[chair for chair, seat in enumerate(by_chair) if table.was_won_by(seat)],
        remarks=[seat.remark for seat in by_chair],
        gone=[chair for chair, seat in enumerate(by_chair) if seat.has_left and not seat.is_due_to_leave],
        sitters=[
            Sitter(entry.player_id, entry.name, _key(game, table, entry, entry.player_id))
            for entry in sitting_out
            if entry.player_id
        ],
        results_path=_results_path(table),
    )
    return info if table.is_playing else _with_what_comes_next(info, table, seats, sitting_out)


def _sitting_out_beside(table: Table) -> list[Entry]:
    """Return those who sit out a night's game, if this is its first table. That is the one that they watch."""
    if table.sitting.night is None or table != table.sitting.tables.first():
        return []
    return list(table.sitting.sitting_out.select_related("player"))


def _with_what_comes_next(
    info: GameInfo, table: Table, seats: Sequence[Seat], sitting_out: Sequence[Entry]
) -> GameInfo:
    """Add to the info of a game that is over."""
    entries = [*(seat.entry for seat in seats), *sitting_out]
    entry_of = {player.pk: entry for entry in entries for player in entry.players}
    going_to = {
        player: _next_table(next_table, entry_of[player], player)
        for player, next_table in next_tables(table, entries).items()
    }
    night = table.sitting.night
    expects_more_games = table.competition.is_running and (night is None or night.expects_more_games)
    info = replace(info, next_tables=going_to, expects_more_games=expects_more_games)
    if night is None or not expects_more_games:
        return info
    here = players_here(night)
    may_rejoin = [
        chair
        for chair, seat in enumerate(seats)
        if seat.is_away
        and seat.entry.player_id not in here
        and not (seat.entry.has_withdrawn or seat.entry.is_erased)
    ]
    return replace(
        info, next_game_at=night.next_game_at, is_night_paused=night.is_paused, may_rejoin=may_rejoin
    )


def _key(game: OnlineGame, table: Table, entry: Entry, player: int) -> str:
    return game.key_for(player, table.link_number, entry.link_number)


def _next_table(table: Table, entry: Entry, player: int) -> NextTable:
    game = OnlineGame.objects.filter(table=table).first()
    return NextTable(game_title(table), _key(game, table, entry, player) if game else None)


def _results_path(table: Table) -> str | None:
    if table.club.visibility == Club.Visibility.PRIVATE:
        return None
    night = table.sitting.night_id
    return (
        reverse("night", args=[night], query={"by": "results"})
        if night
        else table.competition.get_absolute_url()
    )
