"""An online night that runs itself, on a laptop and on the production stack."""

from collections import Counter
from types import SimpleNamespace

import pytest
import requests
from playwright.sync_api import expect

from games import verify
from tests.browser.playing import is_over, phone, play_until, tap
from tests.support.browser import press
from tests.support.compose import Compose
from tests.support.servers import program

NAMES = ["Ada", "Bao", "Carys", "Dev", "Eve", "Femi", "Gus"]
SET_UP = f"""
import datetime as dt, json
from django.test import Client
from league.clubs.services import add_players, create_club
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.creating import create_competition
owner = User.objects.create(username="pat")
club = create_club(owner, name="The Crown", visibility="listed", name_order="first_name_first")
players = add_players(owner, club, {NAMES!r})
season = create_competition(owner, club, name="Winter", format="season", options={{"rounds": 3, "first_layout": 5}})
schedule_night(owner, season, club.today(), dt.time(19, 30)).attendance.set(players)
client = Client()
client.force_login(owner)
print(client.cookies["sessionid"].value)
"""


@pytest.fixture
def on_a_laptop(new_site):
    site = new_site().start("--workers", "1")
    return SimpleNamespace(url=site.url, session=site.shell(SET_UP), certificate=True)


@pytest.fixture
def behind_caddy(tmp_path, postgres, redis):
    program("caddy")
    compose = Compose(tmp_path, postgres, redis)
    try:
        certificate = compose.start()
        yield SimpleNamespace(url=compose.url, session=compose.shell(SET_UP), certificate=certificate)
    finally:
        compose.stop_all()


def _tap_or_come_back(page):
    # On a busy machine, a player who is there can still miss two moves.
    page.evaluate("document.querySelector('#game-notes button')?.click()")
    tap(page)


@pytest.mark.parametrize("stack", ["on_a_laptop", "behind_caddy"])
def test_seven_play_two_games_with_a_no_show_and_a_closed_laptop_and_no_organiser(request, new_page, stack):
    site = request.getfixturevalue(stack)
    options = {"ignore_https_errors": True, "reduced_motion": "reduce"}

    def get(path):
        return requests.get(f"{site.url}/api/v1/{path}", verify=site.certificate, timeout=60).json()

    organiser = new_page(**options)
    organiser.context.add_cookies([{"name": "sessionid", "value": site.session, "url": site.url}])
    organiser.goto(f"{site.url}/nights/1/online/")
    # The shortest limit that the form offers would add half a minute of waiting.
    organiser.get_by_label("Time limit for a move").evaluate(
        "(menu) => menu.add(new Option(5, 5, true, true))"
    )
    organiser.get_by_label("Games tonight").select_option("2")
    press(organiser, "Put the whole night online")
    for words in (
        "Back to the night",
        "Tick off who came",
        "Seat them",
        "Publish",
        "Send the players their links",
    ):
        press(organiser, words)
    links = {name: organiser.get_by_role("textbox", name=f"Link for {name}").input_value() for name in NAMES}
    press(organiser, "See who has come")

    four, three = sorted(get("tables/")["results"], key=lambda table: -len(table["seats"]))
    no_show = four["seats"][0]["name"]
    leaver = three["seats"][1]["name"]
    pages = {name: phone(new_page, links[name], **options) for name in NAMES if name != no_show}
    expect(pages[four["seats"][1]["name"]].locator("#game-clock")).to_contain_text("Clock starts in 0:")
    # A loose match for "Eve" would also find every row that offers "Never came".
    no_shows_row = organiser.locator(".person", has=organiser.get_by_text(no_show, exact=True))
    expect(no_shows_row).to_contain_text(["not connected no move yet to move, 0:"], use_inner_text=False)

    laptop = pages[leaver]
    play_until(
        pages.values(), lambda: "Round 2" in laptop.locator("#game-round").text_content(), _tap_or_come_back
    )
    laptop.context.set_offline(True)
    stayers = [page for page in pages.values() if page != laptop]
    play_until(stayers, lambda: "playing for them" in no_shows_row.text_content(), _tap_or_come_back)
    play_until(stayers, lambda: all(map(is_over, stayers)), _tap_or_come_back)
    expect(organiser.locator("#next-game")).to_contain_text("Game 2 of 2 starts in")
    expect(stayers[0].locator("#game-countdown")).to_contain_text("The next game starts in")
    for page in stayers:
        expect(page.locator("#game-title")).to_contain_text("game 2", timeout=60_000)
    play_until(stayers, lambda: all(map(is_over, stayers)), _tap_or_come_back)
    expect(stayers[0].locator("#game-ending")).to_contain_text("There are no more games")
    expect(organiser.locator("#next-game")).to_have_text("That was tonight’s last game.")

    points, league_points, games = Counter(), Counter(), Counter()
    for table in get("tables/")["results"]:
        record = get(f"tables/{table['id']}/games/1/record/")
        scores = dict(zip(record["players"], verify(record).sheet.points, strict=True))
        scores.pop(no_show, None)
        for name, score in scores.items():
            beaten = [
                (score > other) + (score == other) / 2 for rival, other in scores.items() if rival != name
            ]
            points[name] += score
            league_points[name] += 100 * sum(beaten) / len(beaten)
            games[name] += 1
    assert games == {name: 1 if name == leaver else 2 for name in pages}
    rows = get("competitions/1/standings/")["results"]
    assert {row["name"]: (row["played"], row["tournament_points"], row["league_points"]) for row in rows} == {
        name: (games[name], points[name], pytest.approx(league_points[name])) for name in pages
    }
    assert [row["score"] for row in rows] == pytest.approx(sorted(league_points.values(), reverse=True))

    laptop.context.set_offline(False)
    expect(laptop.locator("#game-ending .mine")).to_contain_text("stood in for")
