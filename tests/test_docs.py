import doctest
import re

import pytest

from tests.support.servers import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))


def test_the_engines_examples_run():
    outcome = doctest.testfile(str(ROOT / "docs/engine.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


def _links_in(page):
    return re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))


def test_the_readmes_links_lead_to_files():
    links = [link for link in _links_in(ROOT / "README.md") if not link.startswith("https:")]
    assert [link for link in links if not (ROOT / link).exists()] == []


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_a_page_links_only_to_other_pages_of_the_manual(page):
    assert set(_links_in(page)) <= {other.name for other in MANUAL}


def test_the_first_page_lists_every_other_page():
    assert {*_links_in(ROOT / "docs/index.md"), "index.md"} == {page.name for page in MANUAL}


def test_the_site_serves_the_first_page_as_its_manual_and_every_page_leads_back(client, db):
    assert ">The manual</h1>" in client.get("/manual/").text
    page = client.get("/manual/laptop/").text
    assert 'href="/manual/"' in page
    assert '<a href="#install-it-once">Install it once</a>' in page


def _example_in(page):
    return re.search(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)[1]


def test_the_apis_examples_run(new_site):
    site = new_site().start("--workers", "0")
    names = {"SITE": site.url, "TOKEN": site.api("pat").headers["Authorization"].split()[1]}
    exec(_example_in("api.md"), names)
    assert [row["tournament_points"] for row in names["standings"]] == [10, 10, 0]
    exec(_example_in("online.md"), names)
    assert names["record"]["players"] == ["Fox", "expert (bot)"]
