"""Rounds that waited on a phone while other things happened at its table."""

import pytest
from rest_framework.test import APIClient

from league.competitions.nights.closing import shorten_games
from league.competitions.nights.drafts import set_draft
from league.competitions.nights.publishing import publish, unpublish
from league.competitions.scoring import links
from league.competitions.sheets.loading import rounds_of
from league.keys.tables import key_by_card, key_of
from tests.support.api import call, pad_of
from tests.support.tables import score, totals


def send(pad, deal, cleared, status=200, **more):
    return call(pad, "post", "pad/rounds/", status, deal=deal, cleared=cleared, **more)


def test_rounds_that_were_both_played_are_all_kept_in_order(api, owner, table):
    pad = pad_of(api, table)
    score(owner, table, [1], [1], [1], [3], [4])
    [conflict] = send(pad, 4, [2], key="a4")["conflicts"]
    settled = call(pad, "post", "pad/keep-both/", conflict=conflict["id"])
    assert (settled["conflicts"], settled["inserted"]) == ([], ["a4"])
    # It is the same as the saved round 5 now is, and is sent twice.
    for _ in range(2):
        send(pad, 5, [3], key="a5", follows="a4")
    assert rounds_of(table) == [[1], [1], [1], [2], [3], [3], [4]]
    assert [points for points, _ in totals(table)] == [27, 10, 19, 10]
    call(pad, "post", "pad/keep-both/", 409, conflict=conflict["id"])


@pytest.mark.parametrize(("with_agreeing", "rounds"), [(True, [2, 3, 2, 4]), (False, [2, 3, 4])])
def test_a_round_that_two_phones_gave_alike_can_be_kept_twice(api, owner, table, with_agreeing, rounds):
    pad = pad_of(api, table)
    known = call(pad, "get", "pad/table/") | {"saved_deals": 0}
    score(owner, table, [2], [4])
    send(pad, 1, [2], key="a1", known=known)
    [conflict] = send(pad, 2, [3], key="a2", known=known, follows="a1")["conflicts"]
    assert conflict["agreeing_deals"] == 1
    call(pad, "post", "pad/keep-both/", conflict=conflict["id"], with_agreeing=with_agreeing)
    assert rounds_of(table) == [[seat] for seat in rounds]


def test_another_conflict_stays_with_its_round(api, owner, table):
    pad = pad_of(api, table)
    score(owner, table, [1], [2])
    send(pad, 1, [3])
    first, _ = send(pad, 2, [4])["conflicts"]
    [second] = call(pad, "post", "pad/keep-both/", conflict=first["id"])["conflicts"]
    assert (second["deal"], rounds_of(table)) == (3, [[3], [1], [2]])


@pytest.mark.parametrize("way", ["page", "api"])
def test_an_organiser_can_keep_both_after_closing(api, client, owner, night, sitting, table, way):
    score(owner, table, [1])
    [conflict] = send(pad_of(api, table), 1, [2])["conflicts"]
    call(api, "post", f"nights/{night.pk}/close/", score=[each.pk for each in sitting.tables.all()])
    if way == "api":
        call(api, "post", f"tables/{table.pk}/keep-both/", conflict=conflict["id"])
    else:
        client.force_login(owner)
        assert 'name="keep_both"' in client.get(table.get_absolute_url()).text
        client.post(f"/tables/{table.pk}/settle/", {"conflict": conflict["id"], "keep_both": ""})
    assert totals(table) == [(10, 1), (10, 1), (0, 3), (0, 3)]


def test_both_cannot_be_kept_in_a_game_that_has_no_room_for_them(api, owner, night, table):
    pad = pad_of(api, table)
    shorten_games(owner, night, 2)
    score(owner, table, [1], [2])
    [conflict] = send(pad, 1, [3])["conflicts"]
    refusal = call(pad, "post", "pad/keep-both/", 400, conflict=conflict["id"])
    assert "end before its later rounds" in refusal["detail"]
    assert (rounds_of(table), table.conflicts.count()) == ([[1], [2]], 1)


@pytest.fixture
def seat(owner, night, players):
    """Takes back any seating, and publishes one from the initials at each table."""
    ids = {player.name[0]: player.pk for player in players}

    def seat(*tables):
        if sitting := night.sittings.last():
            unpublish(owner, sitting)
        set_draft(owner, night, [[ids[initial] for initial in table] for table in tables])
        return list(publish(owner, night).tables.all())

    return seat


@pytest.mark.parametrize(
    "again",
    [("ABCD", "EFG"), ("EFG", "DCBA"), ("ABC", "DEFG"), ("ABCDH", "EFG"), ("ABCE", "DFG")],
    ids=["the same", "renumbered", "one fewer", "one more", "one swapped"],
)
def test_a_waiting_round_reaches_its_players_when_a_seating_is_published_again(api, seat, again):
    pad = pad_of(api, seat("ABCD", "EFG")[0])
    known = call(pad, "get", "pad/table/")
    seat("ABCD", "EFG")
    tables = seat(*again)
    state = send(pad, 1, [2], known=known)
    assert state["revision"] > known["revision"]
    scorers = [each.entry.name for table in tables for each in table.seats.filter(points=10)]
    assert scorers == ["Bao"]


def test_the_link_of_a_table_that_is_broken_up_scores_nothing(api, seat):
    pad = pad_of(api, seat("ABCD", "EFGH")[0])
    tables = seat("ABEF", "CDGH")
    assert "taken back this seating" in send(pad, 1, [2], 401)["detail"]
    assert [rounds_of(table) for table in tables] == [[], []]


def test_a_cards_waiting_round_reaches_the_seating_that_is_published_again(owner, club, tonight, seat):
    links.make_cards(owner, club, 2)
    key = key_by_card(seat("ABC", "DE")[0], club.table_cards.get(number=1))
    _, moved = seat("DE", "ABC")
    send(APIClient(headers={"Authorization": f"Bearer {key}"}), 1, [2])
    assert rounds_of(moved) == [[2]]


@pytest.mark.parametrize("revoked", ["its own", "all"])
def test_revoking_a_link_revokes_the_one_from_before_the_seating_was_taken_back(
    api, owner, club, seat, revoked
):
    pad = pad_of(api, seat("ABC")[0])
    [table] = seat("ABC")
    if revoked == "all":
        links.revoke_all_links(owner, club)
    else:
        links.revoke_link(owner, table)
    assert "replaced" in send(pad, 1, [2], 401)["detail"]


def test_the_id_of_a_table_that_was_taken_back_is_not_a_key(seat):
    [old] = seat("ABC")
    [new] = seat("ABC")
    signature = key_of(new).partition("-")[2]
    send(APIClient(headers={"Authorization": f"Bearer {old.pk}-{signature}"}), 1, [2], 401)
