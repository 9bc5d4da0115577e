"""What a night makes of people who never come, and of those who take their seats."""

import pytest

from games.bots.house import house_bot
from games.engine import play
from league.competitions.models import Table
from league.competitions.nights import publishing
from league.competitions.nights.arrivals import seat_latecomer, substitute
from league.competitions.nights.attendance import change_attendance
from league.competitions.nights.drafts import set_draft
from league.competitions.nights.publishing import publish
from league.competitions.nights.seat_changes import leave, set_rounds
from league.competitions.scoring.table_pad import record_game
from league.competitions.setup.settings import update_competition
from league.core.errors import RefusedError, TwoTablesError
from league.identities.erasing import erase_player
from tests.support.api import call, pad_of
from tests.support.careers import head_to_head
from tests.support.tables import by_name, never_comes, outcomes, score, scores, seats, wins


@pytest.fixture
def seat(owner, night, players):
    """Publishes a sitting, from the initials at each table."""
    ids = {player.name[0]: player.pk for player in players}

    def seat(*tables, sitting_out=""):
        set_draft(
            owner,
            night,
            [[ids[each] for each in table] for table in tables],
            [ids[each] for each in sitting_out],
        )
        return list(publishing.publish(owner, night).tables.all())

    return seat


def test_a_no_show_is_in_nobodys_head_to_head(owner, players, seat):
    [table] = seat("ABC")
    never_comes(owner, table, "Carys")
    wins(owner, table, "Ada")
    assert [(str(each.opponent), each.ahead) for each in head_to_head(players[0])] == [("Bao", 1)]
    assert head_to_head(players[2]) == []


@pytest.mark.parametrize("rounds", [0, 2])
def test_a_substitute_plays_on_from_a_seat_that_was_left(api, owner, seat, walk_in, rounds):
    [table] = seat("AB")
    score(owner, table, *[[1]] * rounds)
    leave(owner, table, 1)
    substitute(owner, table, 1, walk_in)
    assert (table.status, outcomes(table)) == ("playing", ["playing"] * 2)
    assert call(pad_of(api, table), "get", "pad/table/")["sheet"]["next"]["layouts"] == [10 - rounds, 10]


def test_a_substitute_is_too_late_once_a_round_is_played_without_the_seat(owner, seat, walk_in):
    [table] = seat("ABC")
    never_comes(owner, table, "Ada")
    score(owner, table, [2])
    with pytest.raises(RefusedError, match=r"Round 1 was played without.*latecomer"):
        substitute(owner, table, 1, walk_in)


def test_an_absent_player_is_not_swapped_into_the_substitutes_old_seat(owner, players, seat):
    first, second = seat("AB", "CDE")
    never_comes(owner, first, "Ada")
    substitute(owner, first, 1, players[2])
    assert (seats(first), seats(second), outcomes(second)[0]) == (
        ["Carys", "Bao"],
        ["Carys", "Dev", "Elsa"],
        "absent",
    )


def test_an_absent_partner_leaves_the_other_sitting_out_until_there_is_a_substitute(
    owner, season, seat, walk_in
):
    update_competition(owner, season, preset="team", table_size=6)
    [table] = seat("ABCDEF")
    never_comes(owner, table, "Ada")
    assert outcomes(table) == ["absent", "playing", "playing", "sat_out", "playing", "playing"]
    assert by_name(season)["Dev"].nights[0].sit_outs == 1
    substitute(owner, table, 1, walk_in)
    assert outcomes(table) == ["playing"] * 6


def test_someone_with_no_opponent_sits_out_unless_they_join_another_table(
    owner, season, night, players, seat
):
    alone, other = seat("AB", "CD")
    never_comes(owner, alone, "Ada")
    assert outcomes(alone) == ["absent", "sat_out"]
    seat_latecomer(owner, night, players[1], other)
    wins(owner, other, "Bao")
    assert scores(season)["Bao"] == 10


