"""A messy night, through the API."""

import pytest
from rest_framework.test import APIClient

from league.clubs.services import add_players
from league.competitions.models import Seat
from league.competitions.nights import publishing
from league.competitions.setup.settings import update_competition
from league.competitions.standings.competitions import standings
from tests.league.api.calls import call, pad_of
from tests.league.helpers import score, seats, totals


@pytest.fixture
def walk_in(owner, club):
    return add_players(owner, club, ["Zed"])[0]


def everything_but(*tables):
    return list(Seat.objects.exclude(table__in=tables).order_by("pk").values())


def test_a_draft_is_private_says_its_decks_and_is_published_as_changed(api, api_as, night):
    url = f"nights/{night.pk}/draft/"
    draft = call(api, "post", url)
    assert (list(map(len, draft["tables"])), draft["decks"]) == ([4, 4, 3], 3)
    call(api_as(None), "get", url, 403)
    assert call(api_as(None), "get", "tables/")["count"] == 0

    first, second, third = draft["tables"]
    lonely = call(api, "put", url, tables=[first + second[:2], second[2:] + third[:2], third[2:]])
    assert (lonely["decks"], lonely["problems"]) == (4, ["Table 3: A table has 2 to 6 players, not 1."])
    call(api, "post", "sittings/", 400, night=night.pk)
    assert "listed twice" in call(api, "put", url, 400, tables=[first, first])["detail"]
    mine = call(api, "put", url, tables=[third, first + second[:1]], sitting_out=second[1:2])
    call(api, "post", "sittings/", 409, night=night.pk, revision=draft["revision"])
    sitting = call(api, "post", "sittings/", 201, night=night.pk, revision=mine["revision"])
    assert [[seat["player"] for seat in table["seats"]] for table in sitting["tables"]] == mine["tables"]
    call(api, "post", "sittings/", 409, night=night.pk, revision=mine["revision"])

    call(api, "delete", f"sittings/{sitting['id']}/", 204)
    assert call(api, "get", url)["tables"] == mine["tables"]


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


def test_a_latecomer_takes_a_free_seat_and_nobody_else_moves(api, owner, night, sitting, walk_in):
    small = sitting.tables.last()
    score(owner, small, [1], [2])
    before, others = seats(small), everything_but(small)
    assert call(api, "post", f"nights/{night.pk}/latecomer/", player=walk_in.pk)["id"] == small.pk
    assert (seats(small), everything_but(small)) == ([*before, "Zed"], others)
    sheet = call(api, "post", f"tables/{small.pk}/rounds/", 201, cleared=[4])["sheet"]
    assert [row["layouts"] for row in sheet["rounds"]] == [[10, 10, 10, 0], [9, 10, 10, 0], [9, 9, 10, 10]]
    assert call(api, "delete", f"tables/{small.pk}/rounds/3/")["sheet"]["next"]["layouts"] == [9, 9, 10, 10]


def test_a_leaver_keeps_their_points_and_is_not_seated_again(api, owner, night, table):
    score(owner, table, *[[1]] * 6)
    call(api, "post", f"tables/{table.pk}/leave/", seat=1)
    assert "without" in call(api, "post", f"tables/{table.pk}/rounds/", 400, cleared=[1])["detail"]
    score(owner, table, *[[2]] * 4)
    assert totals(table) == [(45, 1), (34, 2), (0, 3), (0, 3)]
    assert night.attendance.count() == 10


def test_a_pair_leaves_as_one_and_that_can_end_the_game(api, owner, season, night):
    update_competition(owner, season, preset="team")
    table = publishing.publish(owner, night).tables.first()
    score(owner, table, [2])
    assert call(api, "post", f"tables/{table.pk}/leave/", seat=4)["status"] == "finished"
    assert totals(table) == [(0, 2), (10, 1)] * 2


def test_a_substitute_appears_in_the_standings(api, owner, season, table, walk_in):
    replaced = seats(table)[1]
    call(api, "post", f"tables/{table.pk}/substitute/", seat=2, player=walk_in.pk)
    score(owner, table, [2], stop=True)
    names = [row.entry.name for row in standings(season)]
    assert (names[0], replaced in names) == ("Zed", False)


def test_changing_two_tables_never_touches_a_third(api, owner, night, sitting):
    first, second, third = sitting.tables.all()
    score(owner, second, [1])
    (a, b, c, d), (x, y, z), untouched = seats(first), seats(third), everything_but(first, third)
    ids = dict(night.club.players.values_list("name", "pk"))
    call(api, "post", f"tables/{first.pk}/substitute/", seat=1, player=ids[z])
    call(api, "post", f"nights/{night.pk}/latecomer/", player=ids[b], table=third.pk)
    assert (seats(first), seats(third), everything_but(first, third)) == ([z, c, d], [x, y, a, b], untouched)
    busy = call(api, "post", f"tables/{first.pk}/substitute/", 400, seat=1, player=ids[seats(second)[0]])
    assert "has begun a game at table 2" in busy["detail"]


def test_shortened_games_end_at_that_round_or_with_the_one_in_play(api, owner, night, sitting):
    ahead, behind, rest = sitting.tables.all()
    score(owner, ahead, [1], [1], [1])
    call(api, "post", f"nights/{night.pk}/shorten/", last_round=2)
    score(owner, ahead, [1])
    for table in (behind, rest):
        score(owner, table, [1], [], [1])
    assert (ahead.is_finished, behind.is_finished) == (True, True)
    assert {table.planned_rounds for table in publishing.publish(owner, night).tables.all()} == {2}


def test_last_round_ends_each_game_with_the_first_round_played_after_the_call(api, night, table):
    pad = pad_of(api, table)
    before = call(pad, "get", "pad/table/")
    call(api, "post", f"nights/{night.pk}/last-round/")
    assert call(pad, "get", "pad/table/")["last_call"]
    assert call(pad, "post", "pad/rounds/", cleared=[1], deal=1, known=before)["sheet"]["next"]
    assert call(pad, "post", "pad/rounds/", blocked=True, deal=2)["sheet"]["next"]
    assert call(pad, "post", "pad/rounds/", cleared=[1], deal=3)["sheet"]["next"] is None


def test_closing_lists_the_open_tables_and_scores_or_voids_each(api, owner, season, night, sitting):
    done, scored, voided = sitting.tables.all()
    score(owner, done, [1], stop=True)
    score(owner, scored, [2])
    score(owner, voided, [3], [3])
    url = f"nights/{night.pk}/close/"
    assert "sitting 1 table 2, sitting 1 table 3" in call(api, "post", url, 400)["detail"]
    call(api, "post", url, score=[scored.pk], void=[voided.pk])
    assert (totals(scored)[1], totals(voided), voided.rounds.count()) == ((10, 1), [(0, None)] * 3, 2)
    assert sum(row.tournament_points for row in standings(season)) == 20
    assert "closed" in call(api, "post", f"tables/{scored.pk}/resume/", 400)["detail"]
