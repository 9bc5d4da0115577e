"""No page and no list asks the database more as a season grows."""

import datetime as dt

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from league.clubs.models import Player
from league.clubs.rosters.reading import Person
from league.clubs.services import add_players, create_club
from league.competitions.brackets.entries import enter_players
from league.competitions.from_players.links import give_links
from league.competitions.from_players.reports import report_result
from league.competitions.from_players.sign_ups import open_sign_ups, sign_up
from league.competitions.models import Table
from league.competitions.nights.attendance import change_attendance
from league.competitions.nights.publishing import publish
from league.competitions.nights.schedule import schedule_night
from league.competitions.past_results.saving import Request, import_past_season
from league.competitions.scoring.totals_only import write_totals
from league.competitions.setup.creating import create_competition
from league.competitions.setup.groups import split_into_groups, start_groups
from league.competitions.setup.tiers import open_tiers
from league.keys.tables import key_of
from tests.support.big_season import big_season

pytestmark = pytest.mark.slow

LISTS = (
    "clubs",
    "players",
    "competitions",
    "entries",
    "nights",
    "sittings",
    "tables",
    "wishes",
    "organisers",
    "bots",
    "divisions",
    "adjustments",
    "houses",
    "events",
    "imports",
    "sign-up-links",
)


def counted(queries):
    # The first request of a minute makes its count's row, at either size.
    return sum("ratecount" not in each["sql"] and "SAVEPOINT" not in each["sql"] for each in queries)


def queries_for(client, api, paths):
    counts = []
    for start, ends in paths.items():
        for end in ends:
            with CaptureQueriesContext(connection) as queries:
                assert (api if start.startswith("/api") else client).get(start + end).status_code == 200
            counts.append((start + end, counted(queries)))
    return counts


def grown(small, large):
    # A ranking reads who has met whom only if some are level, which is more likely in a larger field.
    return [(one, other) for one, other in zip(small, large, strict=True) if not 0 <= other[1] - one[1] <= 1]


def queries_by_page(client, api, owner, players):
    night = big_season(owner, players)
    season, sitting = night.competition, night.sittings.last()
    table, player = season.sittings.first().tables.first(), season.club.players.first()
    paths = {
        "/": [""],
        season.club.get_absolute_url(): [
            "",
            "audit/",
            "share/",
            "players/",
            "seating/",
            "screen/",
            "honours/",
            "divisions/",
        ],
        season.get_absolute_url(): [
            "",
            "nights/",
            "nights.ics",
            "settings/",
            "wishes/",
            "points/",
            "points/brought-forward/",
        ],
        night.get_absolute_url(): [
            "",
            "?by=name",
            "?by=results",
            "projector/",
            "attendance/",
            "latecomer/",
            "close/",
        ],
        f"/sittings/{sitting.pk}/": ["paper/"],
        table.get_absolute_url(): ["", "sheet/"],
        player.get_absolute_url(): ["", "edit/"],
        "/api/v1/": [f"{rows}/" for rows in LISTS],
        f"/api/v1/competitions/{season.pk}/": ["standings/", "export/standings.csv/"],
        f"/api/v1/players/{player.pk}/": ["history/", "head-to-head/"],
    }
    counts = queries_for(client, api, paths)
    with CaptureQueriesContext(connection) as queries:
        headers = {"Authorization": f"Bearer {key_of(sitting.tables.first())}"}
        assert (
            client.post(
                "/api/v1/pad/rounds/", {"deal": 1, "cleared": [1]}, "application/json", headers=headers
            ).status_code
            == 200
        )
    return [*counts, ("a round", counted(queries))]


def test_queries_are_the_same_for_50_players_and_for_500(client, api, owner, monkeypatch):
    # Both sizes then count as large, and so take the same path.
    monkeypatch.setattr("league.competitions.standings.honours._MOST_RANKED_LIVE", 10)
    client.force_login(owner)
    counts = []
    for players in (50, 500):
        with transaction.atomic():
            counts.append(queries_by_page(client, api, owner, players))
            transaction.set_rollback(True)
    assert grown(*counts) == []
    assert max(count for _, count in counts[1]) < 50


def leagues_of_every_shape(owner, size):
    """Make four groups, three tiers, houses and a past season, and return their pages."""
    club = create_club(owner, name="Shapes", visibility="listed", name_order="first_name_first")
    players = add_players(owner, club, [f"Player{number} Surname" for number in range(size)])
    people = [Person(each.name_parts, "", row, house=f"House {row % 4}") for row, each in enumerate(players)]
    scores = {each.row: {dt.date(2020, 1, day): each.row * day for day in (7, 14)} for each in people}
    past = import_past_season(owner, club, "Past", Request(people, scores)).season

    tiers = open_tiers(owner, club, name="Tiers", tiers=3)
    night = schedule_night(owner, tiers.competitions.last(), club.today(), dt.time(19))
    change_attendance(owner, night, arrived=[player.pk for player in players])
    for each in night.in_the_room:
        for table in publish(owner, each).tables.all():
            write_totals(owner, table, [45, 34, 19, 10], odd="keep")

    cup = create_competition(
        owner, club, name="Cup", format="knockout", table_size=2, first_due=dt.date(2020, 1, 1)
    )
    enter_players(owner, cup, players)
    groups = split_into_groups(owner, cup, groups=4, qualifiers=2)
    start_groups(owner, groups)
    for table in Table.objects.filter(sitting__competition__event=groups, sitting__number=1, is_bye=False):
        report_result(table.seats.first().entry.player, table, totals=[55, 0])
    give_links(owner, club)
    link = open_sign_ups(owner, club, None)
    for number in range(size):
        sign_up(link, f"New{number}", "Comer")
    return {
        club.get_absolute_url(): [
            "",
            "honours/",
            "houses/",
            "players-links/",
            "slips/",
            "reports/",
            "sign-ups/",
            "past-results/",
            "screen/",
        ],
        past.get_absolute_url(): [""],
        past.nights.first().get_absolute_url(): [""],
        tiers.get_absolute_url(): ["", "players/", "projector/"],
        night.competition.get_absolute_url(): [""],
        night.get_absolute_url(): ["", "attendance/"],
        groups.get_absolute_url(): ["", "projector/"],
        cup.get_absolute_url(): ["", "feeds/"],
        f"/my/{Player.objects.get(pk=players[0].pk).link.key}/": [""],
        f"/api/v1/competitions/{cup.pk}/": ["", "field/"],
        f"/api/v1/competitions/{night.competition_id}/": ["houses/", "standings/"],
        f"/api/v1/clubs/{club.pk}/": ["reports/"],
    }


def test_queries_do_not_grow_with_the_field_of_groups_tiers_houses_or_sign_ups(client, api, owner):
    client.force_login(owner)
    counts = []
    for size in (24, 48):
        with transaction.atomic():
            counts.append(queries_for(client, api, leagues_of_every_shape(owner, size)))
            transaction.set_rollback(True)
    assert grown(*counts) == []
