"""A club's own language, and its pages in Spanish and French."""

import datetime as dt

import pytest
from django.urls import reverse
from django.utils import translation
from rest_framework.test import APIClient

from league.clubs.models import Club, time_zones
from league.clubs.services import add_players, update_club
from league.clubs.times import time_in_words, zone_choices
from league.identities.erasing import erase_player

SETTINGS = {"name": "Los Pinos", "time_zone": "Europe/Madrid", "visibility": "listed"}
SPANISH = {"Accept-Language": "es"}


@pytest.fixture(autouse=True)
def signed_in(client, owner):
    client.force_login(owner)
    yield
    translation.deactivate()


def test_a_new_club_is_offered_the_readers_language(client):
    page = client.get(reverse("new_club"), headers=SPANISH).text
    assert '<option value="es" selected>Español</option>' in page


@pytest.mark.parametrize(
    ("sent", "language"), [({}, "es"), ({"language": ""}, "es"), ({"language": "fr"}, "fr")]
)
def test_a_new_club_has_the_language_chosen_or_else_the_readers(client, sent, language):
    client.post(reverse("new_club"), SETTINGS | sent, headers=SPANISH)
    assert Club.objects.get().language == language


def test_changing_the_language_is_audited_and_renews_the_clubs_pages(client, club):
    address = reverse("edit_club", args=[club.pk])
    client.post(address, SETTINGS | {"language": "fr"})
    assert club.audit_entries.last().details["values"]["language"] == ["en-gb", "fr"]
    assert Club.objects.get().revision != club.revision
    assert client.post(address, SETTINGS, headers=SPANISH).status_code == 302
    assert Club.objects.get().language == "fr"


def test_the_api_makes_an_english_club_unless_told(owner):
    api = APIClient(headers=SPANISH)
    api.force_authenticate(owner)
    made = api.post("/api/v1/clubs/", {"name": "Los Pinos"}).json()
    address = f"/api/v1/clubs/{made['id']}/"
    assert made["language"] == "en-gb"
    assert api.patch(address, {"language": "fr"}).json()["language"] == "fr"
    assert api.patch(address, {"name": "Les Pins"}).json()["language"] == "fr"
    assert api.patch(address, {"language": "xx"}).status_code == 400


def test_a_poster_is_in_the_clubs_language_and_its_button_in_the_readers(client, owner, club):
    update_club(owner, club, language="fr")
    page = client.get(reverse("poster", args=[club.pk]), headers=SPANISH).text
    on_screen, printed = page.split('<article class="print" lang="fr">')
    assert "Imprimir" in on_screen
    assert "Trouve ta table." in printed


@pytest.mark.parametrize(
    ("language", "zone", "words"),
    [
        ("es", "America/Mexico_City", "hora de Ciudad de México (UTC-6)"),
        ("fr", "Europe/Brussels", "heure de Bruxelles (UTC+1)"),
        ("fr", "Europe/Athens", "heure d’Athènes (UTC+2)"),
    ],
)
def test_a_time_names_its_city_in_the_readers_language(language, zone, words):
    with translation.override(language):
        assert time_in_words(Club(time_zone=zone), dt.datetime(2027, 1, 5, tzinfo=dt.UTC)).endswith(words)


def test_time_zones_have_other_names_and_the_same_values():
    for language, name in (("es", "Europa/Londres"), ("fr", "Europe/Londres"), ("en-gb", "Europe/London")):
        with translation.override(language):
            names = dict(zone_choices())
        assert names["Europe/London"] == name
        assert names.keys() == dict(time_zones()).keys()
        assert len(set(names.values())) == len(names)


def test_only_a_clubs_first_list_suggests_two_family_names(client, owner, club):
    def preview():
        names = "Nombre;Primer apellido;Segundo apellido\nSofía;García;López"
        return client.post(reverse("add_players", args=[club.pk]), {"names": names}).context["rows"][0].shown

    assert preview() == "Sofía G."
    add_players(owner, club, ["Mary Jane Smith"])
    assert preview() == "Sofía L."


@pytest.mark.parametrize(
    ("name", "notice", "left"),
    [
        ("Émile Roux", "La fête d'Émile Roux est jeudi.", "La fête d'[…] est jeudi."),
        ("Jeanne d'Arc", "Bravo à Jeanne d'Arc !", "Bravo à […] !"),
    ],
)
def test_erasing_finds_a_name_after_a_french_apostrophe(owner, club, name, notice, left):
    [player] = add_players(owner, club, [name])
    update_club(owner, club, notice=notice)
    erase_player(owner, player)
    assert Club.objects.get().notice == left
