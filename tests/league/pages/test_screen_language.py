"""The big screen is in its club's language, unless its own address asks for another."""

import re

import pytest
from django.urls import reverse

from league.clubs.models import Club
from tests.support.pages import words_on

IN_FRENCH = {"Accept-Language": "fr"}


@pytest.fixture
def screen(client, owner, club, sitting):
    Club.objects.update(language="es")
    client.force_login(owner)
    return reverse("projector", args=[sitting.night_id])


def test_the_screen_and_its_scripts_are_in_the_clubs_language_whatever_the_browsers(client, screen):
    page = client.get(screen, headers=IN_FRENCH)
    assert "busca tu mesa" in words_on(page)
    assert '<html lang="es">' in page.text
    assert reverse("script_catalogue", args=["es"]) in page.text
    assert page["Content-Language"] == "es"
    assert words_on(page).endswith("English Español Français")


@pytest.mark.parametrize(("query", "words"), [("", "busca tu mesa"), ("?language=en-gb", "find your table")])
def test_an_update_is_in_the_screens_language(client, screen, query, words):
    assert words in words_on(client.get(screen + query, headers={"X-Refresh": "true", **IN_FRENCH}))


def test_a_link_changes_the_language_of_that_screen_alone(client, club, screen):
    client.logout()
    page = client.get(screen, {"key": club.share_key})
    query = f"?key={club.share_key}&language=fr"
    assert f'href="{query.replace("&", "&amp;")}"' in page.text
    in_french = client.get(screen + query)
    assert "trouve ta table" in words_on(in_french)
    assert not in_french.cookies
    assert "busca tu mesa" in words_on(client.get(screen, {"key": club.share_key}))


def test_a_language_that_the_site_lacks_is_ignored(client, screen):
    assert "busca tu mesa" in words_on(client.get(screen, {"language": "../xx"}))


def test_the_sizes_that_the_script_reads_have_no_decimal_comma(client, screen, sitting):
    sitting.night.sittings.update(seated_at=None)
    assert re.search(r'id="tables">\s*<div data-fit="11 \d+\.\d 1.5 3.5"', client.get(screen).text)
