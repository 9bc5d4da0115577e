"""The demo club. Its people are invented, and every game follows from one seed."""

import datetime as dt

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.bots.house import house_bot
from games.engine import Game, play
from games.seeds import derive, shuffled
from league.bots.models import Version
from league.clubs.models import Club, Player, User
from league.clubs.services import add_players, create_club
from league.competitions import brackets, drafts, nights, registration, sheets
from league.competitions.models import Competition, Table
from league.competitions.services import create_competition
from league.core.errors import RefusedError

USERNAME = "demo"
_SEED = "demo"
_NAMES = (
    "Ada Okafor, Bao Nguyen, Carys Bevan, Dev Malhotra, Elsa Lindqvist, Femi Adeyemi, Greta Novak, Hugo Marchand, "
    "Isla Drummond, Jonah Weiss, Keiko Tanaka, Leo Castellano, Maya Haddad, Niall Brennan, Olive Pemberton, "
    "Pavel Dvořák, Quinn Ashby, Rosa Ibáñez, Sami Virtanen, Tilly Marsh, Umar Siddiqui, Vera Kowalska, "
    "Wren Holloway, Zoë Papadaki"
)
_BOTS = ("counter", "greedy", "greedy", "greedy", "random", "random", "random", "random")
_NIGHTS, _NIGHTS_PLAYED = 8, 4


def refuse_in_production() -> None:
    if settings.PRODUCTION:
        raise RefusedError(
            "A production site takes no demo data. Leave out --demo, or unset GARBAGE_PRODUCTION."
        )


@transaction.atomic
def ensure_demo() -> str | None:
    """Add the demo unless it is there. Returns its organiser's password, unless they have changed it."""
    refuse_in_production()
    # Derived from the site's secret key, so that every start can print it though nothing stores it.
    digits = salted_hmac("demo password", USERNAME, algorithm="sha256").hexdigest()
    password = "-".join(digits[start : start + 4] for start in range(0, 16, 4))
    if organiser := User.objects.filter(roles__club__is_demo=True, roles__is_owner=True).first():
        return password if organiser.check_password(password) else None
    if User.objects.filter(username__iexact=USERNAME).exists():
        raise RefusedError(f"The demo needs the username “{USERNAME}”, and somebody here has it.")

    organiser = User.objects.create_user(USERNAME, password=password)
    club = create_club(
        organiser,
        name="The Demo Arms",
        time_zone="Europe/London",
        visibility=Club.Visibility.LISTED,
        is_demo=True,
    )
    _add_season(organiser, club, add_players(organiser, club, _NAMES.split(", ")))
    bracket = create_competition(
        organiser,
        club,
        name="House Bot Cup",
        format=Competition.Format.KNOCKOUT,
        has_bots=True,
        seed=derive(_SEED, "bracket"),
    )
    house = {version.bot.name: version for version in Version.objects.filter(bot__owner=None)}
    registration.enter_bots(organiser, bracket, [house[name] for name in _BOTS])
    brackets.start_bracket(organiser, bracket)
    return password


def _add_season(organiser: User, club: Club, players: list[Player]) -> None:
    season = create_competition(
        organiser, club, name="Club League", format=Competition.Format.SEASON, seed=derive(_SEED, "season")
    )
    for week in range(_NIGHTS):
        date = timezone.localdate() + dt.timedelta(weeks=week - _NIGHTS_PLAYED)
        night = nights.schedule_night(organiser, season, date, dt.time(19, 30))
        if week > _NIGHTS_PLAYED:
            continue
        came = shuffled([player.pk for player in players], derive(_SEED, "attendance", week))[week * 2 % 5 :]
        nights.set_attendance(organiser, night, came)
        tonight = week == _NIGHTS_PLAYED
        for number in range(1 if tonight else 2):
            for table in drafts.publish(organiser, night).tables.all():
                game = _play(table, derive(_SEED, "game", week, number, table.number))
                if tonight and table.number > 2:
                    # Left part-way through, so that there is something to score.
                    for row in game.sheet.rows[: table.number + 1]:
                        cleared = [seat + 1 for seat in row.cleared]
                        sheets.record_round(organiser, table, cleared, blocked=not cleared)
                else:
                    sheets.record_game(organiser, table, game)
        if not tonight:
            nights.close_night(organiser, night, {})


def _play(table: Table, seed: str) -> Game:
    return play(table.rules, [house_bot("greedy")] * table.seats.count(), seed)
