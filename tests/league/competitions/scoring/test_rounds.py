import pytest

from games.errors import ImpossibleRoundError
from league.competitions.scoring.endings import resume_game
from league.competitions.scoring.table_pad import TablePad
from league.core.errors import ConflictError, RefusedError
from tests.support.tables import score, totals


def test_points_follow_from_who_cleared(owner, table):
    score(owner, table, [1, 3], [], [1], [3, 4])
    assert totals(table) == [(19, None), (0, None), (19, None), (10, None)]
    assert table.rounds_played == 3


def test_the_tenth_round_ends_the_game(owner, table):
    score(owner, table, *[[1], [2]] * 4, [3], [4])
    assert table.is_finished
    assert totals(table) == [(34, 1), (34, 1), (10, 3), (10, 3)]
    with pytest.raises(ImpossibleRoundError, match="ended after round 10"):
        score(owner, table, [1])


@pytest.mark.parametrize(
    ("cleared", "cause"),
    [([1, 1], "listed twice"), ([5], "no seat 5"), ([0], "no seat 0"), ([1, 3, 2], "clockwise")],
)
def test_an_impossible_round_is_refused_and_not_stored(owner, table, cleared, cause):
    with pytest.raises(ImpossibleRoundError, match=cause):
        score(owner, table, cleared)
    assert not table.rounds.exists()


def test_a_round_sent_three_times_is_stored_once(owner, table):
    for _ in range(3):
        TablePad(owner, table).record_round([2], deal=1)
    assert table.rounds.count() == 1


def test_a_different_result_for_the_same_deal_overwrites_nothing(owner, table):
    TablePad(owner, table).record_round([2], deal=1)
    with pytest.raises(ConflictError, match="Round 1 has already been saved"):
        TablePad(owner, table).record_round([3], deal=1)
    assert table.rounds.get().cleared == [2]


def test_undo_takes_back_one_round_even_if_tapped_twice(owner, table):
    score(owner, table, [1], [2])
    TablePad(owner, table).undo_round(2)
    with pytest.raises(ConflictError):
        TablePad(owner, table).undo_round(2)
    assert [points for points, _ in totals(table)] == [10, 0, 0, 0]


def test_a_game_stopped_early_is_placed_as_it_stands_and_can_carry_on(owner, table):
    score(owner, table, [2], stop=True)
    assert totals(table) == [(0, 2), (10, 1), (0, 2), (0, 2)]
    resume_game(owner, table)
    assert totals(table)[1] == (10, None)


def test_a_game_with_no_rounds_hands_out_no_wins(owner, table):
    score(owner, table, stop=True)
    assert totals(table) == [(0, None)] * 4


def test_an_empty_round_must_be_called_blocked(owner, table):
    with pytest.raises(RefusedError, match="Say who cleared"):
        TablePad(owner, table).record_round([])
