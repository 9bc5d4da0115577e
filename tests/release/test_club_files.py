"""A club file of every version still imports whole, and so does the club of every release."""

import json

import pytest

from league.club_files.columns import COLUMNS
from league.club_files.parts import VERSION
from tests.release.club_files import HERE, results_of
from tests.release.test_backup import RELEASES
from tests.support.moving import parts_of


@pytest.mark.parametrize("folder", sorted(HERE.glob("club-file-*")), ids=lambda folder: folder.name)
def test_it_imports_beside_another_club_and_back_again_with_its_results(folder, site_of_each_size, new_site):
    site = site_of_each_size.start("--workers", "0")
    api = site.api("pat")
    other = api.post("clubs/", name="The Anchor")["id"]
    api.post(f"clubs/{other}/roster/", text="Olu\nPia")
    assert "as club 2" in site.run("import_club", folder / "club.zip", "--owner", "pat").stdout
    recorded = json.loads((folder / "results.json").read_text())
    assert results_of(site.api(), 2) == recorded
    assert "add --again" in site.run("import_club", folder / "club.zip", "--owner", "pat", check=False).stderr

    site.run("export_club", "2", site.folder / "again.zip")
    laptop = new_site().start("--workers", "0")
    laptop.api("sam")
    laptop.run("import_club", site.folder / "again.zip", "--owner", "sam")
    assert results_of(laptop.api(), 1) == recorded


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_club_that_an_earlier_release_made_can_move(release, new_site):
    site = new_site()
    site.run("restore", release / "backup.zip")
    site.run("export_club", "1", site.folder / "club.zip")
    site.run("import_club", site.folder / "club.zip", "--owner", "owner", "--again")
    api = site.start("--workers", "0").api()
    assert results_of(api, 2) == results_of(api, 1)


def test_what_is_written_has_not_changed_without_a_new_version():
    """A field that is added to a model is written unless its part leaves it out, and it might be a secret."""
    recorded = json.loads((HERE / f"club-file-{VERSION}/fields.json").read_text())
    assert {name: [column.name for column in columns] for name, columns in COLUMNS.items()} == recorded
    assert parts_of(HERE / f"club-file-{VERSION}/club.zip")[0]["version"] == VERSION
