"""Groups at home, tiers and past seasons. Each result is checked against one that the test works out by itself."""

import re
from collections import Counter
from itertools import product
from random import Random

from playwright.sync_api import expect

from tests.support.browser import NAMES, fits_the_screen, press, sign_in


def organiser(site, new_page, path):
    page = new_page()
    sign_in(page, site, "pat", site.url)
    page.goto(site.url + path)
    return page


def cells_of(table):
    rows = table.locator("tbody tr:not(.remarks)").all()
    return [[" ".join(text.split()) for text in row.locator("th, td").all_text_contents()] for row in rows]


def first_word(text):
    return text.split()[0]


def games_in_play(site, competition):
    """Return each table with its players' first names, in the order of their seats."""
    tables = site.owner.all(f"tables/?competition={competition}")
    playing = [table for table in tables if table["status"] == "playing"]
    return [(table["id"], [first_word(seat["name"]) for seat in table["seats"]]) for table in playing]


# Whoever is earlier in this list wins any game, except that the second beats the first.
BY_SKILL = [f"{letter}{ending}" for ending in ("ora", "ilo", "ana") for letter in "PRSTVWYZ"]
UPSET = BY_SKILL[1], BY_SKILL[0]


def winner_and_loser(names):
    return UPSET if set(names) == set(UPSET) else tuple(sorted(names, key=BY_SKILL.index))


def report(phone, link, table, names, winner):
    phone.goto(f"{link}tables/{table}/")
    for name in names:
        phone.get_by_label(re.compile(f"^{name}")).fill("19" if name == winner else "0")
    press(phone, "Send it")
    expect(phone.locator(f"#table-{table}")).to_contain_text("It counts once")


def judge(phone, link, table, words):
    phone.goto(link)
    phone.locator(f"#table-{table}").get_by_role("button", name=words).click()


def play_at_home(site, phone, links, competition):
    """Report and confirm every game that is open. Return each one's winner and loser."""
    results = []
    for table, names in games_in_play(site, competition):
        winner, loser = winner_and_loser(names)
        report(phone, links[winner], table, names, winner)
        judge(phone, links[loser], table, "That is right")
        expect(phone.locator(f"#table-{table}")).to_have_count(0)
        results.append((winner, loser))
    return results


def test_24_sign_up_play_groups_at_home_and_finish_a_knock_out(site, new_page):
    fields = {"format": "knockout", "table_size": 2, "options": {"rounds": 2}, "third_place": True}
    cup = site.owner.post("competitions/", club=1, name="Home cup", **fields)["id"]
    page, phone = organiser(site, new_page, f"/competitions/{cup}/"), new_page()
    press(page, "Sign-ups")
    page.get_by_label("Most places").fill("24")
    press(page, "Make the link")
    [path] = set(re.findall(r"/sign-up/[\w-]+/", page.content()))
    phone.goto(site.url + path)
    for name in [*BY_SKILL, "Late"]:
        phone.get_by_label("first name").fill(name)
        phone.get_by_label("Family name").fill("Home")
        press(phone, "Sign up")
        expect(phone.get_by_label("first name")).to_have_value("")
    expect(phone.get_by_text("you are on the waiting list")).to_be_visible()
    assert site.owner.all(f"entries/?competition={cup}") == []
    page.reload()
    press(page, "Accept 24 at once")
    expect(page.locator("#requests li")).to_have_count(1)

    page.goto(f"{site.url}/competitions/{cup}/")
    press(page, "Play groups first")
    page.get_by_label("How many groups?").fill("8")
    press(page, "Make the groups")
    press(page, "Start the groups")
    expect(page.locator(".event table")).to_have_count(8)
    event = page.url
    page.goto(f"{site.url}/clubs/1/players-links/")
    press(page, "Make links for all")
    expect(page.get_by_role("link", name="Print the slips")).to_be_visible()
    links = {
        first_word(panel.locator("h2").inner_text()): site.url
        + re.search(r"/my/[\w-]+/", panel.inner_html())[0]
        for panel in page.locator("section.panel").all()
    }
    groups = [
        each["id"] for each in site.owner.all("competitions/?club=1") if each["format"] == "round_robin"
    ]

    # A loser claims the first game. The winner disputes it, and the organiser sees that it is held up.
    table, names = games_in_play(site, groups[0])[0]
    winner, loser = winner_and_loser(names)
    left_open = new_page()
    left_open.goto(links[winner])
    report(phone, links[loser], table, names, loser)
    expect(phone.get_by_role("button", name="That is right")).to_have_count(0)
    press(left_open, "That is wrong")
    expect(left_open.locator(f"#table-{table}")).to_contain_text("You say that this is wrong")
    assert fits_the_screen(left_open)
    page.goto(f"{site.url}/clubs/1/reports/")
    expect(page.get_by_role("heading", name="Disputed")).to_be_visible()

    group_of, wins = {}, Counter()
    for group in groups:
        for winner, loser in play_at_home(site, phone, links, group):
            group_of |= {winner: group, loser: group}
            wins[winner] += 1
    assert Counter(wins[name] for name in BY_SKILL) == {2: 8, 1: 8, 0: 8}

    page.goto(event)
    press(page, "Start the knock-out")
    expect(page.get_by_role("button", name="Start the knock-out")).to_have_count(0)
    first_games = play_at_home(site, phone, links, cup)
    assert [sorted(wins[name] for name in game) for game in first_games] == [[1, 2]] * 8
    quarters, semis, last = (play_at_home(site, phone, links, cup) for _ in range(3))
    assert all(group_of[one] != group_of[other] for one, other in first_games + quarters + semis)
    [final] = [game for game in last if set(game) == {winner for winner, _ in semis}]
    [for_third] = [game for game in last if set(game) == {loser for _, loser in semis}]
    assert final == UPSET

    phone.goto(f"{site.url}/competitions/{cup}/")
    top = [(row[0], first_word(row[1])) for row in cells_of(phone.locator("#standings"))[:4]]
    assert top == list(zip("1234", [*final, *for_third], strict=True))


