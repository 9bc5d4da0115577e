"""An organiser's controls for online tables, in Spanish and French."""

import pytest
from django.utils import translation


@pytest.fixture
def organiser(client, owner):
    client.force_login(owner)
    yield client
    translation.deactivate()


def test_a_tile_names_the_stand_in_and_keeps_its_no_break_spaces(organiser, table, chairs):
    french = {"Accept-Language": "fr"}
    address = f"/tables/{table.pk}/online/"
    page = organiser.post(
        f"{address}stand-in/", {"number": 2, "bot": "counter"}, follow=True, headers=french
    ).text
    assert "Le bot Calculateur joue pour Bao" in page
    assert "Calculateur joue à sa place" in page
    assert '<option value="greedy" selected>Glouton</option>' in page
    assert "ne vient pas\N{NO-BREAK SPACE}?" in page
    assert "doit jouer, <time" in page


def test_a_nights_page_names_each_game_and_counts_in_the_plural(organiser, night, chairs):
    page = organiser.get(f"/nights/{night.pk}/online/", headers={"Accept-Language": "es"}).text
    assert "Mesa 1, partida 1" in page
    assert ">3 partidas seguidas<" in page
    assert ">30 segundos<" in page
