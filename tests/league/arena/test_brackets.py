import sys

import pytest
from django.utils import timezone

from league.arena import series
from league.arena.models import Chunk
from league.arena.queue import leases
from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Series, Table
from league.competitions.setup.settings import update_competition
from league.competitions.standings.competitions import standings
from league.core.errors import RefusedError
from tests.support.bots import do_all_work, house, play_bracket


def test_a_bracket_with_byes_plays_through_to_a_champion(owner, bracket):
    play_bracket(owner, bracket, "random", "random", "random", "random", "greedy")
    rows = standings(bracket)
    assert bracket.is_finished
    assert [row.rank for row in rows] == [1, 2, 3, 3, 5]
    assert (rows[0].entry.name, rows[0].wins) == ("greedy", 3)


def test_tables_of_three_send_one_winner_on(owner, bracket):
    update_competition(owner, bracket, table_size=3)
    play_bracket(owner, bracket, *["random"] * 6, "greedy")
    assert [table.seats.count() for table in Table.objects.all()] == [3, 3, 3, 3]
    assert standings(bracket)[0].entry.name == "greedy"


def test_identical_bots_tie_and_the_higher_seed_advances(owner, bracket):
    play_bracket(owner, bracket, "greedy", "greedy")
    tally = Series.objects.get().tally
    assert (tally.verdict, tally.shares) == ("identical", [0.5, 0.5])
    assert [row.entry.name for row in standings(bracket)] == ["greedy", "greedy #2"]


def test_nothing_but_the_name_changes_after_the_start(owner, bracket):
    enter_bots(owner, bracket, house("greedy", "random"))
    start_bracket(owner, bracket)
    with pytest.raises(RefusedError, match="already started"):
        enter_bots(owner, bracket, house("counter"))
    with pytest.raises(RefusedError, match="Only its name"):
        update_competition(owner, bracket, series_games=2)


@pytest.fixture
def opened(owner, bracket):
    update_competition(owner, bracket, series_games=800, preset="trash", early_stop=False)
    enter_bots(owner, bracket, house("counter", "random"))
    start_bracket(owner, bracket)
    series.open_series(Table.objects.get())


def test_chunks_in_any_order_and_played_twice_give_the_same_result(opened):
    ids = list(Chunk.objects.values_list("pk", flat=True))
    for pk in [ids[3], ids[1], ids[1], ids[2]]:
        series.play_chunk(pk)
    assert Series.objects.get().tallies == []
    series.play_chunk(ids[0])
    series.play_chunk(ids[0])
    assert [tally["games"] for tally in Series.objects.get().tallies] == [200, 400, 600, 800]


def test_a_dead_workers_chunk_is_played_once_its_lease_runs_out(opened):
    held = Chunk.objects.first().pk
    with pytest.raises(SystemExit):
        leases.attempt_one(Chunk.objects.filter(pk=held), sys.exit)
    do_all_work()
    assert list(Chunk.objects.filter(done=False).values_list("pk", flat=True)) == [held]
    Chunk.objects.update(free_at=timezone.now())
    do_all_work()
    assert Table.objects.get().is_finished
