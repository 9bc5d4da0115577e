"""How long a trial takes: behind six slow ones with two workers, and for a class at once with one.

Run: python -m tests.benchmarks.trials
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.bot_sources import COUNTER, JS_COUNTER, SLOW
from tests.support.servers import ROOT, Site, wait_for

QUICK = (ROOT / "games/bots/starters/starter.py").read_text()
PUPILS = 30


def upload(api, name, source):
    return api.post("bots/", name=name, source=source)["versions"][0]


def seconds_for_a_trial(api, name, source):
    began = time.monotonic()
    version = upload(api, name, source)
    wait_for(lambda: api.get(f"versions/{version}/")["trial"]["done"], 600)
    return time.monotonic() - began


def behind_slow_ones(site):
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


def for_a_class(site):
    pupils = [site.api(f"pupil{number}") for number in range(PUPILS)]
    began = time.monotonic()
    with ThreadPoolExecutor(PUPILS) as threads:
        # Half write Python, and half JavaScript. The worker has loaded neither sandbox.
        sources = [COUNTER, JS_COUNTER] * (PUPILS // 2)
        list(threads.map(seconds_for_a_trial, pupils, ["Mine"] * PUPILS, sources))
    print(f"The last trial of {PUPILS} pupils who upload at once: {time.monotonic() - began:.1f} s")


def main():
    for workers, measure in ((2, behind_slow_ones), (1, for_a_class)):
        with tempfile.TemporaryDirectory() as folder:
            site = Site(Path(folder), GARBAGE_SANDBOX_DIR=str(ROOT / ".cache/sandbox")).start(
                "--workers", str(workers)
            )
            try:
                measure(site)
            finally:
                site.stop()


if __name__ == "__main__":
    main()
