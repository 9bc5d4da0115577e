import pytest

from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.nights.arrivals import seat_latecomer
from league.competitions.nights.drafts import draft_of
from league.competitions.nights.publishing import unpublish
from league.competitions.nights.seat_changes import set_rounds
from league.competitions.scoring.endings import stop_game
from league.competitions.setup.creating import create_competition
from league.competitions.setup.wishes import add_wish
from league.core.errors import RefusedError, TwoTablesError
from league.identities.merging import merge_players
from tests.support.api import call
from tests.support.careers import head_to_head
from tests.support.pages import all_pages_open
from tests.support.tables import by_name, never_comes, score


@pytest.mark.parametrize("own_table", [True, False])
@pytest.mark.slow
def test_a_no_show_merges_with_the_latecomer_who_is_really_them(
    client, owner, season, night, sitting, walk_in, own_table
):
    table = sitting.tables.first()
    no_show = table.seats.first().entry.player
    never_comes(owner, table, no_show.name)
    joined = seat_latecomer(owner, night, walk_in, table if own_table else sitting.tables.last()).table
    score(owner, joined, [joined.seats.count()])
    merge_players(owner, no_show, walk_in)
    with pytest.raises(TwoTablesError):
        set_rounds(owner, table, 1, left_after=None)
    stop_game(owner, joined)
    row = by_name(season)[no_show.name]
    assert (row.played, row.score, len(head_to_head(no_show))) == (1, 10, 3)
    assert all_pages_open(client, owner)


def test_a_sitting_can_be_taken_back_after_such_a_merge(owner, night, sitting, table, walk_in):
    no_show = table.seats.first().entry.player
    never_comes(owner, table, no_show.name)
    seat_latecomer(owner, night, walk_in, table)
    merge_players(owner, no_show, walk_in)
    unpublish(owner, sitting)
    assert draft_of(night).players.count(no_show.pk) == 1


def test_two_entries_merge_until_their_bracket_starts(owner, club, players):
    cup = create_competition(owner, club, name="Cup", format="knockout")
    enter_players(owner, cup, players[:4])
    merge_players(owner, players[0], players[1])
    assert [entry.name for entry in cup.entries.all()] == ["Ada", "Carys", "Dev"]
    start_bracket(owner, cup)
    with pytest.raises(RefusedError, match="each had a place in Cup"):
        merge_players(owner, players[0], players[2])


@pytest.mark.parametrize(("answer", "kind"), [("kept", "apart"), ("duplicate", "together")])
def test_opposite_wishes_are_asked_about(api, owner, season, players, answer, kind):
    ada, again, carys, dev = players[:4]
    add_wish(owner, season, "apart", ada, carys)
    add_wish(owner, season, "together", carys, again)
    add_wish(owner, season, "apart", again, dev)
    question = call(api, "post", f"players/{ada.pk}/merge/", 409, duplicate=again.pk)
    assert (list(question["answers"]), season.wishes.count()) == (["kept", "duplicate"], 3)
    call(api, "post", f"players/{ada.pk}/merge/", duplicate=again.pk, wishes=answer)
    wishes = {(wish.kind, frozenset([wish.player, wish.other])) for wish in season.wishes.all()}
    assert wishes == {(kind, frozenset([ada, carys])), ("apart", frozenset([ada, dev]))}
    call(api, "patch", f"competitions/{season.pk}/", name="Spring")
