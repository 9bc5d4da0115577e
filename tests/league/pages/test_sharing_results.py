"""Results to pass on: the text for a group chat, a link's preview, and the frame for another site."""

import html
import re

import pytest
from django.utils import timezone

from league.clubs.services import update_club
from league.clubs.sharing import replace_share_key
from league.competitions.nights.closing import close_night
from league.competitions.setup.creating import create_competition
from league.publishing.models import Publication
from tests.support.tables import score


def in_textarea(page):
    return html.unescape(re.search(r"<textarea[^>]*>(.*?)</textarea>", page.text, re.S)[1])


@pytest.fixture
def closed(owner, sitting):
    for number, table in enumerate(sitting.tables.all(), 1):
        score(owner, table, *[[1]] * number, stop=True)
    close_night(owner, sitting.night, {})
    return sitting.night


def test_a_night_is_shared_only_once_it_is_closed(client, sitting):
    assert "once the night is closed" in client.get(f"/nights/{sitting.night_id}/share/", follow=True).text


def test_the_text_has_the_leaders_and_no_link_to_the_laptop(client, closed, sitting, settings):
    settings.SITE_URL = "http://192.168.1.7:8000"
    third, second, first = (table.seats.first().entry.name for table in sitting.tables.all())
    lines = in_textarea(client.get(f"/nights/{closed.pk}/share/")).splitlines()
    assert lines[:4] == [
        "The Crown: Tuesday 5 January 2027",
        f"1. {first}: 27",
        f"2. {second}: 19",
        f"3. {third}: 10",
    ]
    # The last two are level, so neither is left out.
    assert [line[:3] for line in lines[10:]] == ["10.", "10.", "In "]


def test_the_text_links_to_the_published_page_once_that_is_up_to_date(client, club, closed):
    publication = Publication.objects.create(
        club=club, address="https://example.org/", published_at=timezone.now()
    )
    link = f"https://example.org/nights/{closed.pk}.html"
    assert in_textarea(client.get(f"/nights/{closed.pk}/share/")).endswith(link)
    publication.changes.create(action="sheet corrected")
    assert link not in in_textarea(client.get(f"/nights/{closed.pk}/share/"))


def previewed(page):
    return {
        name: html.unescape(text)
        for name, text in re.findall(r'property="og:(\w+)" content="(.*?)"', page.text)
    }


def test_a_page_has_a_preview_whose_picture_anyone_can_fetch(client, owner, club, season):
    update_club(owner, club, name='The "Crown"')
    preview = previewed(client.get(season.get_absolute_url()))
    assert (preview["title"], preview["description"]) == (
        "Winter",
        'Standings and results of Winter, at The "Crown".',
    )
    assert preview["image"].startswith("http://testserver/")
    assert client.get(preview["image"]).getvalue().startswith(b"\x89PNG")


def test_an_unlisted_clubs_link_has_a_preview_without_its_venue(client, owner, club):
    update_club(owner, club, visibility="unlisted", venue="Secret Hall")
    page = client.get(f"/follow/{club.share_key}/", headers={"User-Agent": "WhatsApp/2.23.20.0"})
    assert (previewed(page)["title"], "Secret Hall" in page.text) == ("The Crown", False)


def test_only_the_embed_may_be_framed(client, season, table):
    framed, other = client.get(f"/competitions/{season.pk}/embed/"), client.get(season.get_absolute_url())
    assert ("X-Frame-Options" in framed, "frame-ancestors *" in framed["Content-Security-Policy"]) == (
        False,
        True,
    )
    assert (other["X-Frame-Options"], "frame-ancestors 'none'" in other["Content-Security-Policy"]) == (
        "DENY",
        True,
    )
    assert (framed.text.count("<tr data-player"), "<a " in framed.text) == (11, False)


def test_an_unlisted_clubs_frame_has_a_key_that_opens_nothing_else(client, owner, club, season):
    update_club(owner, club, visibility="unlisted")
    other = create_competition(owner, club, name="Other", format="season")
    client.force_login(owner)
    address = re.search(r'src="(.*?)"', in_textarea(client.get(f"/competitions/{season.pk}/embedding/")))[1]
    key = address.partition("=")[2]
    client.logout()
    closed = [
        address.partition("?")[0],
        address.replace(f"/{season.pk}/", f"/{other.pk}/"),
        f"{club.get_absolute_url()}?key={key}",
    ]
    assert [client.get(each).status_code for each in (address, *closed)] == [200, 404, 404, 404]
    update_club(owner, club, visibility="private")
    assert client.get(address).status_code == 404
    update_club(owner, club, visibility="unlisted")
    replace_share_key(owner, club)
    assert client.get(address).status_code == 404
