"""Pages that are left open keep up, and say so when they cannot."""

import datetime as dt
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_live import is_stream
from tests.support.browser import press, skip_to_next_poll

# site/main.js imports these after the page has loaded, which would fail if the wifi had gone by then.
_LOAD_LATE_SCRIPTS = """async () => {
  const site = document.querySelector("script[src$='site/main.js']").src;
  for (const name of ["my-players.js", "../lib/club-access.js"]) await import(new URL(name, site));
}"""


@pytest.fixture
def ids(site):
    """Six players, who are seated at two tables tonight."""
    site.owner.call("PATCH", "nights/1/", date=dt.datetime.now(dt.UTC).date().isoformat())
    ids = [player["id"] for player in site.owner.all("players/")][:6]
    site.owner.call("PUT", "nights/1/draft/", tables=[ids[:3], ids[3:]])
    site.owner.post("sittings/", night=1)
    return ids


def test_a_players_page_follows_her_to_the_next_table(site, ids, new_page):
    page = new_page()
    page.goto(f"{site.room}/players/{ids[0]}/")
    press(page, "This is me")
    expect(page.locator("#mine")).to_contain_text("table 1")
    expect(page.locator("#form")).to_contain_text("1st of 6")
    page.evaluate("window.neverReloaded = true")

    for table in (1, 2):
        site.owner.post(f"tables/{table}/rounds/", cleared=[2, 3])
        site.owner.post(f"tables/{table}/stop/")
    site.owner.call("PUT", "nights/1/draft/", tables=[ids[1:4], [ids[0], *ids[4:]]])
    site.owner.post("sittings/", night=1)

    expect(page.locator("#mine")).to_contain_text("table 2")
    expect(page.locator("#table-now")).to_contain_text(re.compile(r"Game 2\s+Table 2"))
    expect(page.locator("#form")).to_contain_text("5th of 6")
    expect(page.get_by_role("button", name="This is me")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("window.neverReloaded")


@pytest.mark.parametrize("has_streams", [True, False])
def test_the_screen_and_a_phone_say_when_the_site_has_gone(site, wifi, ids, new_page, has_streams):
    wall, phone = new_page(viewport={"width": 1280, "height": 720}), new_page()
    for page, path in [(wall, "clubs/1/screen/"), (phone, f"players/{ids[0]}/")]:
        if not has_streams:
            page.route("**/*", lambda route: route.abort() if is_stream(route.request) else route.fallback())
        page.clock.install()
        page.goto(wifi.to(f"{site.room}/{path}"))
        expect(page.locator("#offline")).to_be_hidden()
    expect(wall.locator("#clock")).to_be_visible()
    phone.evaluate(_LOAD_LATE_SCRIPTS)

    wifi.cut()
    skip_to_next_poll(wall, phone)
    expect(wall.locator("#offline")).to_be_visible()
    expect(wall.locator("#offline")).to_contain_text(re.compile(r"how things stood at \d\d:\d\d"))
    expect(wall.locator("#clock")).to_be_hidden()
    assert wall.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(phone.locator("#offline")).to_be_visible()

    # Nothing has changed meanwhile, so no update comes to take the notice away.
    wifi.restore()
    skip_to_next_poll(wall, phone)
    expect(wall.locator("#clock")).to_be_visible()
    for page in (wall, phone):
        expect(page.locator("#offline")).to_be_hidden()
