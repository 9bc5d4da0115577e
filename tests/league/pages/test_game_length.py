"""The rules page and the printed score sheet describe the game that will be played."""

import html
import re
from copy import deepcopy
from itertools import product

import pytest
from django.urls import reverse

from games.rules import Rules
from games.scoring import Sheet
from league.competitions.nights import publishing
from league.competitions.nights.closing import shorten_games
from league.competitions.setup.settings import update_competition
from league.pages.game.length import game_length
from tests.league.pages.test_rules import text
from tests.support.tables import seats


def lengths_by_the_scorer(sheet):
    if sheet.over:
        return {sheet.rounds}
    lengths = set()
    for side in range(sheet.sides):
        after = deepcopy(sheet)
        after.add_round([side])
        lengths |= lengths_by_the_scorer(after)
    return lengths


@pytest.mark.parametrize(("players", "teams"), [(2, False), (3, False), (4, True)])
def test_a_games_length_is_what_the_scorer_allows(players, teams):
    endings = [(None, "clearers"), *product((1, 2, 4, 10), ("clearers", "everyone"))]
    for (first, last), (rounds, advance) in product([(3, 1), (1, 2), (5, 5)], endings):
        rules = Rules(first_layout=first, last_layout=last, rounds=rounds, advance=advance, teams=teams)
        lengths = lengths_by_the_scorer(Sheet(rules, players))
        length = game_length(rules, players)
        assert (length.most_rounds, length.can_end_sooner) == (max(lengths), len(lengths) > 1)


@pytest.mark.parametrize(
    ("options", "limit", "on_the_rules", "on_the_sheet", "lines"),
    [
        ({}, None, "Who wins The most points after 10 rounds win. Equal", "Play 10 rounds.", 12),
        ({}, 5, "shortened to 5 rounds. The most points after 5 rounds win. Equal", "Play 5 rounds.", 7),
        ({}, 12, "Who wins The most points after 10 rounds win. Equal", "Play 10 rounds.", 12),
        ({"last_layout": 10}, None, "Who wins The game is one round, and the most", "Play 1 round.", 3),
        ({"last_layout": 10, "rounds": None}, None, "one round, and the first to clear", "Play 1 round.", 3),
        ({"last_layout": 8, "advance": "everyone"}, None, "after 3 rounds win. Equal", "Play 3 rounds.", 5),
        ({"last_layout": 9}, None, "ends once a layout of 9 is cleared", "Play until a layout of 9 is", 7),
        ({"rounds": 30}, None, "after 30 rounds win. The game ends sooner", "Play 30 rounds, or until", 32),
        ({"rounds": None}, None, "Who wins The first to clear a layout of 1", "Play until a layout of 1", 24),
        ({"rounds": None}, 5, "cleared the most layouts after round 5 wins", "Play 5 rounds.", 7),
        ({"rounds": None}, 12, "If nobody has won after round 12", "Play 12 rounds, or until", 14),
    ],
)
def test_both_pages_give_the_rounds_that_will_be_played(
    client, owner, season, night, options, limit, on_the_rules, on_the_sheet, lines
):
    update_competition(owner, season, options={"rounds": 10} | options)
    table = publishing.publish(owner, night).tables.first()
    shorten_games(owner, night, limit)
    client.force_login(owner)
    assert on_the_rules in text(client.get(reverse("table_rules", args=[table.pk])))
    sheet = client.get(reverse("table_sheet", args=[table.pk]))
    assert on_the_sheet in text(sheet)
    assert sheet.text.count("<tr><td></td>") == lines


def test_a_game_shortened_to_one_round_has_no_next_round(client, owner, night, table):
    shorten_games(owner, night, 1)
    assert "next round" not in client.get(reverse("table_rules", args=[table.pk])).text


@pytest.mark.parametrize(
    ("preset", "dealt", "spaces"), [("reverse", 1, 10), ("kids", 6, 6), ("team", 20, 10)]
)
def test_the_rules_picture_the_first_deal_and_the_mat_the_largest(client, preset, dealt, spaces):
    assert client.get(reverse("preset_rules", args=[preset])).text.count("card down") == dealt
    assert client.get(reverse("preset_mat", args=[preset])).text.count('class="spot"') == spaces


def test_a_friendlys_mat_leads_back_to_its_rules(client):
    mat = client.get(reverse("friendly_mat"), {"preset": "classic", "options": '{"first_layout": 7}'})
    link = html.unescape(re.search(r'href="\.\./([^"]*)">The rules', mat.text)[1])
    assert "deal each player 7 cards" in text(client.get(f"/play/{link}"))


def test_a_team_sheet_gives_a_pairs_cards_and_both_its_seats(client, owner, season, night):
    update_competition(owner, season, preset="team", table_size=6)
    table = publishing.publish(owner, night).tables.first()
    client.force_login(owner)
    names = seats(table)
    sheet = html.unescape(text(client.get(reverse("table_sheet", args=[table.pk]))))
    assert "Each pair starts with 20 cards, in two sets of 10." in sheet
    for first, second in [(1, 4), (2, 5), (3, 6)]:
        assert f"Seats {first} and {second} {names[first - 1]} & {names[second - 1]}" in sheet
    blank = text(client.get(reverse("blank_sheet", args=[season.pk])))
    assert re.findall(r"Seats? \d(?: and \d)?", blank) == ["Seats 1 and 4", "Seats 2 and 5", "Seats 3 and 6"]