# Each player has points for three nights, and no two have the same sum. None is 0, since a whole table's cannot be.
_BY_SUM = {sum(points): points for points in product([10, 19, 27, 34, 40, 45], repeat=3)}
POINTS = dict(zip(map(first_word, NAMES), Random(3).sample(list(_BY_SUM.values()), len(NAMES)), strict=True))


def test_three_tiers_share_their_nights_and_the_right_players_move(site, new_page):
    site.owner.call("DELETE", "competitions/1/")
    page = organiser(site, new_page, "/clubs/1/")
    press(page, "Open a season")
    press(page, "open it in tiers")
    page.get_by_label("Name").first.fill("Spring")
    page.get_by_label("How many tiers?").fill("3")
    press(page, "Choose who is in each")
    press(page, "Save")
    expect(page.get_by_role("heading", name="Spring", level=1)).to_be_visible()
    event = page.url
    tiers = sorted(each["id"] for each in site.owner.all("competitions/?club=1"))
    for tier in tiers:
        site.owner.call("PATCH", f"competitions/{tier}/", ranking="tournament_points")
    members = [
        {first_word(entry["name"]) for entry in site.owner.all(f"entries/?competition={tier}")}
        for tier in tiers
    ]
    assert [len(each) for each in members] == [9, 9, 8]
    nights = site.owner.post("nights/weekly/", competition=tiers[0], date="2020-01-07", time="19:30", weeks=3)

    totals = Counter()
    for number, night in enumerate(nights):
        page.goto(f"{site.url}/nights/{night['id']}/attendance/")
        press(page, "Tick everyone")
        press(page, "Seat them")
        for _ in tiers:
            page.get_by_role("button", name="Publish").first.click()
            page.wait_for_load_state()
            if not page.get_by_role("button", name="Publish").count():
                break
        for tier, own in zip(tiers, members, strict=True):
            for table, names in games_in_play(site, tier):
                assert set(names) <= own
                points = [POINTS[name][number] for name in names]
                site.owner.call("PUT", f"tables/{table}/totals/", totals=points, odd="keep")
                totals.update(dict(zip(names, points, strict=True)))
    assert dict(totals) == {name: sum(points) for name, points in POINTS.items()}

    in_order = [sorted(own, key=totals.get, reverse=True) for own in members]
    up = [set(), set(in_order[1][:2]), set(in_order[2][:2])]
    down = [set(in_order[0][-2:]), set(in_order[1][-2:]), set()]
    visitor = new_page()
    visitor.goto(event)
    assert fits_the_screen(visitor)
    for level, table in enumerate(visitor.locator(".standings table").all()):
        marked = {
            way: {first_word(text) for text in table.locator(f".goes-{way} th a").all_inner_texts()}
            for way in ("up", "down")
        }
        assert marked == {"up": up[level], "down": down[level]}
    assert level == 2

    page.goto(event)
    press(page, "Finish the tiers")
    page.get_by_label("Name of the next season").fill("Summer")
    press(page, "Finish the tiers")
    press(page, "Next: Summer")
    lists = page.locator("section p.panel")
    expect(lists).to_have_count(3)
    assert [set(re.findall(r"(\w+) S\.", text)) for text in lists.all_inner_texts()] == [
        members[0] - down[0] | up[1],
        members[1] - up[1] - down[1] | down[0] | up[2],
        members[2] - up[2] | down[1],
    ]


