"""Online games in Spanish and French: made-up names follow the reader, and codes do not."""

import pytest
from django.utils import translation
from rest_framework.test import APIClient

from games import PRESETS, RecordError, record_of, verify
from games.bots.house import HOUSE_BOTS
from games.bots.house_names import house_bot_name
from tests.support.api import call
from tests.support.online import friendly, play_until
from tests.support.strategies import random_game

pytestmark = pytest.mark.django_db


def _reading(chair, language):
    chair.client = APIClient(headers={"Authorization": f"Bearer {chair.key}", "Accept-Language": language})
    return chair


def _names(state):
    return [player["name"] for player in state["players"]]


def test_two_people_at_one_table_each_read_its_names_in_their_own_language():
    fox, owl = friendly("person", "person", "greedy", "greedy")
    spanish = _reading(fox, "es").look()
    french = _reading(owl, "fr").look()
    assert _names(spanish) == ["Zorro", "Búho", "Glotón (bot)", "Glotón 2 (bot)"]
    assert _names(french) == ["Renard", "Hibou", "Glouton (bot)", "Glouton 2 (bot)"]
    assert (spanish["title"], french["title"]) == ("Partida amistosa", "Partie amicale")
    assert spanish["table"] == french["table"]


def test_a_stand_in_keeps_its_code_beside_its_name():
    fox, owl = friendly("person", "person")
    state = _reading(owl, "fr").call("post", "play/stand-in/", step=fox.look()["step"])
    assert [(each["stand_in"], each["stand_in_name"]) for each in state["players"]] == [
        ("greedy", "Glouton"),
        (None, None),
    ]


def test_records_downloaded_in_two_languages_differ_only_in_their_names():
    [fox] = friendly("person", "counter", preset="classic", rounds=1)
    play_until([fox])
    english = fox.record()
    french = _reading(fox, "fr").record()
    assert french == english | {"players": ["Renard", "Calculateur (bot)"]}


def test_a_refusal_is_in_the_language_of_whoever_is_refused():
    fox, owl = friendly("person", "person")
    reply = _reading(owl, "es").call("post", "play/", 409, step=fox.look()["step"], move="stock")
    assert reply["detail"] == "No es tu turno."
    stranger = APIClient(
        headers={"Authorization": f"Bearer {fox.key[:-24]}{'0' * 24}", "Accept-Language": "fr"}
    )
    assert call(stranger, "get", "play/", 401)["detail"].startswith("Ce lien ne marche pas.")


def test_the_form_shows_bots_names_and_sends_their_codes(client):
    page = client.get("/play/new/", headers={"Accept-Language": "es"}).text
    assert '<option value="greedy" selected>Glotón (bot)</option>' in page


@pytest.mark.parametrize("code", HOUSE_BOTS)
def test_a_house_bot_is_called_by_its_code_only_in_english(code):
    assert house_bot_name(code) == code
    for language in ("es", "fr"):
        with translation.override(language):
            assert house_bot_name(code).lower() != code


def test_a_records_fault_and_its_place_are_worded_when_they_are_read():
    record = record_of(random_game(PRESETS["classic"], 2, "words"), ["Ada", "Bao"])
    del record["deals"][0]["moves"][0]["action"]
    with pytest.raises(RecordError) as raised:
        verify(record)
    assert raised.value.message.values["fault"].code == "record_key_missing"
    assert str(raised.value) == "Round 1, move 1: `action` is missing."
    with translation.override("es"):
        assert str(raised.value) == "Ronda 1, jugada 1: Falta `action`."
