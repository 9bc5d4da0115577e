import json
import re

import pytest
from django.urls import reverse

from games import house_bot, play, verify
from league.competitions.models import Table
from league.competitions.nights import publishing
from league.competitions.scoring.table_pad import record_game
from league.competitions.setup.settings import update_competition
from tests.support.bots import play_bracket
from tests.support.tables import score


def text(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


@pytest.mark.parametrize(
    ("preset", "said", "unsaid"),
    [
        ("classic", "Players 2 3 4 5 6 Decks 1 1 1 2 2", "gives way"),
        ("trash", "A wild gives way", "one more turn"),
        ("easy", "Take out the queens, kings and jokers", "never fit"),
        ("kids", "Nothing is wild", "are wild"),
        ("kings-wild", "Jacks and queens never fit", "Jacks are wild"),
        ("reverse", "one card more", "fewer"),
        ("team", "Players 4 6 Decks 2 2", "Players 2"),
        ("speed", "There are no turns", "clockwise"),
    ],
)
def test_the_rules_page_words_the_options(client, preset, said, unsaid):
    page = text(client.get(reverse("preset_rules", args=[preset])))
    assert said in page
    assert unsaid not in page


def test_only_the_kids_mat_is_coloured(client):
    kids, classic = (client.get(reverse("preset_mat", args=[name])).text for name in ("kids", "classic"))
    assert (kids.count('class="spot"'), classic.count('class="spot"')) == (6, 10)
    assert ("coloured" in kids, "coloured" in classic) == (True, False)


def test_the_form_saves_house_rules_and_shows_them_again(client, owner, season):
    client.force_login(owner)
    update_competition(owner, season, options={"rounds": 45, "wild": "K"})
    url = reverse("edit_competition", args=[season.pk])
    shown = {field.name: field.value() for field in client.get(url).context["form"] if field.value()}
    assert client.post(url, shown | {"removed": "JQ"}).status_code == 302
    season.refresh_from_db()
    assert (season.rules.rounds, season.rules.wild, season.rules.removed) == (45, "K", "JQ")
    assert "four or six" in client.post(url, shown | {"teams": "True", "table_size": 3}).text


def test_a_game_keeps_its_own_rules_page(client, owner, season, table):
    update_competition(owner, season, preset="kings-wild")
    assert "Jacks are wild" in client.get(reverse("table_rules", args=[table.pk])).text
    assert "Kings are wild" in client.get(reverse("competition_rules", args=[season.pk])).text


def test_pairs_have_one_column(client, owner, season, night):
    update_competition(owner, season, preset="team")
    table = publishing.publish(owner, night).tables.first()
    score(owner, table, [3])
    client.force_login(owner)
    page = client.get(table.get_absolute_url())
    assert [column["points"] for column in page.context["grid"]["columns"]] == [10, 0]
    assert " & " in page.context["grid"]["columns"][0]["name"]


def test_records_download_from_the_site_and_the_api(client, api_as, owner, table, bracket):
    assert client.get(reverse("game_record", args=[table.pk, 1])).status_code == 404
    record_game(owner, table, play(table.rules, [house_bot("greedy")] * 4, "seed"))
    play_bracket(owner, bracket, "greedy", "random")
    for each, number in [(table, 1), (Table.objects.get(sitting__competition=bracket), 40)]:
        record = json.loads(client.get(reverse("game_record", args=[each.pk, number])).text)
        url = f"/api/v1/tables/{each.pk}/games/{number}/"
        assert api_as(None).get(url + "record/").json() == record
        assert verify(record).sheet.places() == api_as(None).get(url).json()["places"]
