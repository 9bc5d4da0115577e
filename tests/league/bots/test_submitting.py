"""`garbage-league submit`, and trials, on a real site with one worker."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.bot_sources import COUNTER, JS_COUNTER, SLOW
from tests.support.servers import ROOT, Site, wait_for

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("school")).start("--workers", "1")
    try:
        yield site
    finally:
        site.stop()


@pytest.fixture(scope="module")
def author(site):
    return site.api("author")


@pytest.fixture
def submit(site, author, tmp_path):
    def run(name, source, *arguments, token=None):
        (tmp_path / name).write_text(source)
        token = author.headers["Authorization"].split()[1] if token is None else token
        env = os.environ | {"GARBAGE_TOKEN": token, "DATABASE_URL": "nonsense"}
        command = [sys.executable, ROOT / "manage.py", "submit", name, "--site", f"{site.url}/", *arguments]
        return subprocess.run(command, capture_output=True, text=True, env=env, cwd=tmp_path)

    return run


def test_it_registers_a_bot_adds_versions_and_reports_each_trial(submit):
    first = submit("bot.py", COUNTER, "--bot", "Trash  Panda")
    assert (first.returncode, "Trash Panda v1 works" in first.stdout) == (0, True), first.stderr
    second = json.loads(submit("bot.js", JS_COUNTER, "--bot", "trash panda", "--json").stdout)
    assert (second["number"], second["kind"], second["status"]) == (2, "javascript", "working")
    third = submit("bot.js", "function choose(view) {\n  return viw;\n}", "--bot", "Trash Panda")
    assert (third.returncode, "Trash Panda v3, line 2:\n  ReferenceError" in third.stdout) == (1, True)


@pytest.mark.parametrize(
    ("name", "arguments", "token", "cause"),
    [
        ("bot.txt", [], None, "not a .py or .js file"),
        ("bot.py", [], "", "Set GARBAGE_TOKEN"),
        ("bot.py", [], "gl_wrong", "This token is not valid"),
        ("bot.py", ["--bot", "greedy"], None, "is a house bot's name"),
        ("bot.py", ["--bot", "x" * 31], None, "name: Ensure this field has no more than 30"),
        ("bot.py", ["--site", "league.example.org"], None, "must begin with https://"),
    ],
)
def test_a_refusal_is_one_line_that_names_its_cause(submit, name, arguments, token, cause):
    done = submit(name, COUNTER, "--bot", "Mine", *arguments, token=token)
    assert (done.returncode, cause in done.stderr.splitlines()[-1]) == (1, True), done.stderr


def test_a_quick_trial_ends_before_slow_ones_that_began_first(site, author):
    others = [site.api(name) for name in ("first", "second")]
    slow = [(api, api.post("bots/", name="Slow", source=SLOW)["versions"][0]) for api in others]
    quick = author.post("bots/", name="Quick", source=COUNTER)["versions"][0]
    wait_for(lambda: author.get(f"versions/{quick}/")["status"] == "working", 300)
    assert [api.get(f"versions/{version}/")["status"] for api, version in slow] == ["testing", "testing"]
