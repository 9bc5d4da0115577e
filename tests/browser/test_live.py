"""A round reaches a page that is watching, whatever becomes of its stream."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import link_of, skip_to_next_poll


@pytest.fixture
def seated(site):
    ids = [player["id"] for player in site.owner.all("players/")]
    site.owner.call("PUT", "nights/1/draft/", tables=[ids[:3], ids[3:6]])
    site.owner.post("sittings/", night=1)


def is_stream(request):
    return request.headers.get("accept") == "text/event-stream"


def watch(page, site):
    page.goto(f"{site.room}/nights/1/")
    page.evaluate("window.neverReloaded = true")


def see_a_round(page, site, number, polling=()):
    site.owner.post("tables/1/rounds/", cleared=[1])
    skip_to_next_poll(*polling)
    expect(page.locator("#table-1")).to_contain_text(f"Round {number + 1} of 10")
    assert page.evaluate("window.neverReloaded")


def test_a_round_is_pushed_also_after_the_server_restarts(site, seated, new_page):
    page = new_page()
    page.clock.install()
    # With polls blocked, only a stream can bring the change.
    page.route(
        "**/nights/1/",
        lambda route: route.abort() if "x-refresh" in route.request.headers else route.fallback(),
    )
    watch(page, site)
    see_a_round(page, site, 1)
    site.stop()
    site.start("--workers", "0", port=urlsplit(site.url).port)
    # After a slow restart, the page may wait most of a minute before it tries its stream again.
    page.clock.fast_forward(60_000)
    see_a_round(page, site, 2)


def test_with_streams_blocked_pages_and_pads_poll(site, seated, new_page):
    page, pad = new_page(), new_page()
    for each in (page, pad):
        each.clock.install()
        each.route("**/*", lambda route: route.abort() if is_stream(route.request) else route.fallback())
    pad.goto(link_of(site, 1))
    expect(pad.locator("#pad-prompt")).to_contain_text("Round 1")
    watch(page, site)
    see_a_round(page, site, 1, polling=[page, pad])
    expect(pad.locator("#pad-prompt")).to_contain_text("Round 2")


def test_a_hidden_tab_lets_go_of_its_stream_and_catches_up(site, seated, new_page):
    def set_hidden(is_hidden):
        script = "hidden => Object.defineProperty(document, 'hidden', {value: hidden, configurable: true})"
        page.evaluate(
            f"hidden => {{ ({script})(hidden); document.dispatchEvent(new Event('visibilitychange')) }}",
            is_hidden,
        )

    page = new_page()
    watch(page, site)
    see_a_round(page, site, 1)
    with page.expect_event("requestfailed", is_stream):
        set_hidden(True)
    site.owner.post("tables/1/rounds/", cleared=[1])
    set_hidden(False)
    expect(page.locator("#table-1")).to_contain_text("Round 3 of 10")


def test_a_page_that_may_no_longer_be_seen_goes(site, seated, new_page):
    page = new_page()
    watch(page, site)
    see_a_round(page, site, 1)
    site.owner.call("PATCH", "clubs/1/", visibility="private")
    expect(page.get_by_text("Nothing here")).to_be_visible()
