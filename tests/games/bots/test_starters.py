import os
import subprocess

import pytest

from games.bots.remote import RemoteBot
from games.bots.sandbox.bot import SandboxedBot
from games.series.trial import play_trial
from tests.support.bot_sources import STARTER, STARTERS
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
    assert (forged.share, "HTTP 401" in forged.faults[0].message) == (0, True)
