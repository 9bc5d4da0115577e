"""Latecomers, substitutes, walk-ins, and people who come back."""

import datetime as dt

import pytest
from django.db.models import F

from league.clubs.services import add_players
from league.competitions.models import Sitting
from league.competitions.nights.attendance import change_attendance
from league.competitions.nights.drafts import set_draft
from league.competitions.nights.publishing import publish
from league.competitions.nights.seat_changes import leave
from league.competitions.setup.settings import update_competition
from tests.support.api import call, pad_of
from tests.support.online import chairs_at, go_online, play_to_round, play_until
from tests.support.pages import all_pages_open
from tests.support.tables import never_comes, outcomes, score, seats, totals


@pytest.fixture
def page(client, owner, tonight):
    """The night is today's, since a latecomer to a past night is always asked for a round."""
    client.force_login(owner)
    return client


@pytest.fixture
def seat(owner, night, players):
    """Publishes a sitting, from the initials at each table."""
    ids = {player.name[0]: player.pk for player in players}

    def seat(*tables):
        set_draft(owner, night, [[ids[initial] for initial in table] for table in tables])
        return list(publish(owner, night).tables.all())

    return seat


def said(response):
    return [str(message) for message in response.context["messages"]]


def arrive(page, night, **form):
    return page.post(f"/nights/{night.pk}/latecomer/", form, follow=True)


def hand_over(page, table, **form):
    return page.post(f"/tables/{table.pk}/people/", form, follow=True)


def layouts(api, table):
    return call(api, "get", f"tables/{table.pk}/")["sheet"]["next"]["layouts"]


def test_a_refused_latecomer_is_not_announced_as_added(page, club, night, table):
    shown = arrive(page, night, walk_in="Zed New", first_round=11)
    assert said(shown) == ["This game ends by round 10, so it has no round 11."]
    assert not club.players.filter(name="Zed New").exists()


def test_a_refused_substitute_is_not_announced_as_added(page, owner, club, seat):
    [table] = seat("ABC")
    never_comes(owner, table, "Ada")
    score(owner, table, [2])
    [refusal] = said(hand_over(page, table, walk_in="Zed New", seat=1))
    assert "too late" in refusal
    assert not club.players.filter(name="Zed New").exists()


def test_a_walk_in_who_was_saved_is_announced_even_if_the_draw_is_refused(page, owner, night, players):
    change_attendance(owner, night, gone=[player.pk for player in players])
    shown = page.post(f"/nights/{night.pk}/attendance/", {"walk_in": "Zed", "seat": ""}, follow=True)
    assert [message.level_tag for message in shown.context["messages"]] == ["success", "error"]
    assert night.attendance.get().name == "Zed"


def test_the_smallest_table_is_the_one_with_the_fewest_people_at_it(api, owner, night, seat, walk_in):
    depleted, _, _ = seat("ABCD", "EFG", "HIJK")
    never_comes(owner, depleted, "Ada")
    score(owner, depleted, [2])
    leave(owner, depleted, 3)
    joined = call(api, "post", f"nights/{night.pk}/latecomer/", player=walk_in.pk)
    assert (joined["id"], joined["decks"], layouts(api, depleted)) == (depleted.pk, 1, [0, 9, 0, 10, 10])


def test_a_latecomer_at_a_table_of_six_gets_a_no_shows_seat(api, owner, night, seat, walk_in):
    [table] = seat("ABCDEF")
    never_comes(owner, table, "Bao")
    score(owner, table, [1], [1])
    call(api, "post", f"nights/{night.pk}/latecomer/", player=walk_in.pk)
    assert (seats(table)[1], table.seats.get(number=2).first_round) == ("Zed", 3)
    assert layouts(api, table) == [8, 10, 10, 10, 10, 10]


@pytest.fixture
def seven(api, owner, night, seat, walk_in):
    """A table of six at which Ada left after winning round 1, and Zed followed her."""
    [table] = seat("ABCDEF")
    score(owner, table, [1])
    leave(owner, table, 1)
    call(api, "post", f"nights/{night.pk}/latecomer/", player=walk_in.pk)
    return table