AUTUMN = """The Crown, autumn 2023

Name,House,03/10/2023,10/10/2023,07/11/2023,Total
Ivy Marsh,Red,55,-,10,65
Omar Reed,Blue,19,40,27,86
Amy Stone,Blue,0,45,,54
Ada Surname,Red,34,,45,79
"""
SPRING = """Player;Date;Points;House
Ivy Marsh;2024-02-06;40;Blue
Omar Reed;2024-02-06;45;Blue
Amy Stone;2024-02-06;10;Red
Ivy Marsh;2024-03-05;52;Blue
Amy Stone;2024-03-05;49;Red
"""


def race_on(page):
    """Return each line's rank after each night, read from the chart's own scale."""
    chart = page.locator(".race svg")
    rank_at = {text.get_attribute("y"): text.text_content() for text in chart.locator("> text[x='0']").all()}
    return {
        first_word(line.locator("text").text_content()): [
            int(re.sub(r"\D", "", rank_at[dot.get_attribute("cy")])) for dot in line.locator("circle").all()
        ]
        for line in chart.locator("g").all()
    }


def test_two_past_seasons_give_the_right_honours_houses_and_race(site, new_page):
    page = organiser(site, new_page, "/clubs/1/")

    def preview(sheet):
        page.goto(f"{site.url}/clubs/1/")
        press(page, "Import past results")
        file = {"name": "results.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
        page.get_by_label("A spreadsheet").set_input_files(file)
        press(page, "Preview")

    preview(SPRING)
    press(page, "Import the results")
    expect(page.get_by_role("heading", name="February to March 2024", level=1)).to_be_visible()
    assert cells_of(page.locator("#houses")) == [
        ["1", "Blue", "2", "137", "68.5"],
        ["2", "Red", "1", "59", "59"],
    ]
    assert race_on(page) == {"Ivy": [2, 1], "Amy": [3, 2], "Omar": [1, 3]}

    preview(AUTUMN)
    page.get_by_label("3 October").check()
    expect(page.get_by_text("row 6 (Amy Stone) has 54, not 45")).to_be_visible()
    assert fits_the_screen(page)
    page.get_by_label("Name of the past season").fill("Autumn 2023")
    page.get_by_label("Name of the past season").press("Enter")
    expect(page.get_by_role("heading", name="Autumn 2023 will be led by")).to_be_visible()
    press(page, "Import the results")
    expect(page.get_by_role("heading", name="Autumn 2023", level=1)).to_be_visible()
    assert cells_of(page.locator("#houses")) == [
        ["1", "Red", "2", "144", "72"],
        ["2", "Blue", "2", "131", "65.5"],
    ]
    assert race_on(page) == {"Omar": [3, 1, 1], "Ada": [2, 4, 2], "Ivy": [1, 2, 3], "Amy": [4, 3, 4]}

    visitor = new_page()
    visitor.goto(f"{site.url}/clubs/1/honours/")
    expect(visitor.locator("#champions .tile")).to_have_text(
        [
            "February to March 2024 Champion: Ivy M. Winning house: Blue",
            "Autumn 2023 Champion: Omar R. Winning house: Red",
        ]
    )
    records = " ".join(visitor.locator("#records").text_content().split())
    assert records == "Best night Ivy M. 55 points Most points Ivy M. 157 points"
