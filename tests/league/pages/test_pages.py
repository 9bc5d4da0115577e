import re

import pytest
from django.core.management import call_command
from django.urls import reverse

from league.clubs.services import update_club, update_player
from league.clubs.sharing import replace_share_key
from league.competitions.models import Table
from tests.support.bots import play_bracket
from tests.support.pages import crawl
from tests.support.tables import score

HOSTILE = '<script>alert("x")</script>'


@pytest.fixture
def busy_club(owner, players, table, bracket):
    update_player(owner, players[0], alias=HOSTILE, name=HOSTILE)
    score(owner, table, [1, 2], [], [3], stop=True)
    play_bracket(owner, bracket, "greedy", "random", "counter")


@pytest.mark.parametrize("signed_in", [False, True])
@pytest.mark.slow
def test_every_link_works_and_names_stay_text(client, owner, busy_club, signed_in):
    if signed_in:
        client.force_login(owner)
    pages = crawl(client)
    assert {path: page.status_code for path, page in pages.items() if page.status_code != 200} == {}
    assert {table.get_absolute_url() for table in Table.objects.all()} <= set(pages)
    assert not any(HOSTILE in page.text for page in pages.values() if "html" in page["Content-Type"])
    assert any(b"&lt;script&gt;" in page.getvalue() for page in pages.values())


@pytest.mark.slow
def test_a_private_club_has_no_public_page(client, owner, club, busy_club):
    paths = [
        path for path in crawl(client) if re.match(r"/(clubs|competitions|nights|tables|players)/\d", path)
    ]
    update_club(owner, club, visibility="private")
    assert len(paths) > 20
    assert {client.get(path).status_code for path in paths} == {404}
    assert club.name not in client.get("/").text


def test_an_outsider_cannot_score(client, outsider, table):
    client.force_login(outsider)
    assert client.post(reverse("write_sheet", args=[table.pk]), {"line": 1, "save": ""}).status_code == 403
    assert not table.rounds.exists()


def test_an_unchanged_poll_gets_a_304(client, owner, table):
    poll = {"X-Refresh": "true", "If-None-Match": client.get(table.get_absolute_url()).context["etag"]}
    assert client.get(table.get_absolute_url(), headers=poll).status_code == 304
    score(owner, table, [1])
    assert client.get(table.get_absolute_url(), headers=poll).status_code == 200


def test_a_refused_form_keeps_what_was_typed(client, owner, club):
    client.force_login(owner)
    page = client.post(reverse("add_players", args=[club.pk]), {"names": "Zed\n" + "y" * 90}).text
    assert "Row 2" in page
    assert "Zed" in page


def test_the_season_form_explains_the_two_rankings(client, owner, club):
    client.force_login(owner)
    page = client.get(reverse("new_season", args=[club.pk])).text
    assert "favour small tables" in page
    assert "League points" in page


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out


def test_visitors_share_a_nights_page_only_while_it_is_current_and_they_may_see_it(
    client, owner, club, night, table
):
    url = night.get_absolute_url()
    poll = {"X-Refresh": "true", "If-None-Match": client.get(url)["ETag"]}
    assert client.get(url, headers=poll).status_code == 304
    score(owner, table, [1])
    assert "Round 2 of 10" in client.get(url, headers=poll).text
    update_club(owner, club, visibility="unlisted")
    assert client.get(url).status_code == 404
    by_link = f"{url}?key={club.share_key}"
    assert client.get(by_link).status_code == 200
    replace_share_key(owner, club)
    assert client.get(by_link).status_code == 404
