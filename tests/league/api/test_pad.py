"""What a table's link can do."""

import pytest
from rest_framework.test import APIClient

from league.competitions.sheets.loading import rounds_of
from tests.support.api import call, pad_of
from tests.support.tables import seats, totals


def test_a_link_scores_its_own_table_until_it_is_revoked_or_the_night_closes(api, night, sitting, table):
    pad, other = pad_of(api, table), sitting.tables.last()
    assert call(pad, "post", "pad/rounds/", cleared=[2], deal=1)["sheet"]["next"]["layouts"] == [
        10,
        9,
        10,
        10,
    ]
    call(pad, "post", f"tables/{other.pk}/rounds/", 401, cleared=[1])
    key = call(api, "get", f"tables/{table.pk}/link/")["key"]
    forged = APIClient(headers={"Authorization": f"Bearer {other.pk}-{key.split('-')[1]}"})
    call(forged, "get", "pad/table/", 401)

    call(api, "post", f"tables/{table.pk}/link/")
    assert "replaced" in call(pad, "post", "pad/rounds/", 401, cleared=[2], deal=2)["detail"]
    pad = pad_of(api, table)
    call(pad, "get", "pad/table/")
    call(api, "post", f"nights/{night.pk}/close/", score=[each.pk for each in sitting.tables.all()])
    assert "expired" in call(pad, "get", "pad/table/", 401)["detail"]
    call(api, "post", f"nights/{night.pk}/reopen/")
    call(pad, "get", "pad/table/")


def test_a_late_resend_does_not_bring_back_an_undone_round(api, table):
    pad = pad_of(api, table)
    for _ in range(3):
        call(pad, "post", "pad/rounds/", cleared=[2], deal=1, key="one")
    assert table.rounds.count() == 1
    call(pad, "post", "pad/undo/", cleared=[2], deal=1, key="two")
    assert call(pad, "post", "pad/rounds/", cleared=[2], deal=1, key="one")["sheet"]["rounds"] == []


@pytest.mark.parametrize(("keep_saved", "points"), [(True, [19, 0, 0, 0]), (False, [10, 10, 0, 0])])
def test_two_phones_that_disagree_both_see_it_and_can_settle_it(api, table, keep_saved, points):
    one, other = pad_of(api, table), pad_of(api, table)
    call(one, "post", "pad/rounds/", cleared=[1], deal=1)
    call(one, "post", "pad/rounds/", cleared=[1], deal=2)
    [conflict] = call(other, "post", "pad/rounds/", cleared=[2], deal=1)["conflicts"]
    seen = call(one, "get", "pad/table/")
    assert (seen["conflicts"], seen["sheet"]["rounds"][0]["cleared"]) == ([conflict], [1])
    settled = call(one, "post", "pad/settle/", conflict=conflict["id"], keep_saved=keep_saved)
    assert (settled["conflicts"], settled["sheet"]["rounds"][-1]["points"]) == ([], points)
    call(other, "post", "pad/settle/", 409, conflict=conflict["id"], keep_saved=True)


def test_waiting_rounds_follow_their_players_when_someone_is_moved(api, night, sitting, table):
    pad = pad_of(api, table)
    known, names = call(pad, "get", "pad/table/"), seats(table)
    moved = table.seats.first().entry.player_id
    call(api, "post", f"nights/{night.pk}/latecomer/", player=moved, table=sitting.tables.last().pk)
    call(pad, "post", "pad/rounds/", deal=1, cleared=[2], known=known)
    assert (seats(table)[0], totals(table)[0]) == (names[1], (10, None))
    assert "Other people" in call(pad, "post", "pad/rounds/", 409, deal=2, cleared=[1], known=known)["detail"]


def test_an_offline_undo_does_not_take_away_another_phones_round(api, table):
    pad = pad_of(api, table)
    call(pad, "post", "pad/rounds/", deal=1, cleared=[1], key="b")
    call(pad, "post", "pad/rounds/", deal=1, cleared=[1], key="a1")
    call(pad, "post", "pad/undo/", deal=1, cleared=[1], key="a2")
    state = call(pad, "post", "pad/rounds/", deal=1, cleared=[2], key="a3")
    assert (rounds_of(table), [each["cleared"] for each in state["conflicts"]]) == ([[1]], [[2]])


def test_a_phone_that_has_seen_both_reports_can_undo_the_round(api, table):
    pad = pad_of(api, table)
    for key in "ab":
        state = call(pad, "post", "pad/rounds/", deal=1, cleared=[1], key=key)
    call(pad, "post", "pad/undo/", deal=1, cleared=[1], key="c", reports=state["reports"][0])
    assert rounds_of(table) == []
