from itertools import permutations

import pytest

from league.competitions.brackets.starting import start_bracket
from league.competitions.nights.attendance import players_here
from league.competitions.nights.drafts import set_draft
from league.competitions.nights.publishing import publish
from league.competitions.nights.seat_changes import leave
from league.competitions.scoring.typed_results import write_sheet
from league.competitions.seating.tables import tables_of
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.withdrawals import drop_out, reinstate
from league.core.errors import RefusedError
from league.keys.tables import key_of
from tests.support.api import call
from tests.support.pages import all_pages_open
from tests.support.tables import (
    at,
    by_name,
    champion_names,
    entry_of,
    never_comes,
    outcomes,
    playing,
    ranks,
    score,
    scores,
    seats,
    table_of,
    totals,
)

FORMATS = ["knockout", "double_elimination", "round_robin", "swiss"]


def seating(competition):
    tables = tables_of(competition).order_by("sitting__number", "number")
    sitting_out = [
        [entry.name for entry in sitting.sitting_out.all()] for sitting in competition.sittings.all()
    ]
    return [(table.key, table.status, seats(table), outcomes(table)) for table in tables], sitting_out


@pytest.mark.parametrize("format", FORMATS)
def test_one_action_withdraws_from_any_format(api, client, owner, start, format):
    cup = start(4, format=format, table_size=2)
    table = table_of(cup, "Ada")
    for _ in range(2):
        assert call(api, "post", f"entries/{entry_of(cup, 'Ada').pk}/drop-out/")["has_withdrawn"]
    assert "withdrawn" in client.get(table.get_absolute_url()).text
    while tables := playing(cup):
        assert "Ada" not in seats(tables[0])
        score(owner, tables[0], [1])
    assert (ranks(cup)["Ada"], cup.is_finished) == (4, True)
    assert "Withdrawn" in client.get(cup.get_absolute_url()).text


@pytest.mark.parametrize("entries", [2, 4, 5])
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.slow
def test_reinstating_puts_everything_back(api, start, format, entries):
    cup = start(entries, format=format, table_size=2)
    before = seating(cup)
    for entry in cup.entries.all():
        call(api, "post", f"entries/{entry.pk}/drop-out/")
        assert not call(api, "post", f"entries/{entry.pk}/reinstate/")["has_withdrawn"]
        cup.refresh_from_db()
        assert (seating(cup), cup.status) == (before, "running")


def test_a_stranded_opponent_plays_whoever_was_sitting_out(owner, start):
    swiss = start(5, format="swiss", table_size=2)
    for table in playing(swiss):
        score(owner, table, [1])
    own, other = playing(swiss)
    (leaver, stranded), untouched = seats(own), (seats(other), key_of(other))
    resting = swiss.sittings.last().sitting_out.get().name
    drop_out(owner, entry_of(swiss, leaver))
    own, other = playing(swiss)
    assert (set(seats(own)), (seats(other), key_of(other))) == ({stranded, resting}, untouched)
    assert not swiss.sittings.last().sitting_out.exists()

    score(owner, other, [1])
    reinstate(owner, entry_of(swiss, leaver))
    assert set(seats(own)) == {stranded, leaver}


def test_it_cannot_be_taken_back_once_a_later_sitting_is_played(owner, start):
    swiss = start(4, format="swiss", table_size=2, planned_sittings=3)
    drop_out(owner, entry_of(swiss, "Ada"))
    for _ in range(2):
        score(owner, playing(swiss)[0], [1])
    with pytest.raises(RefusedError, match="later stage has been played"):
        reinstate(owner, entry_of(swiss, "Ada"))


def test_a_withdrawal_that_ended_a_sitting_can_be_taken_back(owner, start):
    swiss = start(4, format="swiss", table_size=2)
    first, second = playing(swiss)
    score(owner, first, [1])
    leaver = seats(second)[0]
    drop_out(owner, entry_of(swiss, leaver))
    reinstate(owner, entry_of(swiss, leaver))
    assert playing(swiss) == [second]
    score(owner, second, [1])
    assert [len(seats(table)) for table in playing(swiss)] == [2, 2]


def test_a_sit_out_is_worth_nothing_to_someone_who_withdraws_without_playing(owner, start):
    swiss = start(3, format="swiss", table_size=2)
    resting = swiss.sittings.get().sitting_out.get()
    score(owner, at(swiss, 1, 1), [1])
    assert scores(swiss)[resting.name] == 5
    drop_out(owner, resting)
    assert scores(swiss)[resting.name] == 0


