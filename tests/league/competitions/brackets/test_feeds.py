"""Ranges of ranks, groups into a knock-out, and what a correction does to a field."""

import datetime as dt

import pytest

from games.errors import GarbageError
from league.clubs.services import update_player
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.finals import set_absent
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition, Event
from league.competitions.nights import drafts, publishing
from league.competitions.nights.attendance import set_attendance
from league.competitions.nights.schedule import schedule_night
from league.competitions.scoring.totals_only import write_totals
from league.competitions.scoring.typed_results import preview
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks, set_feeds
from league.competitions.setup.groups import groups_of, split_into_groups, start_groups, undo_groups
from league.competitions.setup.settings import update_competition
from league.competitions.setup.withdrawals import drop_out
from league.competitions.standings.tiers import members_of
from league.core.errors import RefusedError
from tests.support.api import call
from tests.support.pages import all_pages_open, words_on
from tests.support.tables import entry_of, playing, qualifiers, seats, wins


@pytest.fixture
def table(owner, night, players):
    """The season's only game. Ada is first, and then come Bao, Carys, Dev, Elsa and Femi."""
    drafts.set_draft(owner, night, [[player.pk for player in players[:6]]])
    table = publishing.publish(owner, night).tables.get()
    write_totals(owner, table, [45, 40, 34, 27, 19, 10], odd="keep")
    return table


@pytest.fixture
def fed(owner, club, season, table):
    def make(from_rank, to_rank, name="Final", format="knockout"):
        feeds = [Ranks(season, from_rank, to_rank)]
        return create_competition(owner, club, name=name, format=format, table_size=2, feeds=feeds)

    return make


def correct(owner, table, *totals):
    write_totals(owner, table, totals, odd="keep", reason="Misread")


def entered(competition):
    return [entry.name for entry in competition.entries.all()]


def test_a_lower_range_moves_down_when_a_higher_one_takes_a_reserve(owner, season, fed):
    final, plate = fed(1, 2), fed(3, 4, "Plate")
    assert (qualifiers(final), qualifiers(plate)) == (["Ada", "Bao"], ["Carys", "Dev"])
    set_absent(owner, final, [entry_of(season, "Ada").pk])
    assert (qualifiers(final), qualifiers(plate)) == (["Bao", "Carys"], ["Dev", "Elsa"])
    start_bracket(owner, final)
    drop_out(owner, entry_of(final, "Bao"))
    assert (sorted(entered(final)), qualifiers(plate)) == (["Carys", "Dev"], ["Elsa", "Femi"])


def test_a_reserve_who_is_playing_in_a_lower_bracket_stays_there(owner, fed):
    final, plate = fed(1, 2), fed(3, 4, "Plate")
    start_bracket(owner, final)
    start_bracket(owner, plate)
    drop_out(owner, entry_of(final, "Bao"))
    assert entered(final) == ["Ada", "Elsa"]


def test_a_tie_at_the_edge_of_two_ranges_puts_one_in_each(owner, table, fed):
    correct(owner, table, 45, 34, 34, 27, 19, 10)
    for _ in range(6):
        assert sorted(qualifiers(fed(1, 2)) + qualifiers(fed(3, 4))) == ["Ada", "Bao", "Carys", "Dev"]
        Competition.objects.exclude(format="season").delete()


def test_a_range_counts_only_those_who_can_play(owner, players, fed):
    update_player(owner, players[0], is_active=False)
    assert qualifiers(fed(3, 4)) == ["Dev", "Elsa"]


def test_too_few_entries_make_a_smaller_field_and_one_is_too_few(owner, fed):
    start_bracket(owner, larger := fed(4, 11))
    assert entered(larger) == ["Dev", "Elsa", "Femi"]
    with pytest.raises(GarbageError, match="at least two entries, and this one has 1"):
        start_bracket(owner, fed(6, 11))


def test_a_correction_changes_a_field_until_it_starts_and_then_says_that_it_is_too_late(
    owner, table, fed, client
):
    final = fed(1, 2)
    swapped = {"totals": [45, 34, 40, 27, 19, 10], "odd": "keep"}
    assert preview(owner, table, write_totals, **swapped).effects.fields == [
        "In Final, Carys will replace Bao, since it has not started."
    ]
    start_bracket(owner, final)
    assert "too late" not in words_on(client.get(final.get_absolute_url()))
    [sentence] = preview(owner, table, write_totals, **swapped).effects.fields
    assert sentence.startswith("It is too late to change who is in Final")
    correct(owner, table, *swapped["totals"])
    assert entered(final) == ["Ada", "Bao"]
    assert "Carys would now have a place instead of Bao" in words_on(client.get(final.get_absolute_url()))


def test_a_season_follows_its_feed_until_somebody_is_ticked_off(owner, table, players, fed):
    later = fed(1, 2, format="season")
    correct(owner, table, 45, 34, 40, 27, 19, 10)
    assert members_of(later) == [players[0].pk, players[2].pk]
    night = schedule_night(owner, later, table.sitting.night.date, table.sitting.night.time)
    set_attendance(owner, night, [players[0].pk])
    correct(owner, table, 45, 40, 34, 27, 19, 10)
    assert entered(later) == ["Ada", "Carys"]


