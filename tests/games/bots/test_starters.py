import os
import re
import shutil
import subprocess
import sys

import pytest

from games.bots.protocol import view_json
from games.bots.remote import RemoteBot
from games.bots.sandbox.bot import SandboxedBot
from games.series.trial import play_trial
from tests.support.bot_sources import JS_STARTER, STARTER, STARTERS, ask
from tests.support.remote_bots import WILD
from tests.support.servers import program

pytestmark = pytest.mark.slow


def test_the_python_starter_plays_as_greedy_does():
    trial = play_trial(SandboxedBot(STARTER), "seed")
    assert (trial.faults, trial.share) == ([], 0.5)


def test_the_javascript_starter_plays_only_for_those_who_know_its_secret():
    env = os.environ | {"GARBAGE_SECRET": "hush", "HOST": "127.0.0.1", "PORT": "0"}
    command = [program("node"), STARTERS / "starter.js"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as node:
        try:
            url = node.stdout.readline().split()[-1]
            signed, forged = (
                play_trial(RemoteBot(url, secret, allow_private=True, deadline=60), "seed")
                for secret in ("hush", "guess")
            )
        finally:
            node.kill()
    assert signed.faults == []
    assert 0.4 < signed.share < 0.6
    assert (forged.share, "HTTP 401" in str(forged.faults[0].message)) == (0, True)


def test_the_starter_to_upload_in_javascript_plays_as_greedy_does():
    trial = play_trial(SandboxedBot(JS_STARTER, "javascript"), "seed")
    assert (trial.faults, trial.share) == ([], 0.5)


def test_the_typed_view_has_every_key_and_an_editor_can_check_a_bot_with_it(tmp_path):
    view = view_json(WILD)
    keys = sorted([*view, *view["you"], *view["rules"]])
    assert (
        sorted(re.findall(r"^    (\w+): ", (STARTERS / "garbage_view.py").read_text(), re.MULTILINE)) == keys
    )
    in_typescript = re.findall(r"^  (\w+): ", (STARTERS / "garbage_view.d.ts").read_text(), re.MULTILINE)
    assert set(in_typescript) == set(keys)

    heading = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from garbage_view import Move, View\n"
    typed = heading + STARTER.replace("def choose(view):", 'def choose(view: "View") -> "Move":')
    assert ask(typed, [WILD])[0] == [max(WILD.moves)]
    shutil.copy(STARTERS / "garbage_view.py", tmp_path)
    (tmp_path / "good.py").write_text(typed)
    (tmp_path / "bad.py").write_text(typed.replace('view["choice"]', 'view["choise"]'))
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "good.py", "bad.py"], cwd=tmp_path, capture_output=True
    )
    assert (b"good.py" in checked.stdout, b'has no key "choise"' in checked.stdout) == (False, True)