@pytest.mark.slow
def test_a_latecomer_can_follow_a_leaver_at_a_table_of_six(api, client, owner, seven):
    pad = pad_of(api, seven)
    for deal in (2, 3):
        call(pad, "post", "pad/rounds/", deal=deal, cleared=[7], known=call(pad, "get", "pad/table/"))
    call(api, "post", f"tables/{seven.pk}/stop/")
    assert totals(seven) == [(10, 2), *[(0, 3)] * 5, (19, 1)]
    assert [seat.share for seat in seven.seats.all()] == [100, *[40] * 5, 120]
    assert all_pages_open(client, owner)


def test_a_leaver_cannot_come_back_to_make_seven(api, seven):
    refusal = call(api, "put", f"tables/{seven.pk}/presence/", 400, seat=1, left_after=None)
    assert "Round 2 would have 7 players" in refusal["detail"]


def test_a_sheet_with_no_column_left_says_so(api, owner, night, players, seven):
    leave(owner, seven, 2)
    refusal = call(api, "post", f"nights/{night.pk}/latecomer/", 400, player=players[7].pk, table=seven.pk)
    assert "those who left keep theirs" in refusal["detail"]


@pytest.mark.parametrize(("initials", "warnings"), [("ABC", []), ("ABCD", ["Table 1 now needs 2 decks."])])
def test_the_organiser_is_told_when_a_table_needs_a_second_deck(
    page, night, seat, walk_in, initials, warnings
):
    seat(initials)
    assert said(arrive(page, night, player=walk_in.pk)) == ["Zed joins table 1, from round 1.", *warnings]


def test_a_no_show_who_turns_up_later_joins_in_their_own_seat(api, owner, night, players, seat):
    table, _ = seat("ABCD", "EFGH")
    never_comes(owner, table, "Ada")
    score(owner, table, [2], [2])
    call(api, "post", f"nights/{night.pk}/latecomer/", player=players[0].pk)
    assert (table.seats.get(number=1).first_round, layouts(api, table)) == (3, [10, 8, 10, 10])
    assert night.attendance.filter(name="Ada").exists()


def test_a_no_show_can_take_over_another_seat_at_their_table(api, owner, players, seat):
    [table] = seat("ABCD")
    never_comes(owner, table, "Ada")
    score(owner, table, [2])
    call(api, "post", f"tables/{table.pk}/substitute/", seat=2, player=players[0].pk)
    assert (seats(table)[:2], outcomes(table)[:2]) == (["Ada", "Ada"], ["absent", "playing"])


@pytest.mark.parametrize("way", ["latecomer", "substitute"])
def test_a_leaver_who_comes_back_has_their_own_layout_and_points(api, page, owner, night, players, seat, way):
    table, _ = seat("ABCD", "EF")
    score(owner, table, [1])
    leave(owner, table, 1)
    score(owner, table, [2], [3])
    if way == "latecomer":
        arrive(page, night, player=players[0].pk)
    else:
        hand_over(page, table, player=players[0].pk, seat=1)
    assert (layouts(api, table), totals(table)[0]) == ([9, 9, 9, 10], (10, None))


def test_a_leaver_whose_going_ended_the_game_can_carry_it_on(api, owner, night, players, seat):
    [table] = seat("AB")
    score(owner, table, [1])
    leave(owner, table, 1)
    assert call(api, "post", f"nights/{night.pk}/latecomer/", player=players[0].pk)["status"] == "playing"


def test_a_no_show_brings_their_partner_into_a_team_game(api, owner, season, night, players, seat):
    update_competition(owner, season, preset="team", table_size=6)
    [table] = seat("ABCDEF")
    never_comes(owner, table, "Ada")
    score(owner, table, [2])
    call(api, "post", f"nights/{night.pk}/latecomer/", player=players[0].pk)
    assert (outcomes(table), layouts(api, table)) == (["playing"] * 6, [10, 9, 10] * 2)


