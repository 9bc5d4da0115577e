"""How long six slow trials delay another author's, with two workers. Run: python -m tests.benchmarks.trials"""

import tempfile
import time
from pathlib import Path

from tests.support.servers import ROOT, Site, wait_for

QUICK = (ROOT / "games/bots/starters/starter.py").read_text()
# Each decision spends most of its fuel.
SLOW = 'def choose(view):\n    for _ in range(50_000):\n        pass\n    return view["moves"][-1]\n'


def upload(api, name, source):
    return api.post("bots/", name=name, source=source)["versions"][0]


def seconds_for_a_trial(api, name, source):
    began = time.monotonic()
    version = upload(api, name, source)
    wait_for(lambda: api.get(f"versions/{version}/")["trial"]["done"], 600)
    return time.monotonic() - began


def measure(site):
    author = site.api("author")
    others = [site.api("first"), site.api("second")]
    # The first trial also loads the sandbox.
    seconds_for_a_trial(site.api("early"), "Warm-up", QUICK)
    print(f"A quick trial, alone: {seconds_for_a_trial(author, 'Alone', QUICK):.1f} s")
    print(f"A slow trial, alone: {seconds_for_a_trial(site.api('third'), 'Slow', SLOW):.1f} s")
    for other in others:
        for number in range(3):
            upload(other, f"Slow {number}", SLOW)
    print(f"A quick trial, after six slow ones: {seconds_for_a_trial(author, 'After', QUICK):.1f} s")


def main():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder)).start("--workers", "2")
        try:
            measure(site)
        finally:
            site.stop()


if __name__ == "__main__":
    main()
