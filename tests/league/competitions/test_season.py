import csv
import datetime as dt
import io

import pytest
from django.urls import reverse
from icalendar import Calendar
from openpyxl import load_workbook

from league.clubs.services import update_player
from league.competitions.nights import drafts, publishing
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.creating import create_competition
from league.competitions.setup.settings import update_competition
from league.competitions.standings.competitions import standings
from league.competitions.standings.histories import head_to_head
from tests.league.api.calls import call
from tests.league.helpers import score


def test_weekly_nights_keep_their_time_across_a_clock_change(api, client, season):
    weekly = {"competition": season.pk, "date": "2027-03-16", "time": "19:30", "weeks": 4}
    made = call(
        api, "post", "nights/weekly/", 201, skip=["2027-03-23"], move={"2027-04-06": "2027-04-07"}, **weekly
    )
    assert [night["date"] for night in made] == ["2027-03-16", "2027-03-30", "2027-04-07"]
    assert "already a night" in call(api, "post", "nights/weekly/", 400, **weekly)["detail"]

    feed = Calendar.from_ical(client.get(reverse("calendar", args=[season.pk])).content)
    starts = [event.start for event in feed.walk("VEVENT")]
    assert [f"{start:%H:%M}" for start in starts] == ["19:30"] * 3
    assert [start.astimezone(dt.UTC).hour for start in starts] == [19, 18, 18]
    assert len(feed.walk("VTIMEZONE")) == 1
    assert client.get(season.get_absolute_url()).text.count("19:30") == 3


def test_the_page_skips_and_moves_dates(client, owner, season):
    client.force_login(owner)
    url = client.post(
        reverse("new_night", args=[season.pk]), {"date": "2027-01-05", "time": "19:30", "weeks": 3}
    ).url
    assert 'value="2027-01-19"' in client.get(url).text
    client.post(
        url,
        {"on_1": "on", "date_1": "2027-01-05", "date_2": "2027-01-12", "on_3": "on", "date_3": "2027-01-20"},
    )
    assert [night.date.day for night in season.nights.all()] == [5, 20]


@pytest.fixture
def two_nights(owner, season, players):
    """Ada scores 10 and 0, Bao 0 and 19, and Carys 10 and a sit-out."""
    ada, bao, carys = (player.pk for player in players[:3])
    for day, table, resting, rounds in [
        (5, [ada, bao, carys], [], [[1, 3]]),
        (12, [ada, bao], [carys], [[2], [2]]),
    ]:
        night = schedule_night(owner, season, dt.date(2027, 1, day), dt.time(19, 30))
        drafts.set_draft(owner, night, [table], resting)
        score(owner, publishing.publish(owner, night).tables.get(), *rounds, stop=True)


def test_standings_show_movement_sit_outs_and_the_nights_that_count(client, owner, season, two_nights):
    season.refresh_from_db()
    rows = [(row.entry.name, row.score, row.movement) for row in standings(season)]
    assert rows == [("Carys", 20, 0), ("Bao", 19, 1), ("Ada", 10, -2)]
    update_competition(owner, season, best_nights=1)
    bao, carys, ada = standings(season)
    assert [(night.score, night.counts) for night in bao.nights] == [(0, False), (19, True)]
    page = client.get(season.get_absolute_url()).text
    assert (ada.rank, carys.rank, page.count("<polyline"), "best night" in page) == (2, 2, 3, True)
    assert client.get(reverse("night_by_night", args=[season.pk])).text.count("not counted") == 3


def test_a_tied_row_says_what_separated_it(client, owner, season, sitting):
    first, second, _ = sitting.tables.all()
    score(owner, first, [1], stop=True)
    score(owner, second, [1, 2], [1], stop=True)
    page = client.get(season.get_absolute_url()).text
    assert "Level, split by wins" in page
    assert "Ties are broken by wins, then head-to-head, then league points" in page


def test_head_to_head(players, two_nights):
    records = [(str(each.opponent), each.ahead, each.level, each.behind) for each in head_to_head(players[0])]
    assert records == [("Bao", 1, 0, 1), ("Carys", 0, 1, 0)]


def test_a_new_season_copies_the_last_ones_settings_and_roster(
    client, owner, club, season, players, two_nights
):
    update_competition(owner, season, best_nights=6, tie_breaks=["nights"], options={"wild": "K"})
    update_player(owner, players[1], is_active=False)
    client.force_login(owner)
    shown = client.get(reverse("new_season", args=[club.pk])).context["form"]
    assert [shown[name].value() for name in ("best_nights", "wild", "tie_breaks")] == [6, "K", ["nights"]]
    spring = create_competition(owner, club, name="Spring", format="season")
    assert (spring.best_nights, spring.tie_breaks, spring.rules.wild) == (6, ["nights"], "K")
    assert sorted(entry.name for entry in spring.entries.all()) == ["Ada", "Carys"]


def test_exports_keep_a_name_that_looks_like_a_formula_as_text(client, owner, season, players, two_nights):
    update_player(owner, players[2], alias="=1+Zoë")
    client.force_login(owner)

    def get(name):
        return client.get(reverse("export", args=[season.pk, name])).content

    assert get("standings.csv").startswith("\ufeffRank,Name,Score".encode())
    rounds = list(csv.reader(io.StringIO(get("rounds.csv").decode("utf-8-sig"))))
    assert rounds[3] == ["2027-01-05", "1", "1", "1", "3", "'=1+Zoë", "10", "2", "10", "10", ""]
    rank, name, total = load_workbook(io.BytesIO(get("standings.xlsx"))).active[2][:3]
    assert (rank.value, name.value, name.data_type, total.value) == (1, "=1+Zoë", "s", 20)
    assert load_workbook(io.BytesIO(get("rounds.xlsx"))).active["A2"].value == dt.datetime.fromisoformat(
        "2027-01-05"
    )

    page = get("results.html").decode()
    assert (page.count("<details>"), "=1+Zoë" in page) == (2, True)
    assert [outside for outside in ("href=", "src=", "@import", "url(") if outside in page] == []
