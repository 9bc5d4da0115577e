"""The pad changes language in place, with no connection, and the choice is remembered."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import fits_the_screen, link_of, press, saved_rounds, tap_and_save
from tests.support.servers import wait_for


@pytest.fixture
def phone(site, new_page):
    ids = [player["id"] for player in site.owner.all("players/")]
    site.owner.call("PUT", "nights/1/draft/", tables=[ids[:3], ids[3:6]])
    site.owner.post("sittings/", night=1)
    return new_page()


def open_pad(phone, address):
    phone.goto(address)
    expect(phone.locator("#pad-keys .key").first).to_be_visible()


def test_an_offline_pad_turns_french_and_the_site_stays_so(site, phone):
    open_pad(phone, link_of(site, 1))
    phone.context.set_offline(True)
    tap_and_save(phone, 1, 2)
    phone.locator("#pad-keys .key").last.click()
    press(phone, "Français")

    expect(phone).to_have_title("Compteur · Garbage League")
    expect(phone.locator("html")).to_have_attribute("lang", "fr")
    expect(phone.locator(".languages [aria-current]")).to_have_text("Français")
    expect(phone.locator("#pad-title")).to_have_text("Table 1, partie 1")
    expect(phone.locator("#pad-prompt")).to_contain_text("Manche 2 sur")
    expect(phone.locator("#pad-keys [aria-pressed=true]")).to_contain_text("10 cartes · 0 point")
    expect(phone.locator("#pad-status")).to_contain_text("1 en attente sur ce téléphone")
    expect(phone.locator("#pad-notes")).to_contain_text("Ne recharge pas sans wifi.")
    phone.get_by_text("Toujours pas de connexion").click()
    expect(phone.locator("#pad-unsent")).to_contain_text(", puis ")
    words = set(phone.locator("main").inner_text().lower().split())
    assert not words & {"the", "this", "then", "round", "deal", "undo", "waiting", "cards", "rules", "1st"}
    assert fits_the_screen(phone)

    press(phone, "Enregistrer la manche 2")
    with phone.expect_response("**/language/") as told:
        phone.context.set_offline(False)
    assert told.value.status == 204
    expect(phone.locator("#pad-status")).to_have_text("Tout est enregistré")
    assert saved_rounds(site, 1) == [[1, 2], [3]]
    phone.goto(f"{site.room}/tables/1/")
    expect(phone.get_by_role("region", name="Feuille de points")).to_be_visible()


def test_a_kept_copy_of_the_page_opens_in_the_language_that_was_chosen_since(site, wifi, phone):
    open_pad(phone, wifi.to(link_of(site, 1).replace(site.room, site.url)))
    wait_for(lambda: phone.evaluate("navigator.serviceWorker.controller !== null"))
    wifi.cut()
    press(phone, "Español")
    phone.reload()
    expect(phone.locator("#pad-title")).to_have_text("Mesa 1, partida 1")
    expect(phone.locator("#pad-blocked")).to_have_text("Reparto bloqueado")


def test_a_refusal_and_a_round_that_an_earlier_release_stored_follow_the_language(site, phone):
    address = link_of(site, 1)
    open_pad(phone, address)
    body = {"deal": 5, "cleared": [1, 2]}
    item = {"id": "old", "key": address.split("#")[1], "path": "rounds/", "body": body, "order": 1}
    stored = json.dumps(item | {"words": "Ada, then Bao"})
    phone.evaluate("(stored) => localStorage.setItem('outbox old', stored)", stored)
    notes = phone.locator("#pad-notes")
    expect(notes).to_contain_text("“Ada, then Bao” was not saved. This is deal 5")
    phone.context.set_offline(True)
    press(phone, "Español")
    expect(notes).to_contain_text("No se ha guardado «Ada, luego Bao». Este es el reparto 5")


def test_a_table_cards_notes_follow_the_language(site, phone):
    phone.goto(f"{site.room}/pad/#card-revoked")
    notes = phone.locator("#card-notes")
    expect(notes).to_contain_text("This link does not work.")
    press(phone, "Français")
    expect(notes).to_contain_text("Ce lien ne marche pas.")
    expect(phone.locator("#pad-title")).to_have_text("Compteur")
