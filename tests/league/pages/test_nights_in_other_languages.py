"""Nights, wishes and players' own pages, in Spanish and French."""

import datetime as dt
import re

import pytest
from django.urls import reverse
from django.utils import translation

from games.errors import GarbageError
from league.clubs.services import update_club
from league.competitions.from_players.links import give_links
from league.competitions.from_players.sign_ups import open_sign_ups
from league.competitions.guards import require_results
from league.competitions.models import Draft, SeatingPlan
from league.competitions.nights.attendance import set_attendance
from league.competitions.nights.drafts import draw_draft
from league.competitions.nights.schedule import cancel_after_asking
from league.competitions.setup.wishes import add_wish
from league.core.errors import QuestionError
from tests.support.pages import words_on


@pytest.fixture
def browser_in(client, owner):
    def signed_in(language):
        client.force_login(owner)
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
        return client

    return signed_in


@pytest.mark.parametrize(
    ("language", "heading", "question"),
    [
        ("es", "Martes 5 de enero de 2027", "¿Cancelar la jornada del martes 5 de enero de 2027?"),
        ("fr", "Mardi 5 janvier 2027", "Annuler la séance du mardi 5 janvier 2027\xa0?"),
    ],
)
def test_a_date_has_a_capital_only_at_the_start(browser_in, night, language, heading, question):
    client = browser_in(language)
    assert f"<h1>{heading}</h1>" in client.get(night.get_absolute_url()).text
    assert question in client.get(reverse("edit_night", args=[night.pk])).text


def values_of(page, kind):
    return re.findall(rf'<input type="{kind}" name="\w+" value="([^"]*)"', page.text)


@pytest.mark.parametrize("language", ["es", "fr"])
def test_date_and_time_boxes_hold_iso_values(browser_in, season, night, language):
    client = browser_in(language)
    moving = client.get(reverse("edit_night", args=[night.pk]))
    assert (values_of(moving, "date"), values_of(moving, "time")) == (["2027-01-05"], ["19:30"])
    address = reverse("new_night", args=[season.pk])
    assert values_of(client.get(address), "date") == ["2027-01-12"]
    weeks = client.post(address, {"date": "2027-02-01", "time": "18:00", "weeks": 2}, follow=True)
    assert values_of(weeks, "date") == ["2027-02-01", "2027-02-08"]


@pytest.mark.parametrize("language", ["es", "fr"])
@pytest.mark.parametrize("typed", ["2027-02-03", "03/02/2027", "3/2/27"])
def test_a_typed_date_has_its_day_before_its_month(browser_in, night, language, typed):
    browser_in(language).post(reverse("edit_night", args=[night.pk]), {"date": typed, "time": "9:05"})
    night.refresh_from_db()
    assert (night.date, night.time) == (dt.date(2027, 2, 3), dt.time(9, 5))


@pytest.mark.parametrize(
    ("language", "words"),
    [("en-gb", "0 rounds played"), ("es", "0 rondas jugadas"), ("fr", "0 manche jouée")],
)
def test_zero_is_singular_only_in_french(browser_in, night, sitting, language, words):
    assert words in words_on(browser_in(language).get(reverse("close_night", args=[night.pk])))


def test_cancelling_says_all_that_would_be_lost(owner, night, players):
    set_attendance(owner, night, [player.pk for player in players[:2]])
    draw_draft(owner, night)
    with translation.override("es"), pytest.raises(QuestionError) as asked:
        cancel_after_asking(owner, night, None)
    assert "se pierden su borrador de mesas y la asistencia de 2 participantes." in str(asked.value)
    assert asked.value.answers == {"cancel": "Cancelarla de todos modos"}


def test_a_clash_of_wishes_has_a_code_and_values(owner, season, players):
    add_wish(owner, season, "apart", *players[:2])
    with pytest.raises(GarbageError) as refused:
        add_wish(owner, season, "together", *players[:2])
    assert refused.value.message.code == "wish_apart_and_together"
    with translation.override("fr"):
        assert str(refused.value).startswith("Ada et Bao ne peuvent pas être à la fois")


def test_a_refusal_for_missing_results_names_the_tables(season, sitting):
    with translation.override("es"), pytest.raises(GarbageError) as refused:
        require_results(season)

    words = str(refused.value)
    assert words.startswith("Esto depende de resultados que faltan en Winter: la mesa 1 de la partida 1")
    assert ", la mesa 3 de la partida 1" in words


def test_drafts_and_plans_store_only_ids(owner, season, night, players):
    add_wish(owner, season, "apart", *players[:2])
    draw_draft(owner, night)
    draft = Draft.objects.values_list("tables", "sitting_out", "left_out").get()
    plan = [list(planned.values()) for planned in SeatingPlan.objects.get().sittings]
    assert re.findall("[A-Za-z]", str([draft, plan])) == []


def test_slips_and_posters_are_in_the_clubs_language(browser_in, owner, club, players):
    update_club(owner, club, language="fr")
    give_links(owner, club)
    link = open_sign_ups(owner, club)
    client = browser_in("es")
    slips = client.get(reverse("slips", args=[club.pk])).text
    assert "<h1>Papeletas personales</h1>" in slips
    assert '<div class="table-cards" lang="fr">' in slips
    assert slips.count("Ta page personnelle dans le club The Crown.") == len(players)
    poster = client.get(reverse("sign_up_poster", args=[link.pk])).text
    assert "<h1>Cartel para apuntarse</h1>" in poster
    assert "Viens jouer à Garbage. Inscris-toi ici." in poster
    assert "l’inscription" in poster
