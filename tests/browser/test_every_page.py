"""Every page, for those who use a screen reader, a small phone or large text."""

import json
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import fits_the_screen, sign_in

_BUILD = """
import json, sys
sys.path.insert(0, {root!r})
from tests.support.every_page import build
print(json.dumps(build()))
"""
# The dark scheme changes only colours, so only the rules about colour are run in it again.
_AXE_OPTIONS = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
# The faults are picked out in the page, since axe's whole report is slow to pass to Python.
# Preloading would fetch every style sheet again, and no rule that finds serious faults needs it.
_SERIOUS_FAULTS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
  const serious = violations.filter((each) => ["serious", "critical"].includes(each.impact));
  return serious.map((each) => `${each.id} at ${each.nodes[0].target}`);
}"""


def sticking_out(page):
    """The last element that reaches past the screen, which is usually the cause."""
    return page.evaluate(
        """[...document.querySelectorAll("body *")].filter((each) => !each.closest(".scroll"))
        .findLast((each) => each.getBoundingClientRect().right > innerWidth)?.outerHTML.slice(0, 80)"""
    )


def faults_of(page):
    found = []
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate(AXE_SCRIPT)
    for scheme, options in _AXE_OPTIONS.items():
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}: {fault}" for fault in page.evaluate(_SERIOUS_FAULTS, options)]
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
