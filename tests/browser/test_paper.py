"""Every page that people print is printed to PDF, and all of its text must be there."""

import json
import unicodedata
from collections import Counter
from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.support.browser import sign_in
from tests.support.servers import ROOT, Site

_MARGIN = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
# What a reader sees on the screen, other than controls. It includes text that is scrolled away or cut short.
_TEXTS = """() => {
  const controls = ".screen-only:not(.scroll), .phone-only, .unseen, .actions, .button, button, .tabs, .tools, .crumbs";
  const walker = document.createTreeWalker(document.querySelector("main") ?? document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (element.checkVisibility() && !element.closest(controls)) texts.push(walker.currentNode.data);
  }
  return texts;
}"""
_SHEETS_OF_PAPER = {
    "team sheets": 8,
    "sheets of 30 rounds": 8,
    "sheets of 40 rounds": 16,
    "blank sheet": 1,
    "poster": 1,
    "mat": 1,
    "season's rules": 1,
    "table cards": 3,
}


@pytest.fixture(scope="module")
def printed_site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("paper"), PYTHONPATH=str(ROOT)).start("--workers", "0")
    try:
        site.paths = json.loads(
            site.shell("import json, tests.support.printed as p; print(json.dumps(p.build()))")
        )
        yield site
    finally:
        site.stop()


def squeezed(text):
    """A PDF has ligatures and capitals where the page has none, and breaks lines in other places."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def print_to_pdf(page, paper):
    """Return the text of each sheet of paper."""
    page.evaluate("document.fonts.ready")
    pdf = PdfReader(BytesIO(page.pdf(format=paper, margin=_MARGIN)))
    return [squeezed(sheet.extract_text()) for sheet in pdf.pages]


def texts_on_the_screen(page):
    texts = Counter(filter(None, map(squeezed, page.evaluate(_TEXTS))))
    assert texts
    return texts


def missing_from(sheets, texts):
    printed = "".join(sheets)
    return [text for text, count in texts.items() if printed.count(text) < count]


@pytest.fixture
def page(printed_site, new_page):
    page = new_page(viewport={"width": 1280, "height": 800})
    sign_in(page, printed_site, "owner", printed_site.url)
    return page


def test_all_of_every_page_is_printed(printed_site, page):
    faults = {}
    for name, path in printed_site.paths.items():
        assert page.goto(printed_site.url + path).ok, name
        texts = texts_on_the_screen(page)
        for paper in ("A4", "Letter"):
            sheets = print_to_pdf(page, paper)
            if missing := missing_from(sheets, texts):
                faults[name, paper] = missing
            elif any("swipe" in sheet for sheet in sheets):
                faults[name, paper] = "asks the reader to swipe"
            elif len(sheets) != _SHEETS_OF_PAPER.get(name, len(sheets)):
                faults[name, paper] = f"takes {len(sheets)} sheets"
    assert faults == {}


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_bracket_of_32_is_whole_on_its_first_sheet(printed_site, page, paper):
    page.goto(printed_site.url + printed_site.paths["knock-out of 32"])
    names = page.locator("#bracket .line [title]").evaluate_all("spans => spans.map(span => span.title)")
    assert (len(set(names)), len(names)) == (32, 62)
    first_sheet, *_ = print_to_pdf(page, paper)
    assert missing_from([first_sheet], Counter(map(squeezed, names))) == []
    assert "semi-finalsfinal" in first_sheet


def test_each_certificate_has_a_sheet_to_itself(printed_site, page):
    page.goto(printed_site.url + printed_site.paths["certificates"])
    certificates = page.locator(".certificate").count()
    assert certificates >= 6
    assert [sheet.count("isawardedto") for sheet in print_to_pdf(page, "Letter")] == [1] * certificates


def test_all_of_a_downloaded_results_page_is_printed(printed_site, page):
    file = page.request.get(f"{printed_site.url}{printed_site.paths['swiss of 32']}export/results.html")
    page.goto("about:blank")
    page.set_content(file.text())
    texts = texts_on_the_screen(page)
    assert "wolfeschlegelsteina." in texts
    assert missing_from(print_to_pdf(page, "A4"), texts) == []
