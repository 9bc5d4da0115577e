"""A backup that a release made still opens whole, and the API says of it what that release said."""

import json
from pathlib import Path

import pytest

from tests.release.replies import SITE_URL, differences, fetch

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_restored_site_gives_the_recorded_replies(release, site_of_each_size):
    site = site_of_each_size
    site.env["GARBAGE_SITE_URL"] = SITE_URL
    site.run("restore", release / "backup.zip")
    site.start("--workers", "0")
    keys = json.loads((release / "keys.json").read_text())

    changed = []
    for line in (release / "replies.jsonl").read_text().splitlines():
        request, recorded = json.loads(line)
        changed += differences(recorded, fetch(site.url, keys, request), request)
    assert changed == []


def test_a_changed_or_missing_value_is_a_difference_and_a_new_one_is_not():
    old = {"rows": [{"rank": 1, "name": "Ada"}], "count": 1}
    new = {"rows": [{"rank": 2, "name": "Ada", "extra": True}]}
    assert list(differences(old, new)) == [(".rows[0].rank", 1, 2), (".count", 1, "(missing)")]
