"""A ladder of 60 bots on `serve`, with two workers. Run: python -m tests.benchmarks.ladder"""

import tempfile
import time
from itertools import combinations, product
from pathlib import Path

from tests.support.servers import ROOT, Site

GROUPS = ("expert", "counter", "greedy")  # best first
EACH = 20
STARTER = ROOT / "games/bots/starters/starter.py"
# A fifth of a day's budget is kept for new uploads, so this plays 100,000 before the upload.
BUDGET = 125_000


def games_played(site):
    return int(site.shell("print(Ladder.objects.get().games)"))


def report_order(rows):
    by_group = {
        group: [(at, row) for at, row in enumerate(rows) if row["name"].startswith(group)] for group in GROUPS
    }
    for better, worse in combinations(GROUPS, 2):
        pairs = list(product(by_group[better], by_group[worse]))
        in_order = [one for (one, _), (other, _) in pairs if one < other]
        apart = [one for (_, one), (_, other) in pairs if one["rank"] < other["rank"]]
        shares = f"{len(in_order) / len(pairs):.1%} of pairs, and {len(apart) / len(pairs):.1%} by rank"
        print(f"  {better} above {worse}: {shares}")
    for group, own in by_group.items():
        mean = sum(row["score"] for _, row in own) / EACH
        covered = [row for _, row in own if row["interval"][0] <= mean <= row["interval"][1]]
        print(f"  {group}: mean rating {mean:.1f}, which is within {len(covered)} of its {EACH} intervals")


def main():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder)).start("--workers", "2")
        try:
            measure(site)
        finally:
            site.stop()


def measure(site):
    api = site.api("teacher")
    club = api.post("clubs/", name="Year 9")["id"]
    ladder = api.post(
        "competitions/", club=club, name="Ladder", format="ladder", has_bots=True, daily_games=BUDGET
    )["id"]
    versions = {bot["name"]: bot["versions"][0] for bot in api.all("bots/")}
    for _, group in product(range(EACH), reversed(GROUPS)):
        api.post("entries/", competition=ladder, version=versions[group])
    began = time.monotonic()
    api.post(f"competitions/{ladder}/start/")
    standings = f"competitions/{ladder}/standings/"
    while sum(row["played"] for row in api.all(standings)) < 4 * 100_000:
        time.sleep(2)
    time.sleep(1)
    print(f"{games_played(site):,} games in {time.monotonic() - began:.0f} s")
    report_order(api.all(standings))

    began = time.monotonic()
    version = api.post("bots/", name="Newcomer", source=STARTER.read_text())["versions"][0]
    api.post("entries/", competition=ladder, version=version)
    while not any(row["name"].startswith("Newcomer") and row["interval"] for row in api.all(standings)):
        time.sleep(0.2)
    print(f"A new upload has a place after {time.monotonic() - began:.1f} s")
    print("The ladder's rows hold", site.shell(_STORED), "kB")


_STORED = "print(len(str([*Ladder.objects.values(), *Contestant.objects.values()])) // 1000)"

if __name__ == "__main__":
    main()
