"""The commands that only compute, run as a user would run them."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.servers import ROOT


@pytest.fixture
def run(tmp_path):
    def run(line, **options):
        env = os.environ | {"GARBAGE_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "nonsense"}
        command = [sys.executable, ROOT / "manage.py", *line.split()]
        return subprocess.run(command, capture_output=True, text=True, env=env, cwd=tmp_path, **options)

    yield run
    assert not (tmp_path / "data").exists()


@pytest.mark.slow
def test_play_prints_a_game_or_a_record_that_verify_accepts(run, tmp_path):
    line = "play --rules trash --bots greedy,random,counter --seed 7"
    assert "Round 1. Layouts: 10, 10, 10. Seat 1 starts." in run(line).stdout
    record = run(f"{line} --json").stdout
    (tmp_path / "game.json").write_text(record)
    assert (
        json.loads(run("verify game.json --json").stdout)["places"] == json.loads(record)["result"]["places"]
    )
    cut = run("verify -", input=record[:2000])
    assert (cut.returncode, cut.stderr.startswith("Error: Round 1, move")) == (1, True)


@pytest.mark.slow
def test_simulate_takes_options_and_repeats_with_its_seed(run):
    line = "simulate --set rounds=3 --set removed=kq --set speed=true --bots greedy,random --games 20 --seed 1 --json"
    summary = json.loads(run(line).stdout)
    assert (summary["games"], summary["rounds_per_game"], len(summary["win_share"])) == (20, 3, 2)
    assert json.loads(run(line).stdout) == summary


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate --rules poker", "no preset called 'poker'"),
        ("simulate --set rounds", "option=value"),
        ("simulate --set first_layout=11", "from 1 to 10"),
        ("simulate --set advance=everyone", "needs a number of rounds"),
        ("simulate --games 0", "at least one game"),
        ("play --rules team --bots greedy,greedy", "four or six"),
        ("play --bots greedy,clever", "no house bot called 'clever'"),
        ("verify absent.json", "Cannot read absent.json"),
    ],
)
@pytest.mark.slow
def test_bad_arguments_get_one_line(run, line, cause):
    done = run(line)
    [said] = done.stderr.splitlines()
    assert (done.returncode > 0, done.stdout, cause in said) == (True, "", True)