def test_an_unticked_sitter_loses_the_sit_out_and_gets_it_back_if_that_was_a_slip(
    owner, season, night, players, seat
):
    [table] = seat("AB", sitting_out="C")
    wins(owner, table, "Ada")
    assert scores(season)["Carys"] == 5
    change_attendance(owner, night, gone=[players[2].pk])
    assert "Carys" not in scores(season)
    change_attendance(owner, night, arrived=[players[2].pk])
    assert scores(season)["Carys"] == 5


def test_going_home_after_a_game_keeps_an_earlier_sit_out(owner, season, night, players, seat):
    wins(owner, *seat("AB", sitting_out="C"), "Ada")
    wins(owner, *seat("AC"), "Carys")
    change_attendance(owner, night, gone=[players[2].pk])
    assert scores(season)["Carys"] == 20


def test_an_erased_player_cannot_be_ticked_drafted_or_seated(api, owner, night, table, walk_in):
    erase_player(owner, walk_in)
    for method, path, body in [
        ("put", f"nights/{night.pk}/attendance/", {"players": [walk_in.pk]}),
        ("put", f"nights/{night.pk}/draft/", {"tables": [[walk_in.pk]]}),
        ("post", f"nights/{night.pk}/latecomer/", {"player": walk_in.pk}),
        ("post", f"tables/{table.pk}/substitute/", {"player": walk_in.pk, "seat": 1}),
    ]:
        assert "erased" in call(api, method, path, 400, **body)["detail"]


def test_nothing_puts_a_player_at_two_tables_in_play(api, owner, season, night, players, seat):
    update_competition(owner, season, options={"rounds": 1})
    [earlier] = seat("AB")
    score(owner, earlier, [1])
    first, second = seat("ABC", "DE")
    refusal = call(pad_of(api, earlier), "post", "pad/undo/", 400, deal=1, cleared=[1])
    assert "is now playing at game 2 table 1" in refusal["detail"]
    leave(owner, first, 3)
    seat_latecomer(owner, night, players[2], second)
    with pytest.raises(RefusedError, match="Carys is now playing at game 2 table 2"):
        set_rounds(owner, first, 3, None)


def test_a_latecomer_cannot_join_for_a_round_that_the_game_does_not_have(owner, night, seat, walk_in):
    [table] = seat("AB")
    with pytest.raises(RefusedError, match="ends by round 10"):
        seat_latecomer(owner, night, walk_in, table, first_round=15)
    wins(owner, table, "Ada", rounds=2)
    with pytest.raises(RefusedError, match="ended after round 2"):
        seat_latecomer(owner, night, walk_in, table, first_round=5)


def test_a_latecomer_at_a_table_that_the_engine_played_ends_its_replay(client, owner, night, seat, walk_in):
    [table] = seat("AB")
    record_game(owner, table, play(table.rules, [house_bot("greedy")] * 2, "demo"))
    seat_latecomer(owner, night, walk_in, table, first_round=1)
    assert client.get(f"/tables/{table.pk}/games/1/").status_code == 404
    assert "replay" not in client.get(table.get_absolute_url()).text


def test_a_leaver_is_at_their_table_until_their_last_round_is_saved(owner, night, sitting):
    own, other, _ = sitting.tables.all()
    player = own.seats.first().entry.player
    leave(owner, own, 1, after_round=1)
    with pytest.raises(TwoTablesError, match="until its round 1 is saved"):
        seat_latecomer(owner, night, player, other)
    score(owner, own, [1])
    assert seat_latecomer(owner, night, player, other).table == other


@pytest.mark.parametrize("who", [0, 5], ids=["the no-show", "someone else"])
def test_a_latecomer_goes_to_whoever_has_nobody_to_play(owner, night, players, who):
    ids = [player.pk for player in players]
    set_draft(owner, night, [ids[:2], ids[2:5]])
    table = publish(owner, night).tables.first()
    never_comes(owner, table, "Ada")
    assert seat_latecomer(owner, night, players[who]).table == table
    assert outcomes(table).count("playing") == 2


def test_saying_again_what_is_already_noted_changes_nothing(owner, table):
    never_comes(owner, table, seats(table)[0])
    before = list(Table.objects.values())
    set_rounds(owner, table, 1, 0)
    assert list(Table.objects.values()) == before
