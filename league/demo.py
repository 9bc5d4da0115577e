"""The demo club. Its people are invented, and every game that they have played follows from one seed."""

import datetime as dt
from decimal import Decimal

from django.conf import settings
from django.db import transaction
from django.utils.crypto import salted_hmac

from games.bots.house import house_bot
from games.engine import Game, play
from games.seeds import derive, shuffled
from league.bots.models import Version
from league.clubs import codes
from league.clubs.groupings import create_grouping
from league.clubs.models import Club, Division, Player, User
from league.clubs.names import Order
from league.clubs.services import add_players, create_club
from league.competitions.brackets.entrants import open_registration
from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Adjustment, Competition, Night, Table, Wish
from league.competitions.nights.attendance import set_attendance
from league.competitions.nights.closing import close_night
from league.competitions.nights.guests import seat_guest
from league.competitions.nights.publishing import publish
from league.competitions.nights.schedule import schedule_night
from league.competitions.nights.seat_changes import leave
from league.competitions.scoring.links import make_cards
from league.competitions.scoring.table_pad import TablePad, record_game
from league.competitions.scoring.totals_only import write_totals
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import finish_season
from league.competitions.setup.wishes import add_group_wish
from league.core.errors import RefusedError
from league.keys.games import play_path
from league.online.loading import load
from league.online.models import OnlineGame
from league.online.organising import put_online

USERNAME = "demo"
_SEED = "demo"
_NAMES = (
    "Ada Okafor, Bao Nguyen, Carys Bevan, Dev Malhotra, Elsa Lindqvist, Femi Adeyemi, Greta Novak, Hugo Marchand, "
    "Isla Drummond, Jonah Weiss, Keiko Tanaka, Leo Castellano, Maya Haddad, Niall Brennan, Olive Pemberton, "
    "Pavel Dvořák, Quinn Ashby, Rosa Ibáñez, Sami Virtanen, Tilly Marsh, Umar Siddiqui, Vera Kowalska, "
    "Wren Holloway, Zoë Papadaki"
)
_BOTS = ("counter", "greedy", "greedy", "greedy", "random", "random", "random", "random")
_NIGHTS = 8
_NIGHTS_PLAYED = 4  # before tonight
_LAST_SEASONS_WEEKS = range(-9, -6)
_TABLES = 6
_LADDER_GAMES = 20_000  # a day, which is under a minute of one core


def refuse_in_production() -> None:
    if settings.PRODUCTION:
        raise RefusedError(
            "A production site takes no demo data. Leave out --demo, or unset GARBAGE_PRODUCTION."
        )


@transaction.atomic
def ensure_demo() -> str | None:
    """Add the demo unless it is there. Returns its organiser's password, unless they have changed it."""
    refuse_in_production()
    # It is derived from the site's secret key, so that every start can print it though nothing stores it.
    digits = salted_hmac("demo password", USERNAME, algorithm="sha256").hexdigest()
    password = codes.in_groups(digits)
    if organiser := User.objects.filter(roles__club__is_demo=True, roles__is_owner=True).first():
        return password if organiser.check_password(password) else None
    if User.objects.filter(username__iexact=USERNAME).exists():
        raise RefusedError(f"The demo needs the username “{USERNAME}”, and somebody here has it.")

    organiser = User.objects.create_user(USERNAME, password=password, has_made_password=True)
    club = create_club(
        organiser,
        name="The Demo Arms",
        time_zone="Europe/London",
        visibility=Club.Visibility.LISTED,
        name_order=Order.FIRST_NAME_FIRST,
        is_demo=True,
        description="An invented club, where families play on one evening a week. Beginners are welcome.",
        venue="The back room, 1 Example Street",
        venue_is_public=True,
        notice="Juniors: bring a grown-up for the pairs game at the end of the season.",
    )
    players = add_players(organiser, club, _NAMES.split(", "))
    create_grouping(organiser, club, Division, "Juniors", [player.pk for player in players[::3]])
    make_cards(organiser, club, _TABLES)
    _add_last_season(organiser, club, players)
    _add_season(organiser, club, players)
    bracket = create_competition(
        organiser,
        club,
        name="House Bot Cup",
        format=Competition.Format.KNOCKOUT,
        has_bots=True,
        seed=derive(_SEED, "bracket"),
    )
    house = {version.bot.name: version for version in Version.objects.filter(bot__owner=None)}
    enter_bots(organiser, bracket, [house[name] for name in _BOTS])
    start_bracket(organiser, bracket)
    ladder = create_competition(
        organiser,
        club,
        name="House Bot Ladder",
        format=Competition.Format.LADDER,
        has_bots=True,
        daily_games=_LADDER_GAMES,
        seed=derive(_SEED, "ladder"),
    )
    start_bracket(organiser, ladder)
    enter_bots(organiser, ladder, [house[name] for name in ("expert", "counter", "greedy")])
    open_registration(organiser, ladder)
    return password


