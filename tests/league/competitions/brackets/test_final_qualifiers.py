"""Who is left out of a final without being marked absent."""

import pytest

from league.clubs.services import update_player
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.finishing import finish_season
from league.competitions.setup.settings import update_competition
from league.competitions.setup.withdrawals import drop_out
from league.competitions.standings.competitions import standings
from league.identities.erasing import erase_player
from tests.support.tables import candidates, score


@pytest.fixture
def ranked(owner, season, sitting):
    for table in sitting.tables.all():
        score(owner, table, *[[1]] * table.number, [2], stop=True)
    return season


def final_of(owner, season, qualifiers=4, **settings):
    return create_competition(
        owner, season.club, name="Final", format="knockout", feeds=[Ranks(season, 1, qualifiers)], **settings
    )


def retire(owner, player):
    update_player(owner, player, is_active=False)


def entered(final):
    return [entry.player for entry in final.entries.all()]


@pytest.mark.parametrize(("remove", "words"), [(retire, "no longer plays"), (erase_player, "erased")])
def test_a_former_or_erased_player_gives_their_place_to_the_next(client, owner, ranked, remove, words):
    final = final_of(owner, ranked, qualifiers=2)
    first, second, third, *_ = (each.entries[0].player for each in candidates(final))
    remove(owner, first)
    client.force_login(owner)
    page = client.get(final.get_absolute_url()).text
    assert f"Left out: {words}" in page and "Mark here" not in page
    start_bracket(owner, final)
    assert entered(final) == [second, third]


def test_a_former_player_who_is_back_on_the_roster_qualifies(owner, ranked):
    final = final_of(owner, ranked, qualifiers=2)
    first = candidates(final)[0].entries[0].player
    retire(owner, first)
    update_player(owner, first, is_active=True)
    start_bracket(owner, final)
    assert entered(final)[0] == first


def test_a_reserve_who_has_since_left_the_club_is_passed_over(owner, ranked):
    final = final_of(owner, ranked, qualifiers=2)
    first, _, third, fourth, *_ = (each.entries[0].player for each in candidates(final))
    start_bracket(owner, final)
    retire(owner, third)
    drop_out(owner, final.entries.last())
    assert entered(final) == [first, fourth]


def test_a_former_player_takes_no_partner_out_of_a_team_final(owner, ranked):
    final = final_of(owner, ranked, preset="team", table_size=4, qualifiers=2)
    leader, runner_up = candidates(final)[0].entries
    retire(owner, leader.player)
    start_bracket(owner, final)
    assert entered(final)[0] == runner_up.player


def test_someone_with_too_few_nights_is_left_out(client, owner, season, two_nights, players):
    update_competition(owner, season, min_nights=2)
    season.nights.last().sittings.get().sitting_out.clear()
    finish_season(owner, season)
    assert [row.entry.name for row in standings(season) if not row.qualified] == ["Carys"]
    final = final_of(owner, Competition.objects.get(pk=season.pk))
    assert "Left out: too few nights" in client.get(final.get_absolute_url()).text
    start_bracket(owner, final)
    assert set(entered(final)) == set(players[:2])