def test_the_api_sets_feeds_and_refuses_a_circle(api, club, season, table):
    def new(source):
        feeds = [{"competition": source, "from_rank": 2, "to_rank": 5}]
        made = call(api, "post", "competitions/", 201, club=club.pk, name="Next", format="swiss", feeds=feeds)
        assert (made["feeds"], made["follows"]) == (feeds, None)
        return made["id"]

    first = new(season.pk)
    third = new(new(first))
    [places] = call(api, "get", f"competitions/{first}/field/")["places"]
    assert [each["name"] for each in places["qualifiers"]] == ["Bao", "Carys", "Dev", "Elsa"]
    for source in (first, third):
        feeds = [{"competition": source, "from_rank": 1, "to_rank": 2}]
        assert "circle" in call(api, "patch", f"competitions/{first}/", 400, feeds=feeds)["detail"]
    assert "has not finished" in call(api, "post", f"competitions/{third}/start/", 400)["detail"]
    assert "feeds Next" in call(api, "delete", f"competitions/{first}/", 400)["detail"]


@pytest.mark.parametrize(
    ("ranges", "cause"), [([(3, 2)], "cannot go from 3"), ([(1, 3), (3, 4)], "the same rank")]
)
def test_ranges_that_make_no_sense_are_refused(api, club, season, ranges, cause):
    feeds = [{"competition": season.pk, "from_rank": low, "to_rank": high} for low, high in ranges]
    body = {"club": club.pk, "name": "Final", "format": "knockout", "feeds": feeds}
    assert cause in call(api, "post", "competitions/", 400, **body)["detail"]


def test_follows_and_qualifiers_are_short_for_one_feed(api, club, season):
    made = call(
        api, "post", "competitions/", 201, club=club.pk, name="F", format="knockout", follows=season.pk
    )
    changed = api.patch(f"/api/v1/competitions/{made['id']}/", made | {"qualifiers": 6}).json()
    assert (changed["follows"], changed["qualifiers"]) == (season.pk, 6)
    assert changed["feeds"] == [{"competition": season.pk, "from_rank": 1, "to_rank": 6}]


@pytest.fixture
def cup(owner, club, players):
    cup = create_competition(owner, club, name="Cup", format="knockout", table_size=2)
    enter_players(owner, cup, players[:9])
    return cup


def play_groups(owner, event):
    start_groups(owner, event)
    for group in groups_of(event):
        for table in playing(group):
            wins(owner, table, min(seats(table)))


@pytest.mark.slow
def test_groups_are_dealt_to_and_fro_and_feed_the_knock_out(owner, cup, client):
    event = split_into_groups(owner, cup, groups=2, qualifiers=2)
    assert [entered(group) for group in groups_of(event)] == [
        ["Ada", "Dev", "Elsa", "Hugo", "Isla"],
        ["Bao", "Carys", "Femi", "Greta"],
    ]
    assert all_pages_open(client, owner)
    with pytest.raises(RefusedError, match="group A, which has not finished"):
        start_bracket(owner, cup)
    play_groups(owner, event)
    assert "Going through: Ada, Dev, Bao, Carys" in words_on(client.get(event.get_absolute_url()))
    start_bracket(owner, cup)
    assert sorted(seats(table) for table in playing(cup)) == [["Ada", "Carys"], ["Bao", "Dev"]]
    drop_out(owner, entry_of(cup, "Carys"))
    assert ["Ada", "Femi"] in [seats(table) for table in playing(cup)]
    assert "Carys qualified from Cup, group B, but could not play" in words_on(
        client.get(event.get_absolute_url())
    )
    assert all_pages_open(client, owner)
    assert "group A" not in words_on(client.get(f"/clubs/{cup.club_id}/honours/"))


def test_groups_can_be_undone_until_a_game_is_played(owner, cup):
    event = split_into_groups(owner, cup, groups=3, qualifiers=1)
    start_groups(owner, event)
    cup = undo_groups(owner, event)
    assert (len(entered(cup)), cup.is_fed, Competition.objects.count(), Event.objects.count()) == (
        9,
        False,
        1,
        0,
    )
    event = split_into_groups(owner, Competition.objects.get(), groups=3, qualifiers=1)
    play_groups(owner, event)
    with pytest.raises(RefusedError, match="have to stand"):
        undo_groups(owner, event)


def test_groups_must_feed_their_knock_out_and_undoing_them_gives_back_its_due_date(owner, cup):
    update_competition(owner, cup, first_due=dt.date(2027, 2, 1))
    event = split_into_groups(owner, cup, groups=3, qualifiers=1)
    with pytest.raises(RefusedError, match="must feed its own knock-out"):
        set_feeds(owner, cup, [])
    assert undo_groups(owner, event).first_due == dt.date(2027, 2, 1)


@pytest.mark.parametrize(("groups", "through", "cause"), [(5, 1, "at least 10"), (4, 3, "from 1 to 2 can")])
def test_groups_that_would_be_too_small_are_refused(owner, cup, groups, through, cause):
    with pytest.raises(RefusedError, match=cause):
        split_into_groups(owner, cup, groups, through)
