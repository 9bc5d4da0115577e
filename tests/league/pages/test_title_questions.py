"""No title is given or taken away without the organiser being told first."""

import pytest
from django.urls import reverse

from league.clubs.models import Division, Player
from league.competitions.brackets.entries import enter_players
from league.competitions.scoring.totals_only import write_totals
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import finish_season, reopen_season
from league.competitions.setup.withdrawals import drop_out
from tests.support.pages import words_on
from tests.support.tables import champion_names, entry_of, seats

GO_AHEAD = {"titles": "change"}


@pytest.fixture
def organiser(client, owner):
    client.force_login(owner)
    return client


def test_withdrawing_a_finalist_and_reinstating_them_each_ask(organiser, duel):
    final = duel()
    cup, (first, second) = final.competition, seats(final)
    entry = entry_of(cup, first)
    for name, question, champions in [
        ("drop_out", f"In Cup, {second} would become champion.", [second]),
        ("reinstate", f"In Cup, {second} would no longer be champion.", []),
    ]:
        before = champion_names(cup)
        page = words_on(organiser.post(reverse(name, args=[entry.pk])))
        assert (question in page, champion_names(cup)) == (True, before)
        assert "has withdrawn" not in page and "is back in" not in page
        organiser.post(reverse(name, args=[entry.pk]), GO_AHEAD, follow=True)
        assert champion_names(cup) == champions


def test_a_withdrawal_that_decides_nothing_is_not_asked_about(organiser, duel):
    semi_final = duel(4)
    entry = semi_final.seats.first().entry
    assert "has withdrawn" in organiser.post(reverse("drop_out", args=[entry.pk]), follow=True).text


def test_marking_the_champion_as_a_leaver_asks(organiser, owner, duel):
    final = duel()
    first, second = seats(final)
    write_totals(owner, final, [45, 40])
    url, form = reverse("table_people", args=[final.pk]), {"seat": 1, "leave": "", "left_after": 6}
    assert f"{second} would replace {first} as champion." in words_on(organiser.post(url, form))
    assert champion_names(final.competition) == [first]
    organiser.post(url, form | GO_AHEAD)
    assert champion_names(final.competition) == [second]


def test_erasing_names_the_brackets_and_asks_if_it_decides_one(organiser, owner, club, players, duel):
    final = duel()
    later = create_competition(owner, club, name="Plate", format="swiss")
    enter_players(owner, later, players[:3])
    page = words_on(organiser.get(reverse("edit_player", args=[players[0].pk])))
    assert "They withdraw from Cup" in page and "They are taken out of Plate" in page
    url = reverse("erase_player", args=[players[0].pk])
    assert "In Cup, Bao would become champion." in words_on(organiser.post(url))
    assert (Player.objects.filter(is_erased=True).count(), later.entries.count()) == (0, 3)
    organiser.post(url, GO_AHEAD)
    assert (champion_names(final.competition), later.entries.count()) == (["Bao"], 2)


def test_finishing_a_season_again_names_whoever_loses_a_title(organiser, owner, club, season, two_nights):
    juniors = Division.objects.create(club=club, name="Juniors")
    Player.objects.filter(name="Ada").update(division=juniors)
    finish_season(owner, season)
    Player.objects.filter(name="Bao").update(division=juniors)
    reopen_season(owner, season, "follow")
    page = words_on(organiser.get(reverse("finish_season", args=[season.pk])))
    assert "Juniors champion: Bao , in place of Ada" in page
    assert "Champion: Carys , as before" in page


def test_the_big_screen_says_who_withdrew(client, owner, duel):
    final = duel()
    first, _ = seats(final)
    drop_out(owner, entry_of(final.competition, first))
    screen = client.get(reverse("bracket_projector", args=[final.competition.pk]))
    assert f"2 {first} Withdrawn" in words_on(screen)
