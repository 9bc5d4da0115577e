from league.competitions.models import Table
from league.competitions.setup.creating import create_competition
from league.competitions.standings.competitions import standings
from tests.support.api import call, pad_of
from tests.support.bots import play_bracket
from tests.support.tables import at, playing, score, seats


def test_a_swiss_names_the_tables_that_it_waits_for_and_is_drawn_again_after_a_correction(
    api, client, owner, start
):
    bracket = start(4, format="swiss", table_size=2)
    score(owner, at(bracket, 1, 1), [1])
    assert "Stage 2 waits for table 2." in client.get(bracket.get_absolute_url()).text
    score(owner, at(bracket, 1, 2), [1])
    (won, lost), (other, _) = seats(at(bracket, 1, 1)), seats(at(bracket, 1, 2))
    assert set(seats(at(bracket, 2, 1))) == {won, other}
    call(api, "put", f"tables/{at(bracket, 1, 1).pk}/sheet/", rounds=[[2]], reason="Misread")
    assert set(seats(at(bracket, 2, 1))) == {lost, other}
    call(api, "post", f"entries/{bracket.entries.get(player__name=won).pk}/drop-out/")
    assert [table.status for table in bracket.sittings.last().tables.all()] == ["playing", "finished"]


def test_identical_bots_are_level_in_a_swiss_whoever_sits_out(owner, club):
    bracket = create_competition(owner, club, name="Cup", format="swiss", has_bots=True, series_games=2)
    play_bracket(owner, bracket, *["greedy"] * 5)
    assert {(row.rank, row.score) for row in standings(bracket)} == {(1, 150)}


def test_being_left_with_nobody_to_play_is_a_walkover(api, owner, duel):
    first = duel(4, format="swiss", preset="trash", planned_sittings=1, ranking="tournament_points")
    score(owner, first, [1])
    other = first.sitting.tables.last()
    call(api, "post", f"tables/{other.pk}/leave/", seat=1)
    assert {row.entry.name: row.score for row in standings(first.competition)}[seats(other)[1]] == 10


def test_undoing_and_redoing_a_swiss_result_leaves_the_next_sittings_codes_alone(api, owner, duel):
    first = duel(4, format="swiss", preset="trash")
    for table in first.sitting.tables.all():
        score(owner, table, [1])
    later = pad_of(api, Table.objects.last())
    call(api, "delete", f"tables/{first.pk}/rounds/1/")
    score(owner, first, [1])
    assert call(later, "post", "pad/rounds/", deal=1, cleared=[1])["places"] == [1, 2]


def test_the_next_sitting_waits_while_an_earlier_game_is_reopened(api, owner, duel):
    first = duel(4, format="swiss", preset="trash")
    for table in first.sitting.tables.all():
        score(owner, table, [1])
    call(api, "delete", f"tables/{first.pk}/rounds/1/")
    assert playing(first.competition) == [first]
