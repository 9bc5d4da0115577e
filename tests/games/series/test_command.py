"""`garbage-league series`, run as an author would run it."""

import json
import os
import subprocess
import sys

import pytest

from games import Rules, verify
from games.series.judging import play_series
from games.series.plan import Plan
from tests.support.bot_sources import COUNTER as COUNTER_SOURCE
from tests.support.bot_sources import JS_COUNTER
from tests.support.remote_bots import greedily, serving
from tests.support.series import COUNTER, GREEDY
from tests.support.servers import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def series(tmp_path):
    def run(line, **variables):
        env = os.environ | {
            "GARBAGE_DATA_DIR": str(tmp_path / "data"),
            "DATABASE_URL": "nonsense",
            **variables,
        }
        command = [sys.executable, ROOT / "manage.py", "series", *line.split()]
        return subprocess.run(command, capture_output=True, text=True, env=env, cwd=tmp_path)

    yield run
    assert not (tmp_path / "data").exists()


def test_a_file_a_url_and_a_house_bot_play_the_series_that_the_arena_would(series, tmp_path):
    (tmp_path / "bot.py").write_bytes(COUNTER_SOURCE.replace("\n", "\r\n").encode("utf-8-sig"))
    with serving(greedily) as server:
        done = series(f"bot.py {server.url} greedy --games 30 --seed 7 --set rounds=3 --secret s --json")
    [(tally, _)] = play_series(
        Plan(Rules(rounds=3), 3, "7", cap=30, fresh_deals=True), [COUNTER, GREEDY, GREEDY]
    )
    result = json.loads(done.stdout)
    assert [result[key] for key in ("games", "decided", "share", "faults")] == [
        30,
        False,
        tally.shares,
        [0, 0, 0],
    ]


def test_an_author_sees_the_line_the_view_and_what_was_printed(series, tmp_path):
    (tmp_path / "bot.py").write_text(
        "def choose(view):\n    print('thinking \\u2660')\n    return view['mvoes']\n"
    )
    printed = series("bot.py greedy --games 2", PYTHONIOENCODING="ascii").stdout
    for part in (
        "greedy won",
        "bot.py, line 3:\n  KeyError: 'mvoes'",
        "  moves: [",
        "printed:\n  thinking ?",
    ):
        assert part in printed


def test_no_early_stop_plays_on_and_rules_without_skill_get_a_warning(series):
    done = series("random greedy --rules trash --games 800 --no-early-stop --seed 1")
    assert done.stdout.startswith("800 games of trash. Seed: 1")
    assert "Decided: greedy came out clearly ahead." in done.stdout
    assert "no room for skill" in done.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("greedy", "2 to 6"),
        ("greedy clever", "not a .py or .js file, a URL or a house bot"),
        ("greedy absent.py", "Cannot read absent.py"),
        ("greedy wide.py", "wide.py: The file is not text"),
        ("greedy ftp://bot.test", "must start with http"),
    ],
)
def test_bad_arguments_get_one_line(series, tmp_path, line, cause):
    (tmp_path / "wide.py").write_text(COUNTER_SOURCE, encoding="utf-16")
    done = series(line)
    [said] = done.stderr.splitlines()
    assert (done.returncode, done.stdout, cause in said) == (1, "", True)


def test_fillers_replay_the_series_of_a_short_knock_out_table(series):
    done = series("greedy counter counter --fillers 1 --games 30 --seed 7 --json")
    [(tally, _)] = play_series(Plan(Rules(), 3, "7", cap=30, fillers=1), [GREEDY, COUNTER, COUNTER])
    assert json.loads(done.stdout)["share"] == list(tally.shares)


def test_each_games_record_can_be_written_and_none_is_written_over(series, tmp_path):
    (tmp_path / "bot.js").write_text(JS_COUNTER)
    line = "bot.js greedy greedy --games 6 --rules trash --records games/first --json"
    result = json.loads(series(line).stdout)
    records = sorted((tmp_path / "games/first").iterdir())
    assert [path.name for path in records] == [f"game-0000{number}.json" for number in range(1, 7)]
    share = 0
    for path in records:
        players = json.loads(path.read_text())["players"]
        assert sorted(players) == ["bot.js", "greedy (2)", "greedy (3)"]
        share += verify(path.read_bytes()).sheet.shares()[players.index("bot.js")] / 6
    assert float(share) == pytest.approx(result["share"][0])
    assert "already holds the records" in series(line).stderr
    assert "Cannot make the folder bot.js" in series("greedy random --records bot.js").stderr
