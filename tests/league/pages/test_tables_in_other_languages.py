"""Tables' pages, paper and the pad's API in Spanish and French."""

import pytest
from django.urls import reverse
from django.utils import translation

from games.errors import ImpossibleRoundError
from games.messages import Wording
from games.rules import PRESETS
from games.scoring import Sheet
from league.competitions.models import remarks
from league.competitions.nights.seat_changes import set_rounds
from league.competitions.scoring.links import make_cards
from tests.support.api import call, pad_of
from tests.support.node import call_in_node


@pytest.fixture
def spanish_organiser_of_a_french_club(client, owner, club):
    club.language = "fr"
    club.save()
    client.force_login(owner)
    client.cookies["django_language"] = "es"
    return client


def test_a_printed_sheet_is_in_the_clubs_language_and_its_buttons_in_the_readers(
    spanish_organiser_of_a_french_club, owner, table
):
    set_rounds(owner, table, 2, 3)
    page = spanish_organiser_of_a_french_club.get(reverse("table_sheet", args=[table.pk])).text
    around, _, paper = page.partition('<article class="paper" lang="fr">')
    assert "Una hoja en blanco" in around
    for words in ("partie 1", "On commence avec 10 cartes.", "Siège 2", "part après la manche 3"):
        assert words in paper


def test_a_table_card_is_in_the_clubs_language_and_its_button_in_the_readers(
    spanish_organiser_of_a_french_club, owner, club
):
    make_cards(owner, club, 1)
    page = spanish_organiser_of_a_french_club.get(reverse("table_cards", args=[club.pk])).text
    assert "Scanne pour noter et suivre le club" in page
    assert "Desactivar esta tarjeta" in page


def test_only_the_words_of_a_pads_state_change_with_the_language(api, owner, table):
    set_rounds(owner, table, 2, 3)
    pad = pad_of(api, table)
    english = call(pad, "get", "pad/table/")
    pad.cookies["django_language"] = "es"
    spanish = call(pad, "get", "pad/table/")
    assert {name: value for name, value in spanish.items() if value != english[name]} == {
        "title": "Mesa 1, tanda 1",
        "heading": "Mesa 1, partida 1",
        "remarks": ["", "se va tras la ronda 3", "", ""],
    }
    assert (spanish["number"], spanish["sitting_number"], spanish["is_at_a_night"]) == (1, 1, True)
    assert spanish["coded_remarks"] == [{"seat": 2, "code": "seat_due_to_leave", "values": {"round": 3}}]


def test_a_pad_is_given_a_refusal_in_every_language(api, table):
    pad = pad_of(api, table)
    pad.cookies["django_language"] = "fr"
    refusal = call(pad, "post", "pad/rounds/", 400, cleared=[6], deal=1)
    assert refusal["detail"] == "Il n’y a pas de siège 6 à une table de 4."
    assert refusal["detail_by_language"]["en-gb"] == "There is no seat 6 at a table of 4."
    call(api, "post", f"tables/{table.pk}/link/")
    refusal = call(pad, "get", "pad/table/", 401)
    assert refusal["detail_by_language"]["es"].startswith("Este enlace no funciona.")


def test_the_pad_words_every_remark_as_the_site_does():
    wordings = [each for each in vars(remarks).values() if isinstance(each, Wording)]
    messages = [wording(round=3, bot="greedy", count=2) for wording in wordings]
    table = {
        "names": ["Ada"] * len(messages),
        "options": {},
        "coded_remarks": [{"seat": seat} | each.as_json() for seat, each in enumerate(messages, 1)],
    }
    word_each = "({ sideRemark }, table) => table.names.map((_, index) => sideRemark(table, index + 1))"
    assert call_in_node("pad/remarks.js", word_each, table) == [str(each) for each in messages]


def test_the_scorers_error_has_a_code_and_is_worded_when_it_is_read():
    sheet = Sheet(PRESETS["tournament"], 3, late=[2])
    with pytest.raises(ImpossibleRoundError) as raised:
        sheet.add_round([2])
    assert raised.value.message.code == "sheet_not_playing"
    assert str(raised.value) == "This round is played without seat 3."
    with translation.override("fr"):
        assert str(raised.value) == "Dans cette manche, le siège 3 ne joue pas."
