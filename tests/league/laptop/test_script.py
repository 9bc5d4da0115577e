"""The script that sets Garbage League up on Linux and macOS. Stand-ins take the place of whatever would download."""

import os
import shutil
import subprocess

import pytest

from tests.support.servers import ROOT

pytestmark = pytest.mark.slow

# It notes each call. `python3 -m venv` and `uv venv` copy it to where a real Python would be.
PRETEND_PYTHON = """#!/bin/sh
echo "$(basename "$0") $*" >>"$HOME/calls"
for last; do :; done
case "$*" in
    *venv\\ --*) mkdir -p "$last/bin" && cp "$0" "$last/bin/python" ;;
    *"pip install"*) [ ! -e "$HOME/offline" ] ;;
esac
"""
PRETEND_CURL = """#!/bin/sh
for last; do :; done
echo 'mkdir -p "$UV_UNMANAGED_INSTALL" && cp "$HOME/bin/python3" "$UV_UNMANAGED_INSTALL/uv"' >"$last"
"""


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "Pat's home"
    folder = home / "garbage league (1)"
    shutil.copytree(ROOT / "deploy/launchers", folder / "deploy/launchers")
    for name in (
        "pyproject.toml",
        "constraints.txt",
        "games/a",
        "templates/a",
        "docs/a",
        "league/static/league/icon.svg",
    ):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    pretend(home, "python3", PRETEND_PYTHON)
    pretend(home, "curl", PRETEND_CURL)
    return home


def pretend(home, name, script):
    (home / "bin").mkdir(exist_ok=True)
    (home / "bin" / name).write_text(script)
    (home / "bin" / name).chmod(0o700)


def double_click(home, name="Garbage League.sh"):
    """Return what it said, and the kinds of thing that it ran."""
    (home / "calls").write_text("")
    env = {"HOME": str(home), "PATH": f"{home / 'bin'}:{os.defpath}"}
    script = home / "garbage league (1)/deploy/launchers" / name
    said = subprocess.run(
        [script], env=env, cwd="/", stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    calls = (home / "calls").read_text()
    return said.stdout, [
        each for each in ("uv venv", "-m venv", "pip install", "league.launcher") if each in calls
    ]


def test_it_sets_up_the_first_time_and_after_an_upgrade_and_otherwise_only_starts(home):
    said, ran = double_click(home)
    assert ("Step 2 of 2" in said, ran) == (True, ["-m venv", "pip install", "league.launcher"])
    assert "league.launcher" in (home / ".local/share/applications/garbage-league.desktop").read_text()
    assert double_click(home) == ("", ["league.launcher"])
    (home / "garbage league (1)/games/a").write_text("a later release")
    assert double_click(home)[1] == ["pip install", "league.launcher"]


def test_a_mac_gets_its_python_from_uv(home):
    pretend(home, "uname", "#!/bin/sh\necho Darwin\n")
    assert double_click(home, "Garbage League.command")[1] == ["uv venv", "pip install", "league.launcher"]
    assert (home / "Library/Application Support/garbage-league-program").is_dir()


def test_a_failure_waits_to_be_read_and_the_next_try_carries_on(home):
    (home / "offline").touch()
    said, ran = double_click(home)
    assert ("Check the internet" in said, "Press Enter" in said, "league.launcher" in ran) == (
        True,
        True,
        False,
    )
    (home / "offline").unlink()
    assert double_click(home)[1] == ["pip install", "league.launcher"]
