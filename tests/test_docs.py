import doctest
import re

import pytest

from tests.support.servers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_engines_examples_run():
    outcome = doctest.testfile(str(ROOT / "docs/engine.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def _example_in(page):
    return re.search(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)[1]


def test_the_apis_examples_run(new_site):
    site = new_site().start("--workers", "0")
    names = {"SITE": site.url, "TOKEN": site.api("pat").headers["Authorization"].split()[1]}
    exec(_example_in("api.md"), names)
    assert [row["tournament_points"] for row in names["standings"]] == [10, 10, 0]
    exec(_example_in("online.md"), names)
    assert names["record"]["players"] == ["Fox", "expert (bot)"]
