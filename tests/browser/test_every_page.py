"""Every page, for those who use a screen reader, a small phone or large text."""

import json
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.support.browser import fits_the_screen, sign_in

_BUILD = """
import json, sys
sys.path.insert(0, {root!r})
from tests.support.every_page import build
print(json.dumps(build()))
"""


def serious_faults(page):
    violations = Axe().run(page).response["violations"]
    return [
        f"{each['id']} at {each['nodes'][0]['target']}"
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]


def sticking_out(page):
    """The last element that reaches past the screen, which is usually the cause."""
    return page.evaluate(
        """[...document.querySelectorAll("body *")].filter((each) => !each.closest(".scroll"))
        .findLast((each) => each.getBoundingClientRect().right > innerWidth)?.outerHTML.slice(0, 80)"""
    )


def faults_of(page):
    found = []
    page.set_viewport_size({"width": 320, "height": 640})
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}: {fault}" for fault in serious_faults(page)]
    if not fits_the_screen(page):
        found.append(f"scrolls sideways at 320 px: {sticking_out(page)}")
    page.set_viewport_size({"width": 360, "height": 640})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    if not fits_the_screen(page):
        found.append(f"scrolls sideways with text at 200%: {sticking_out(page)}")
    return found


def test_axe_finds_nothing_serious_and_nothing_scrolls_sideways(new_site, new_page):
    site = new_site().start("--workers", "0")
    paths_by_user = json.loads(site.shell(_BUILD.format(root=str(Path(__file__).parents[2]))))
    faults, checked = [], 0
    for user, paths in paths_by_user.items():
        # axe adds styles of its own. The other browser tests hold the pages to the policy.
        page = new_page(bypass_csp=True)
        if user:
            sign_in(page, site, user, site.url)
        for path in paths:
            page.goto(site.url + path)
            if path == "/api/v1/":
                page.locator(".opblock").first.wait_for()
            if path.startswith("/pad/#"):
                page.locator("#pad-more a").first.wait_for()
            faults += [f"{path} as {user or 'a visitor'}: {fault}" for fault in faults_of(page)]
            checked += 1
    assert faults == [], "\n".join(faults)
    assert checked > 80
