"""A club file is input like any other. One that is wrong is refused with its cause, and changes nothing."""

import io
import os
from copy import deepcopy
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.apps import apps
from django.db import transaction

from league.club_files.importing import import_club
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.tiers import open_tiers
from league.core.errors import RefusedError
from league.hosting.backups.writing import write_backup
from tests.support import world
from tests.support.moving import audit_trail_as_shown, exported, parts_of, what_visitors_read, zipped
from tests.support.tables import score


def row_counts():
    return [model._base_manager.count() for model in apps.get_models(include_auto_created=True)]


def refusal(owner, file):
    before = row_counts()
    with pytest.raises(RefusedError) as refused:
        import_club(owner, file, as_a_copy=True)
    assert row_counts() == before
    return str(refused.value)


@pytest.fixture
def good(owner, club, season, table):
    create_competition(owner, club, name="Final", format="knockout", feeds=[Ranks(season)])
    open_tiers(owner, club, name="Tiers", tiers=2)
    score(owner, table, [1], [2, 3], stop=True)
    return parts_of(exported(club))


@pytest.mark.parametrize(
    ("part", "changes", "cause"),
    [
        ("seats", {"entry": 999}, "seats.jsonl, line 1, entry: the file has no row 999 of entries"),
        ("seats", {"entry": -1}, "line 1, entry: expected a whole number"),
        ("players", {"club": 2}, "no row 2 of club"),
        ("audit_trail", {"details": {"table": 999}}, "no row 999 of tables"),
        ("audit_trail", {"details": {"user": 2}}, "no row 2 of usernames"),
        (
            "audit_trail",
            {"action": "players merged", "details": {"player": 1, "duplicate": 1}},
            "in a circle",
        ),
        ("rounds", {"cleared": [7]}, "tables.jsonl, line 1"),
        ("rounds", {"cleared": [4]}, "does not follow from its rounds"),
        ("rounds", {"deal": 5}, "deals are not numbered"),
        ("seats", {"points": 55}, "does not follow from its rounds"),
        ("players", {"name": "x" * 500}, "name: expected text"),
        ("players", {"name": "A\0"}, "valid text"),
        ("players", {"name": " "}, "no name"),
        ("players", {"email": "nobody"}, "valid email"),
        ("players", {"id": 2}, "expected the id 1"),
        ("club", {"time_zone": "../etc"}, "time_zone"),
        ("club", {"share_key": "chosen"}, "other fields"),
        ("competitions", {"options": {"first_layout": 99}}, "first_layout"),
        ("feeds", {"competition": 2, "source": 2}, "circle"),
        ("events", {"kind": "groups"}, "do not suit its kind"),
        ("competitions", {"table_size": 99}, "table_size"),
        ("nights", {"date": "9999-12-31"}, "a year from"),
        ("nights", {"times_moved": 2**40}, "whole number"),
        ("attendance", {"player": 2}, "attendance"),
    ],
)
def test_a_wrong_value_is_named(owner, good, part, changes, cause):
    manifest, parts = good
    parts[part][0] |= changes
    assert cause in refusal(owner, zipped(manifest, parts))


def test_a_newer_larger_or_shorter_file_says_so(owner, good):
    manifest, parts = good
    assert "later release" in refusal(owner, zipped(manifest | {"version": 2}, parts))
    counts = manifest["rows"]
    assert "25,000 rows of players" in refusal(
        owner, zipped(manifest | {"rows": counts | {"players": 25_001}}, parts)
    )
    assert "1 of its 2 rows" in refusal(owner, zipped(manifest, parts | {"rounds": parts["rounds"][:1]}))
    del parts["seats"]
    assert "seats.jsonl" in refusal(owner, zipped(manifest, parts))


@pytest.mark.slow
def test_a_zip_bomb_is_refused_unread(owner):
    bomb = io.BytesIO()
    with ZipFile(bomb, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("rounds.jsonl", b" " * 200_000_001)
    assert "200 MB" in refusal(owner, bomb)


def test_another_kind_of_file_is_named(owner, club, good, client):
    client.force_login(owner)
    spreadsheets = io.BytesIO(client.get(f"/clubs/{club.pk}/download/").getvalue())
    write_backup(backup := io.BytesIO())
    cut_short = io.BytesIO(zipped(*good).getvalue()[:-100])
    assert "spreadsheets" in refusal(owner, spreadsheets)
    assert "backup of a whole site" in refusal(owner, backup)
    assert "no zip" in refusal(owner, cut_short)


def test_a_file_that_was_unzipped_and_zipped_again_is_the_same(owner, club, good):
    file = zipped(*good, folder="the-crown.club/")
    with ZipFile(file, "a") as archive:
        archive.writestr("__MACOSX/the-crown.club/._manifest.json", b"\0")
    assert what_visitors_read(import_club(owner, file, as_a_copy=True).club) == what_visitors_read(club)


@pytest.mark.slow
def test_after_any_one_change_a_file_is_refused_or_its_club_can_be_shown(db):
    w = world.build("listed")
    manifest, parts = parts_of(exported(w.club))
    draw = Random(1)
    values = [None, True, 0, 1, 2, 3, -1, 10**30, 1.5, "", "x", [], [1], [[1]], {}, {"1": 1}]
    outcomes = set()
    for _ in range(int(os.environ.get("CHANGES", 60))):
        name = draw.choice([name for name, rows in parts.items() if rows])
        changed = deepcopy(parts[name])
        row = draw.choice(changed)
        field = draw.choice(sorted(row))
        row[field] = draw.choice([*values, *(other[field] for other in changed)])
        print(name, row["id"], field, str(row[field])[:80])
        with transaction.atomic():
            try:
                copy = import_club(w.outsider, zipped(manifest, parts | {name: changed}), as_a_copy=True).club
            except RefusedError:
                outcomes.add("refused")
            else:
                what_visitors_read(copy)
                assert {page.status_code for page in audit_trail_as_shown(copy)} == {200}
                outcomes.add("shown")
            transaction.set_rollback(True)
    assert outcomes == {"refused", "shown"}