def waiting_seat() -> str | None:
    """The path of the seat that anyone may take, for as long as its game against house bots goes on."""
    games = OnlineGame.objects.filter(
        table__sitting__competition__club__is_demo=True, table__status=Table.Status.PLAYING
    )
    game = games.order_by("pk").first()
    if game is None:
        return None
    own, *others = game.load_chairs()
    if not own.waits_for_person or not all(chair.house for chair in others):
        return None
    _, info = load(pk=game.pk)
    return play_path(str(info.keys[0]))


def _add_last_season(organiser: User, club: Club, players: list[Player]) -> None:
    season = create_competition(
        organiser, club, name="First League", format=Competition.Format.SEASON, seed=derive(_SEED, "first")
    )
    for week in _LAST_SEASONS_WEEKS:
        _play_night(organiser, _add_night(organiser, season, players, week), week, sittings=1)
    finish_season(organiser, season)


def _add_season(organiser: User, club: Club, players: list[Player]) -> None:
    season = create_competition(
        organiser, club, name="Club League", format=Competition.Format.SEASON, seed=derive(_SEED, "season")
    )
    add_group_wish(organiser, season, Wish.Kind.APART, players[-3:])
    adjust(
        organiser, season, Adjustment.Kind.BONUS, "Taught a table of beginners", {players[1].pk: Decimal(5)}
    )
    for week in range(_NIGHTS):
        night = _add_night(organiser, season, players, week)
        if week < _NIGHTS_PLAYED:
            _play_night(organiser, night, week, sittings=2)
        elif week == _NIGHTS_PLAYED:
            _begin_night(organiser, night, week)


def _add_night(organiser: User, season: Competition, players: list[Player], week: int) -> Night:
    date = season.club.today() + dt.timedelta(weeks=week - _NIGHTS_PLAYED)
    night = schedule_night(organiser, season, date, dt.time(19, 30))
    if week <= _NIGHTS_PLAYED:
        in_any_order = shuffled([player.pk for player in players], derive(_SEED, "attendance", week))
        absences = week * 2 % 5
        set_attendance(organiser, night, in_any_order[absences:])
    return night


def _play_night(organiser: User, night: Night, week: int, sittings: int) -> None:
    for sitting in range(sittings):
        for table in publish(organiser, night).tables.all():
            game = _play(table, week, sitting)
            kept_only_totals = (week, sitting, table.number) == (_NIGHTS_PLAYED - 1, 1, 1)
            if kept_only_totals:
                write_totals(organiser, table, list(game.sheet.points))
            else:
                record_game(organiser, table, game)
    close_night(organiser, night, {})


def _begin_night(organiser: User, night: Night, week: int) -> None:
    """Two tables finish and the last is online. The others are part-way through, so there is something to score."""
    *with_cards, online = publish(organiser, night).tables.all()
    _leave_a_seat_waiting(organiser, online)
    for table in with_cards:
        game = _play(table, week, sitting=0)
        if table.number <= 2:
            record_game(organiser, table, game)
            continue
        for row in game.sheet.rows[: table.number + 1]:
            cleared = [seat + 1 for seat in row.cleared]
            TablePad(organiser, table).record_round(cleared, blocked=not cleared)


def _leave_a_seat_waiting(organiser: User, table: Table) -> None:
    """House bots take every seat but the first."""
    put_online(organiser, table)
    for number, name in zip(range(2, table.seats.count() + 1), ("greedy", "counter", "random"), strict=False):
        leave(organiser, table, number, after_round=0)
        seat_guest(organiser, table, Version.objects.get(bot__owner=None, bot__name=name))


def _play(table: Table, week: int, sitting: int) -> Game:
    seed = derive(_SEED, "game", week, sitting, table.number)
    return play(table.rules, [house_bot("greedy")] * table.seats.count(), seed)
