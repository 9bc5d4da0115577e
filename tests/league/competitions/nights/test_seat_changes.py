from league.clubs.services import add_players
from league.competitions.nights import publishing
from league.competitions.setup.settings import update_competition
from league.competitions.standings.competitions import standings
from tests.support.api import call
from tests.support.tables import everything_but, score, seats, totals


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


def test_a_leaver_keeps_rounds_that_were_still_on_the_phone(api, owner, table):
    call(api, "post", f"tables/{table.pk}/leave/", seat=1, after_round=2)
    score(owner, table, [2], [], [1])
    assert call(api, "get", f"tables/{table.pk}/")["sheet"]["next"]["layouts"] == [0, 9, 10, 10]
    assert "without" in call(api, "put", f"tables/{table.pk}/presence/", 400, seat=1, left_after=1)["detail"]
    assert (
        call(api, "put", f"tables/{table.pk}/presence/", seat=1, left_after=None)["sheet"]["next"]["layouts"][
            0
        ]
        == 9
    )


def test_people_can_be_put_right_after_the_sheet_is_typed_in(api, owner, club, night, table):
    late, real = add_players(owner, club, ["Yan", "Zed"])
    call(api, "put", f"tables/{table.pk}/sheet/", rounds=[[1], [2]] * 5)
    call(api, "post", f"nights/{night.pk}/latecomer/", player=late.pk, table=table.pk, first_round=7)
    fixed = call(api, "post", f"tables/{table.pk}/substitute/", seat=1, player=real.pk)
    assert (fixed["is_corrected"], seats(table)[::4], totals(table)[::4]) == (
        True,
        ["Zed", "Yan"],
        [(40, 1), (0, 3)],
    )


def test_somebody_who_never_came_is_no_opponent_and_has_not_attended(api, owner, season, table):
    call(api, "post", f"tables/{table.pk}/leave/", seat=4)
    score(owner, table, [1], [1], [2], stop=True)
    assert [(seat.place, seat.league_points) for seat in table.seats.all()] == [
        (1, 100),
        (2, 50),
        (3, 0),
        (None, 0),
    ]
    assert seats(table)[3] not in [row.entry.name for row in standings(season)]


def test_a_blank_round_on_the_page_does_not_mean_never_came(client, owner, table):
    client.force_login(owner)
    client.post(f"/tables/{table.pk}/people/", {"seat": 1, "leave": "", "left_after": ""})
    assert table.seats.first().left_after is None
