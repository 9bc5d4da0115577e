import pytest

from league.clubs.audit import Action
from league.competitions.scoring import typed_results
from league.competitions.scoring.endings import void_game
from league.competitions.scoring.totals_only import clear_totals, write_totals
from league.competitions.setup.withdrawals import drop_out, reinstate
from league.core.errors import QuestionError, RefusedError
from tests.support.api import pad_of
from tests.support.invariants import check_pages_api_and_exports_agree
from tests.support.tables import champion_names, entry_of, outcomes, playing, score, scores, seats, totals


def test_totals_finish_and_place_a_game_which_is_marked_as_having_no_rounds(client, owner, season, table):
    write_totals(owner, table, [40, 27, 27, 0])
    assert totals(table) == [(40, 1), (27, 2), (27, 2), (0, 4)]
    assert (table.is_finished, table.rounds.count()) == (True, 0)
    assert scores(season)[seats(table)[0]] == 40
    assert "no round history" in client.get(table.get_absolute_url()).text
    check_pages_api_and_exports_agree(season, client)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ([40, 27], "Give 4 totals"),
        ([40, 27, None, 0], "even if it is 0"),
        ([56, 0, 0, 0], "from 0 to 55"),
        ([0, 0, 0, 0], "cannot all be 0"),
    ],
)
def test_totals_that_cannot_be_right_are_refused(owner, table, typed, words):
    with pytest.raises(RefusedError, match=words):
        write_totals(owner, table, typed)


def test_a_total_that_the_rules_cannot_give_is_asked_about(owner, table):
    with pytest.raises(QuestionError, match="nearest are 40 and 45"):
        write_totals(owner, table, [42, 27, 0, 0])
    write_totals(owner, table, [42, 27, 0, 0], odd="keep")
    assert totals(table)[0] == (42, 1)


def test_replacing_rounds_needs_a_reason_and_keeps_them_in_the_audit_trail(owner, club, table):
    score(owner, table, [1], [2])
    with pytest.raises(RefusedError, match="reason"):
        write_totals(owner, table, [40, 27, 0, 0])
    write_totals(owner, table, [40, 27, 0, 0], reason="The phone died")
    assert club.audit_entries.latest("pk").details["before"] == [[1], [2]]


def test_a_second_tap_is_no_correction(owner, club, table):
    for _ in range(2):
        write_totals(owner, table, [40, 27, 0, 0])
    assert (table.is_corrected, club.audit_entries.filter(action=Action.TOTALS_TYPED_IN).count()) == (
        False,
        1,
    )


def test_a_late_round_from_a_phone_does_not_wipe_the_totals(api, owner, table):
    write_totals(owner, table, [40, 27, 0, 0])
    reply = pad_of(api, table).post("/api/v1/pad/rounds/", {"deal": 1, "cleared": [3]})
    assert reply.status_code == 400
    assert totals(table)[0] == (40, 1)


def test_a_sheet_that_turns_up_replaces_the_totals(owner, table):
    write_totals(owner, table, [40, 27, 0, 0])
    typed_results.write_sheet(owner, table, [[2]] * 10, reason="Found it")
    assert (table.typed_totals, totals(table)[1]) == ([], (55, 1))


def test_cleared_totals_leave_a_sheet_to_come(owner, table):
    write_totals(owner, table, [40, 27, 0, 0])
    clear_totals(owner, table)
    assert (table.status, set(totals(table))) == ("on_paper", {(0, None)})


def test_totals_decide_a_knock_out(owner, duel):
    table = duel()
    write_totals(owner, table, [27, 40])
    assert champion_names(table.competition) == seats(table)[1:]


def test_totals_for_a_game_that_is_not_counted_ask_first(owner, table):
    void_game(owner, table)
    with pytest.raises(QuestionError, match="not being counted"):
        write_totals(owner, table, [40, 27, 0, 0])
    write_totals(owner, table, [40, 27, 0, 0], void="count")
    assert table.is_finished


def test_a_later_stage_of_totals_counts_as_played_against_a_reinstatement(owner, start):
    swiss = start(4, format="swiss", table_size=2, planned_sittings=3)
    leaver = entry_of(swiss, "Bao")
    drop_out(owner, leaver)
    while tables := playing(swiss):
        write_totals(owner, tables[0], [10, 0])
    with pytest.raises(RefusedError, match="later stage has been played"):
        reinstate(owner, leaver)


def test_a_reinstatement_leaves_a_table_of_totals_as_it_is(owner, season, table):
    leaver = entry_of(season, seats(table)[3])
    drop_out(owner, leaver)
    write_totals(owner, table, [40, 27, 0, None])
    reinstate(owner, leaver)
    assert outcomes(table)[3] == "absent"