def test_a_second_tap_does_not_withdraw_the_reserve(client, owner, club, season, sitting):
    for table in sitting.tables.all():
        score(owner, table, [1], stop=True)
    final = create_competition(owner, club, name="Final", format="knockout", feeds=[Ranks(season)])
    start_bracket(owner, final)
    entry, reserves = final.entries.first(), len(final.feeds.get().reserves)
    never_comes(owner, at(final, 1, 1), entry.name)
    client.force_login(owner)
    for _ in range(2):
        client.post(f"/entries/{entry.pk}/drop-out/", {"player": entry.player_id})
    final.refresh_from_db()
    assert (len(final.feeds.get().reserves), outcomes(at(final, 1, 1))) == (reserves - 1, ["playing"] * 4)
    with pytest.raises(RefusedError, match="has not withdrawn"):
        reinstate(owner, entry)


@pytest.mark.slow
def test_withdrawing_from_a_season(api, client, owner, season, night, table):
    score(owner, table, [1])
    entry = table.seats.first().entry
    drop_out(owner, entry)
    assert (outcomes(table)[0], by_name(season)[entry.name].notes) == ("left", ["Withdrawn"])
    refusal = call(api, "put", f"nights/{night.pk}/attendance/", 400, players=[entry.player_id])
    assert "has withdrawn" in refusal["detail"]
    assert all_pages_open(client, owner)
    reinstate(owner, entry)
    assert (outcomes(table)[0], entry.player_id in players_here(night)) == ("playing", True)


def test_marking_someone_who_has_withdrawn_as_staying_is_refused(api, owner, start):
    cup = start(4, format="knockout")
    table = at(cup, 1, 1)
    never_comes(owner, table, "Ada")
    drop_out(owner, entry_of(cup, "Ada"))
    assert (
        "has withdrawn"
        in call(api, "put", f"tables/{table.pk}/presence/", 400, seat=1, left_after=None)["detail"]
    )


def test_two_opponents_who_both_withdraw_before_playing_are_both_out(owner, start):
    cup = start(4, format="knockout", table_size=2)
    pair = seats(at(cup, 1, 1))
    winner, loser = seats(at(cup, 1, 2))
    score(owner, at(cup, 1, 2), [1])
    before = seating(cup)
    for name in pair:
        drop_out(owner, entry_of(cup, name))
    assert ranks(cup) == {winner: 1, loser: 2, pair[0]: 3, pair[1]: 3}
    for name in pair:
        reinstate(owner, entry_of(cup, name))
    assert seating(cup) == before


@pytest.mark.parametrize(("first", "second"), list(permutations(["Ada", "Bao", "Carys"], 2)))
def test_results_given_in_advance_go_with_a_withdrawal(owner, start, first, second):
    league = start(5, format="round_robin", table_size=2)
    for name in (first, second):
        drop_out(owner, entry_of(league, name))
    row = by_name(league)[second]
    assert (row.wins, row.league_points) == (0, 0)


def test_withdrawing_concedes_a_play_off_and_reinstating_brings_it_back(api, client, owner, start):
    cup = start(2, format="knockout", table_size=2, preset="tournament")
    table = at(cup, 1, 1)
    score(owner, table, [1], [2], stop=True)
    drop_out(owner, entry_of(cup, "Ada"))
    assert champion_names(cup) == ["Bao"]
    assert "because Ada withdrew" in client.get(table.get_absolute_url()).text
    reinstate(owner, entry_of(cup, "Ada"))
    assert (champion_names(cup), call(api, "get", f"tables/{table.pk}/")["level"]) == ([], [1, 2])


def test_withdrawing_from_a_table_on_paper_keeps_its_rounds(client, owner, start):
    swiss = start(5, format="swiss", table_size=2, preset="tournament")
    table = at(swiss, 1, 1)
    pair = seats(table)
    client.force_login(owner)
    client.post(f"/entries/{entry_of(swiss, pair[0]).pk}/drop-out/", {"after_round": 2})
    write_sheet(owner, table, [[1], [1]])
    assert (seats(table), outcomes(table), totals(table)) == (pair, ["left", "walkover"], [(19, 2), (0, 1)])


def test_someone_due_to_leave_later_goes_at_once_when_they_withdraw(owner, start):
    cup = start(2, format="knockout", table_size=2, preset="tournament")
    table = at(cup, 1, 1)
    score(owner, table, [1])
    leave(owner, table, 1, after_round=10)
    drop_out(owner, entry_of(cup, "Ada"))
    assert champion_names(cup) == ["Bao"]


def test_the_organiser_is_told_of_a_new_pairing(client, owner, start):
    swiss = start(3, format="swiss", table_size=2)
    client.force_login(owner)
    page = client.post(f"/entries/{at(swiss, 1, 1).seats.first().entry_id}/drop-out/", follow=True)
    assert "now play at stage 1 table 1, which has a new QR code" in page.text


def test_a_sit_out_at_a_night_goes_with_a_withdrawal_and_comes_back(owner, season, night, players):
    set_draft(owner, night, [[players[0].pk, players[1].pk]], [players[2].pk])
    sitting = publish(owner, night)
    drop_out(owner, entry_of(season, "Carys"))
    assert not sitting.sitting_out.exists()
    reinstate(owner, entry_of(season, "Carys"))
    assert sitting.sitting_out.get().name == "Carys"
