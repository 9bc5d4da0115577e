"""Slips, and news that reaches the site late."""

import pytest

from league import identities
from league.clubs.services import add_players, remove_player
from league.competitions.brackets import finals
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Table
from league.competitions.nights import drafts, publishing
from league.competitions.setup.creating import create_competition
from league.competitions.standings.competitions import champion, standings
from tests.league.api.calls import call, pad_of
from tests.league.helpers import score, seats, totals


def test_waiting_rounds_follow_their_players_when_someone_is_moved(api, night, sitting, table):
    pad = pad_of(api, table)
    known, names = call(pad, "get", "pad/table/"), seats(table)
    moved = table.seats.first().entry.player_id
    call(api, "post", f"nights/{night.pk}/latecomer/", player=moved, table=sitting.tables.last().pk)
    call(pad, "post", "pad/rounds/", deal=1, cleared=[2], known=known)
    assert (seats(table)[0], totals(table)[0]) == (names[1], (10, None))
    assert "Other people" in call(pad, "post", "pad/rounds/", 409, deal=2, cleared=[1], known=known)["detail"]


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


def test_a_table_that_had_not_heard_of_a_shortening_keeps_its_rounds(api, night, table):
    pad = pad_of(api, table)
    known = call(pad, "get", "pad/table/")
    call(api, "post", f"nights/{night.pk}/shorten/", last_round=2)
    for deal in (1, 2, 3):
        state = call(pad, "post", "pad/rounds/", deal=deal, cleared=[1], known=known)
    assert call(pad, "post", "pad/rounds/", deal=4, cleared=[1], known=state)["sheet"]["next"] is None
    call(api, "post", f"nights/{night.pk}/shorten/", last_round=None)
    assert call(pad, "get", "pad/table/")["sheet"]["next"]["round"] == 5


def test_a_draft_drops_whoever_has_gone(api, owner, club, night, table):
    removed, erased, stays, also = add_players(owner, club, ["Wyn", "Xia", "Yan", "Zed"])
    leaver = table.seats.first().entry.player_id
    drafts.set_draft(owner, night, [[removed.pk, erased.pk, leaver, stays.pk, also.pk]])
    remove_player(owner, removed)
    identities.erase_player(owner, erased)
    call(api, "post", f"tables/{table.pk}/leave/", seat=1)
    assert seats(publishing.publish(owner, night).tables.get()) == ["Yan", "Zed"]


@pytest.fixture
def duel(owner, club, players):
    def start(count=2, **settings):
        bracket = create_competition(
            owner, club, name="Cup", table_size=2, **{"format": "knockout", **settings}
        )
        enter_players(owner, bracket, players[:count])
        start_bracket(owner, bracket)
        return Table.objects.filter(sitting__competition=bracket).first()

    return start


def winner(table):
    table.competition.refresh_from_db()
    return str(champion(table.competition, standings(table.competition)))


def test_a_slip_that_ends_a_bracket_can_be_taken_back(api, owner, duel):
    final = duel(options={"rounds": 2})
    call(api, "post", f"tables/{final.pk}/leave/", seat=1)
    assert winner(final) == "Bao"
    call(api, "put", f"tables/{final.pk}/presence/", seat=1, left_after=None)
    pad = pad_of(api, final)
    for deal in (1, 2):
        call(pad, "post", "pad/rounds/", deal=deal, cleared=[1])
    call(pad, "post", "pad/undo/", deal=2, cleared=[1])
    assert winner(final) == "None"
    call(pad, "post", "pad/rounds/", deal=2, cleared=[2])
    for seat, name in [(2, "Bao"), (1, "Ada")]:
        call(api, "post", f"tables/{final.pk}/play-off/", through=[seat])
        assert winner(final) == name


def test_being_left_with_nobody_to_play_counts_as_a_sit_out(api, owner, duel):
    first = duel(4, format="swiss", preset="trash", planned_sittings=1)
    score(owner, first, [1])
    other = first.sitting.tables.last()
    call(api, "post", f"tables/{other.pk}/leave/", seat=1)
    assert {row.entry.name: row.score for row in standings(first.competition)}[seats(other)[1]] == 5


def test_undoing_and_redoing_a_swiss_result_leaves_the_next_sittings_codes_alone(api, owner, duel):
    first = duel(4, format="swiss", preset="trash")
    for table in first.sitting.tables.all():
        score(owner, table, [1])
    later = pad_of(api, Table.objects.last())
    call(api, "delete", f"tables/{first.pk}/rounds/1/")
    score(owner, first, [1])
    assert call(later, "post", "pad/rounds/", deal=1, cleared=[1])["places"] == [1, 2]


def test_an_erased_player_gives_their_place_in_a_final_to_the_next(owner, club, season, table):
    score(owner, table, [1], stop=True)
    identities.erase_player(owner, table.seats.first().entry.player)
    final = create_competition(owner, club, name="Final", format="knockout", follows=season)
    assert [each.is_absent for each in finals.candidates(final)][:2] == [True, False]
