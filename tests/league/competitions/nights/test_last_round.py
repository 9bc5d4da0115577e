from league.competitions.nights import publishing
from tests.support.api import call, pad_of
from tests.support.tables import score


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


def test_a_table_that_had_not_heard_of_a_shortening_keeps_its_rounds(api, night, table):
    pad = pad_of(api, table)
    known = call(pad, "get", "pad/table/")
    call(api, "post", f"nights/{night.pk}/shorten/", last_round=2)
    for deal in (1, 2, 3):
        state = call(pad, "post", "pad/rounds/", deal=deal, cleared=[1], known=known)
    assert call(pad, "post", "pad/rounds/", deal=4, cleared=[1], known=state)["sheet"]["next"] is None
    call(api, "post", f"nights/{night.pk}/shorten/", last_round=None)
    assert call(pad, "get", "pad/table/")["sheet"]["next"]["round"] == 5