def test_a_no_show_at_an_online_table_is_sent_to_another(api, owner, season, night, players, seat):
    update_competition(owner, season, options={"rounds": 3})
    online, other = seat("ABC", "DEFG")
    go_online(api, online)
    never_comes(owner, online, "Ada")
    play_to_round(chairs_at(api, online)[1:], 2)
    url = f"nights/{night.pk}/latecomer/"
    assert (
        "Choose another table" in call(api, "post", url, 400, player=players[0].pk, table=online.pk)["detail"]
    )
    assert call(api, "post", url, player=players[0].pk)["id"] == other.pk
    play_until(chairs_at(api, online)[1:])
    assert outcomes(online) == ["absent", "played", "played"]


def test_a_blank_round_is_asked_about_at_a_table_that_may_be_on_paper(page, club, night, seat):
    [table] = seat("ABC")
    Sitting.objects.update(seated_at=F("seated_at") - dt.timedelta(minutes=20))
    asked = arrive(page, night, walk_in="Zed")
    assert ("For which round does Zed join?" in asked.text, said(asked)) == (True, [])
    assert not club.players.filter(name="Zed").exists()
    arrive(page, night, walk_in="Zed", first_round=4)
    assert table.seats.last().first_round == 4


def test_a_latecomer_who_was_stored_as_round_1_can_be_corrected(api, page, night, seat, walk_in):
    [table] = seat("ABC")
    call(api, "post", f"nights/{night.pk}/latecomer/", player=walk_in.pk)
    assert "Zed, now from round 1" in page.get(f"/tables/{table.pk}/people/").text
    hand_over(page, table, join="", seat=4, first_round=4)
    assert table.seats.last().first_round == 4


def test_no_seat_is_taken_unless_one_is_chosen(page, seat):
    [table] = seat("ABC")
    form = page.get(f"/tables/{table.pk}/people/").text
    assert form.partition('id="seat"')[2].partition("<option")[2].startswith(' value="">')
    assert said(hand_over(page, table, walk_in="Zed", seat="")) == ["Choose whose seat they take."]
    assert seats(table) == ["Ada", "Bao", "Carys"]


def test_a_seat_that_has_been_played_is_handed_over_only_after_asking(page, owner, seat):
    [table] = seat("ABC")
    score(owner, table, [1], [1])
    asked = hand_over(page, table, walk_in="Zed", seat=1)
    assert ("Ada has played in this game, and has 19 points" in asked.text, said(asked)) == (True, [])
    assert seats(table)[0] == "Ada"
    hand_over(page, table, walk_in="Zed", seat=1, points="hand_over")
    assert (seats(table)[0], totals(table)[0]) == ("Zed", (19, None))


@pytest.mark.parametrize("is_the_member", [True, False])
@pytest.mark.parametrize(
    "path", ["nights/{night}/attendance", "nights/{night}/latecomer", "tables/{table}/people"]
)
def test_a_walk_in_with_an_unticked_members_name_is_asked_about(
    page, owner, club, night, table, path, is_the_member
):
    [member] = add_players(owner, club, ["Jon Smith"])
    url = f"/{path.format(night=night.pk, table=table.pk)}/"
    form = {"walk_in": "jon  smith"} | ({"seat": 1} if "people" in path else {})
    namesakes = club.players.filter(name__iexact="Jon Smith")
    assert ("already on the roster" in page.post(url, form).text, namesakes.count()) == (True, 1)
    page.post(url, form | {"namesake": member.pk if is_the_member else "new"})
    assert namesakes.count() == (1 if is_the_member else 2)
    assert (night.attendance.get(name__iexact="Jon Smith") == member) == is_the_member


def test_the_pad_says_who_sits_out_next(api, owner, night, players, seat):
    [table] = seat("ABC")
    score(owner, table, [1], stop=True)
    pad = pad_of(api, table)
    ada, bao, carys = (player.pk for player in players[:3])
    set_draft(owner, night, [[ada, bao]], [carys])
    publish(owner, night)
    before = call(pad, "get", "pad/table/")
    assert [(each["next_table"], each["sits_out"]) for each in before["people"]] == [
        ("table 1", False),
        ("table 1", False),
        (None, True),
    ]
    change_attendance(owner, night, gone=[carys])
    after = call(pad, "get", "pad/table/")
    assert (after["revision"] > before["revision"], after["people"][2]["sits_out"]) == (True, False)
