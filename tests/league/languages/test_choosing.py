"""Who gets which language."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from league.competitions.scoring.totals_only import write_totals
from league.translations.manual import PAGES

pytestmark = pytest.mark.django_db


def language_of(response):
    return re.search(r'<html lang="(.*?)"', response.text)[1]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("fr-CA", "fr"),
        ("de,fr;q=0.5", "fr"),
        ("en-US", "en-gb"),
        ("de", "en-gb"),
    ],
)
def test_a_visitor_gets_their_browsers_language(client, asked, given):
    assert language_of(client.get("/", headers={"accept-language": asked})) == given


def test_a_choice_outranks_the_browser_is_remembered_and_leads_back_to_the_page():
    client = Client(enforce_csrf_checks=True, headers={"accept-language": "es"})
    page = client.get("/play/rules/?preset=kids")
    back = re.search(r'name="next" value="(.*?)"', page.text)[1]
    chosen = client.post(reverse("choose_language"), {"language": "fr", "next": back})
    assert chosen.url == "/play/rules/?preset=kids"
    assert chosen.cookies["django_language"]["max-age"] > 365 * 24 * 3600
    assert language_of(client.get("/")) == "fr"


def test_choosing_never_leads_to_another_site(client):
    assert client.post(reverse("choose_language"), {"language": "fr", "next": "//example.org/"}).url == "/"


def test_a_live_pages_etag_holds_for_its_own_language_alone(client, night):
    def refresh(language, etag=""):
        headers = {"accept-language": language, "X-Refresh": "true", "If-None-Match": etag}
        return client.get(night.get_absolute_url(), headers=headers)

    spanish = refresh("es")["ETag"]
    assert [refresh(language, spanish).status_code for language in ("es", "es-AR", "fr", "en")] == [
        304,
        304,
        200,
        200,
    ]


def test_cards_have_the_languages_letters_and_the_rules_explain_them(client):
    page = client.get(reverse("how_to_play"), headers={"accept-language": "fr"}).text
    assert re.search(r'data-rank="R"[^>]*aria-label="roi de pique"', page)
    assert "V le valet, D la dame et R le roi" in page


@pytest.mark.parametrize("name", PAGES)
def test_a_translated_page_of_the_manual_has_the_same_anchors_and_links(client, name):
    def anchors_and_links(page):
        main = page.partition("<main")[2].partition("</main>")[0]
        return sorted(re.findall(r'(?:id|href)="(.*?)"', main))

    english, french = (
        client.get(f"/manual/{name}/", headers={"accept-language": each}).text for each in ("en", "fr")
    )
    assert '<h1 lang="fr">' in french
    assert anchors_and_links(french) == anchors_and_links(english)


def test_the_rest_of_the_manual_says_that_it_is_in_english(client):
    page = client.get("/manual/hosting/", headers={"accept-language": "es"}).text
    assert "Esta página del manual solo está en inglés." in page
    assert '<h1 lang="en-gb">Running a server</h1>' in page


def test_the_apis_codes_and_numbers_are_the_same_in_every_language(client, owner, season, sitting):
    for table in sitting.tables.all():
        write_totals(owner, table, [55, 0, 0, 0][: table.seats.count()])
    season.ranking = season.Ranking.LEAGUE_POINTS
    season.tie_breaks = ["other_points", "wins"]
    season.save()
    write_totals(owner, table, [52, 0, 0], reason="Miscounted", odd="keep")

    def standings(language):
        reply = client.get(
            f"/api/v1/competitions/{season.pk}/standings/", headers={"accept-language": language}
        )
        return [row | {"notes": len(row["notes"])} for row in reply.json()["results"]]

    assert standings("fr") == standings("en")
    assert ["tournament points"] in [row["separated_by"] for row in standings("fr")]


@pytest.mark.slow
def test_the_apis_description_stays_in_english(client):
    english, french = (
        client.get("/api/v1/schema/", headers={"accept-language": each}) for each in ("en", "fr")
    )
    assert french.content == english.content
