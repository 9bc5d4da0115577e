"""Only what has changed is sent, and nothing but our own files is ever touched."""

import json

import pytest

from league.clubs.services import create_club
from league.core.errors import RefusedError
from league.publishing.places import UnreachableError, open_folder
from league.publishing.rendering import File
from league.publishing.services import publish_to_folder
from league.publishing.syncing import LIST, Sync
from tests.support.published import files_in
from tests.support.tables import score


def send(club, folder, pages, *, fails_at=None):
    """`fails_at` is the number of the change to the folder, from 1, that is cut short."""
    with open_folder(folder) as place:
        steps = iter(range(1, 999))
        for name in ("write", "rename", "remove"):
            setattr(place, name, _failing(place, name, steps, fails_at))
        return Sync(place, club).send(File(name, text.encode(), text) for name, text in pages.items())


def _failing(place, name, steps, fails_at):
    real = getattr(place, name)

    def change(path, *more):
        if next(steps) != fails_at:
            return real(path, *more)
        if name == "write":
            real(path, more[0][:2])
        raise OSError(5, "The drive was pulled out")

    return change


def pages_in(folder):
    return {name: content.decode() for name, content in files_in(folder).items() if not name.startswith(".")}


def test_a_later_time_is_no_change_and_a_round_changes_few_pages(owner, club, sitting, tmp_path, monkeypatch):
    first = publish_to_folder(club, tmp_path, agrees=False)
    before = files_in(tmp_path)
    monkeypatch.setattr("league.publishing.rendering.time_in_words", lambda *arguments: "23:59")
    assert publish_to_folder(club, tmp_path, agrees=False) == (0, 0, first.written)
    assert files_in(tmp_path) == before
    scored, other, _ = sitting.tables.all()
    score(owner, scored, [1])
    publish_to_folder(club, tmp_path, agrees=False)
    restamped = {name for name, content in files_in(tmp_path).items() if b"23:59" in content}
    assert (f"tables/{scored.pk}.html" in restamped, f"tables/{other.pk}.html" in restamped) == (True, False)


def test_our_old_pages_go_and_other_files_stay(club, tmp_path):
    send(club, tmp_path, {"index.html": "front", "players/1.html": "Ada", "tables/1.html": "sheet"})
    (tmp_path / "players/2.html").write_text("theirs")
    (tmp_path / "index.html").unlink()
    assert send(club, tmp_path, {"index.html": "front"}) == (1, 2, 0)
    assert pages_in(tmp_path) == {"index.html": "front", "players/2.html": "theirs"}
    assert not (tmp_path / "tables").exists()


@pytest.mark.parametrize("theirs", ["index.html", "Index.HTML", "players/1.html"])
def test_somebody_elses_file_is_not_overwritten(club, tmp_path, theirs):
    (tmp_path / "players").mkdir()
    (tmp_path / theirs).write_text("theirs")
    with pytest.raises(RefusedError, match="already has a file"):
        send(club, tmp_path, {"index.html": "front", "players/1.html": "Ada"})
    assert files_in(tmp_path) == {theirs: b"theirs"}


def test_another_clubs_pages_are_not_replaced(owner, club, tmp_path):
    send(club, tmp_path, {"index.html": "ours"})
    with pytest.raises(RefusedError, match="Another club"):
        send(create_club(owner, name=club.name), tmp_path, {"index.html": "theirs"})


def test_a_list_that_has_been_edited_cannot_remove_other_files(club, tmp_path):
    (folder := tmp_path / "site").mkdir()
    send(club, folder, {"index.html": "front"})
    others = ["../outside.html", "players/../../outside.html", str(tmp_path / "outside.html"), "shop.php"]
    (tmp_path / "outside.html").touch()
    (folder / "shop.php").touch()
    listed = json.loads((folder / LIST).read_text())
    (folder / LIST).write_text(json.dumps(listed | {"files": listed["files"] | dict.fromkeys(others, "x")}))
    send(club, folder, {"index.html": "front"})
    assert pages_in(tmp_path).keys() >= {"outside.html", "site/shop.php"}


@pytest.mark.parametrize("is_first_time", [True, False])
def test_whenever_it_is_cut_short_the_next_time_puts_everything_right(club, tmp_path, is_first_time):
    old = {"index.html": "old front", "players/1.html": "erased"}
    new = {"index.html": "new front", "players/2.html": "Bao", "tables/1.html": "sheet"}
    last = {"index.html": "new front", "tables/1.html": "sheet"}
    for step in range(1, 8 if is_first_time else 10):
        (folder := tmp_path / str(step)).mkdir()
        if not is_first_time:
            send(club, folder, old)
        with pytest.raises(UnreachableError):
            send(club, folder, new, fails_at=step)
        send(club, folder, last)
        assert pages_in(folder) == last
