"""A site with every page that people print, each at its largest ordinary size."""

import datetime as dt
from random import Random

from django.urls import reverse

from league.clubs.groupings import create_grouping
from league.clubs.models import Division, User
from league.clubs.services import update_club, update_player
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Table
from league.competitions.nights import publishing
from league.competitions.nights.attendance import set_attendance
from league.competitions.nights.schedule import schedule_night
from league.competitions.scoring.links import make_cards
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import finish_season
from league.competitions.setup.settings import update_competition
from tests.support.big_season import big_season
from tests.support.tables import playing, score

NIGHTS = 20
_PLAYERS = 48
_FIRST_NAMES = ["Maximiliana", "Oluwadamilare", "Jean-Christophe", "Bo", "Anastasia", "Wolfeschlegelstein"]


def _season(owner):
    """A finished season of twenty nights, with long names and a division."""
    night = big_season(owner, _PLAYERS, NIGHTS)
    season, club = night.competition, night.club
    update_club(owner, club, name="St Bartholomew's After-School Card Club")
    for number, player in enumerate(club.players.order_by("pk")):
        update_player(owner, player, name=f"{_FIRST_NAMES[number % 6]} {'ABCDEFGH'[number // 6]}arker")
    create_grouping(owner, club, Division, "Juniors", list(club.players.values_list("pk", flat=True)[:12]))
    update_competition(
        owner, season, name="Autumn and Winter League", ranking="league_points", best_nights=15
    )
    for table in playing(season):
        score(owner, table, [1], stop=True)
    finish_season(owner, season)
    return season


def _bracket(owner, club, entries, games, **settings):
    """A bracket in which this many games have been played, or all of them."""
    bracket = create_competition(owner, club, name="Cup", preset="trash", seed="cup", **settings)
    # The end of the alphabet has the longest names.
    enter_players(owner, bracket, list(club.players.all())[-entries:])
    start_bracket(owner, bracket)
    random = Random(entries)
    for _ in range(games):
        if table := Table.objects.filter(sitting__competition=bracket, status="playing").first():
            score(owner, table, [random.randint(1, 2)])
    return bracket.get_absolute_url()


def _seated_night(owner, club, **settings):
    season = create_competition(owner, club, name="Spring", format="season", table_size=6, **settings)
    night = schedule_night(owner, season, club.today(), dt.time(19, 30))
    set_attendance(owner, night, list(club.players.values_list("pk", flat=True)))
    return publishing.publish(owner, night)


def build():
    """The path of each page, by a name for it. They are to be opened as "owner"."""
    owner = User.objects.create_user("owner")
    season = _season(owner)
    club = season.club
    make_cards(owner, club, 12)
    teams = _seated_night(owner, club, preset="team")
    long_games = _seated_night(owner, club, preset="tournament", options={"rounds": 30})
    longer_games = _seated_night(owner, club, preset="tournament", options={"rounds": 40})
    return {
        "night by night": reverse("night_by_night", args=[season.pk]),
        "season": season.get_absolute_url(),
        "certificates": reverse("certificates", args=[season.pk]),
        "honours": reverse("honours", args=[club.pk]),
        "player": club.players.first().get_absolute_url(),
        "poster": reverse("poster", args=[club.pk]),
        "table cards": reverse("table_cards", args=[club.pk]),
        "night's tables": teams.night.get_absolute_url(),
        "night by name": f"{teams.night.get_absolute_url()}?by=name",
        "night's results": f"{season.nights.first().get_absolute_url()}?by=results",
        "finished table": season.sittings.first().tables.first().get_absolute_url(),
        "team sheets": reverse("sitting_sheets", args=[teams.pk]),
        "sheets of 30 rounds": reverse("sitting_sheets", args=[long_games.pk]),
        "sheets of 40 rounds": reverse("sitting_sheets", args=[longer_games.pk]),
        "blank sheet": reverse("blank_sheet", args=[teams.competition_id]),
        "season's rules": reverse("competition_rules", args=[teams.competition_id]),
        "mat": reverse("preset_mat", args=["classic"]),
        "how to play": reverse("how_to_play"),
        "knock-out of 32": _bracket(owner, club, 32, 31, format="knockout", table_size=2),
        "knock-out of 48": _bracket(owner, club, 48, 8, format="knockout", table_size=2),
        "double elimination of 32": _bracket(owner, club, 32, 24, format="double_elimination", table_size=2),
        "knock-out at fours": _bracket(owner, club, 48, 6, format="knockout", table_size=4),
        "round robin of 24": _bracket(owner, club, 24, 24, format="round_robin", table_size=2),
        "swiss of 32": _bracket(owner, club, 32, 16, format="swiss", table_size=4),
    }
