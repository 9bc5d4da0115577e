import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.wifi import Wifi
from tests.support.browser import NAMES
from tests.support.servers import program

PHONE = {"width": 390, "height": 844}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# A name other than localhost, so that pages are not in a secure context, as on a laptop in a pub.
_ROOM = "--host-resolver-rules=MAP laptop.test 127.0.0.1"

expect.set_options(timeout=30_000)


# Not for the whole session: Django refuses database calls while Playwright's event loop runs.
@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*_QUIET, _ROOM])
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Opens a page on a phone of its own. A script error, or a breach of the security policy, fails the test."""
    contexts, errors = [], []

    def new(**options):
        contexts.append(browser.new_context(**{"viewport": PHONE, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield new
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def site(new_site):
    site = new_site(GARBAGE_ALLOWED_HOSTS="laptop.test,127.0.0.1").start("--workers", "0")
    site.room = site.url.replace("127.0.0.1", "laptop.test")
    site.owner = api = site.api("pat")
    club = api.post("clubs/", name="The Crown", visibility="listed", name_order="first_name_first")["id"]
    api.post(f"clubs/{club}/roster/", text="\n".join(NAMES))
    season = api.post("competitions/", club=club, name="Winter", format="season")["id"]
    api.post("nights/weekly/", competition=season, date="2027-01-05", time="19:30", weeks=3)
    return site


@pytest.fixture
def wifi(site):
    wifi = Wifi(site)
    yield wifi
    wifi.close()
