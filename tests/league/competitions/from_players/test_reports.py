"""A result that one player reports, and an opponent confirms or disputes."""

import datetime as dt

import pytest

from league.clubs.services import update_club
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Report
from league.competitions.scoring.totals_only import write_totals
from league.competitions.setup.creating import create_competition
from league.core.errors import QuestionError
from tests.support.api import call
from tests.support.moving import copy_of
from tests.support.pages import words_on
from tests.support.tables import at, champion_names, never_comes, playing, score, totals


@pytest.fixture
def start(owner, club, players):
    def start(field=2, **settings):
        settings = {"format": "knockout", "table_size": 2, "options": {"rounds": 2}} | settings
        cup = create_competition(owner, club, name="Cup", **settings)
        if cup.rules.teams:
            for first in range(0, field, 2):
                enter_players(owner, cup, players[first : first + 2])
        else:
            enter_players(owner, cup, players[:field])
        start_bracket(owner, cup)
        return playing(cup)[0]

    return start


def send(client, table, action, status=200, **body):
    return call(client, "post", f"me/tables/{table.pk}/{action}/", status, **body)


@pytest.mark.parametrize("result", [{"totals": [19, 10]}, {"rounds": [[1], [1, 2]]}])
def test_it_counts_only_once_an_opponent_confirms_it(me, start, result, client):
    table = start()
    for _ in range(2):
        [fixture] = send(me("Ada"), table, "report", **result)["fixtures"]
    assert (fixture["report"]["totals"], totals(table)) == ([19, 10], [(0, None), (0, None)])
    assert "19" not in words_on(client.get(table.get_absolute_url()))
    send(me("Ada"), table, "confirm", 403)
    send(me("Carys"), table, "confirm", 403)
    assert send(me("Bao"), table, "confirm")["fixtures"] == []
    assert (totals(table), champion_names(table.competition)) == ([(19, 1), (10, 2)], ["Ada"])
    send(me("Bao"), table, "confirm", 409)
    send(me("Bao"), table, "report", 409, totals=[10, 19])


def test_a_partner_cannot_confirm_or_dispute_it(me, start):
    table = start(4, preset="team", table_size=4)
    send(me("Bao"), table, "report", totals=[19, 10])
    send(me("Ada"), table, "confirm", 403)
    send(me("Ada"), table, "dispute", 403)
    send(me("Dev"), table, "confirm")
    assert champion_names(table.competition) == ["Ada & Bao"]


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ({"totals": [18, 10]}, "ask the organiser"),
        ({"totals": [99, 0]}, "from 0 to 19"),
        ({"totals": [0, 0]}, "cannot all be 0"),
        ({"totals": [19]}, "Give 2 totals"),
        ({"totals": [19, None]}, "Give a total for Bao"),
        ({"rounds": [[1]]}, "not over after round 1"),
        ({"rounds": [[1], [1], [1]]}, "no longer fits"),
        ({"rounds": [[5], [1]]}, "Line 1"),
        ({}, "either the totals or the rounds"),
    ],
)
def test_it_goes_through_an_organisers_checks(me, start, result, cause):
    assert cause in send(me("Ada"), start(), "report", 400, **result)["detail"]
    assert not Report.objects.exists()


def test_a_race_with_two_finishers_asks_who_was_first(me, start):
    table = start(preset="classic", options={"first_layout": 2})
    assert send(me("Ada"), table, "report", 409, totals=[3, 3])["field"] == "first"
    send(me("Ada"), table, "report", totals=[3, 3], first=2)
    send(me("Bao"), table, "confirm")
    assert champion_names(table.competition) == ["Bao"]


def test_a_report_that_has_changed_is_not_confirmed_unseen(me, start, client):
    table = start()
    seen = send(me("Ada"), table, "report", totals=[10, 19])["fixtures"][0]["report"]["id"]
    assert "replaces an earlier report" not in client.get(me("Bao").page).text
    send(me("Bao"), table, "report", 409, totals=[0, 19])
    send(me("Ada"), table, "report", totals=[19, 10])
    assert "just been changed" in send(me("Bao"), table, "confirm", 409, report=seen)["detail"]
    page = client.get(me("Bao").page).text
    assert "replaces an earlier report" in page
    assert 'data-confirm="Count this result? Ada 19, Bao 10"' in page


def test_after_a_dispute_only_the_two_who_disagreed_can_settle_it(me, start):
    table = start(3, table_size=3)
    send(me("Ada"), table, "report", totals=[19, 10, 0])
    send(me("Carys"), table, "dispute")
    send(me("Bao"), table, "confirm", 403)
    send(me("Ada"), table, "report", totals=[19, 0, 0])
    send(me("Bao"), table, "confirm", 403)
    send(me("Carys"), table, "dispute")
    send(me("Carys"), table, "report", totals=[10, 0, 19])
    send(me("Bao"), table, "confirm", 403)
    send(me("Ada"), table, "confirm")
    assert champion_names(table.competition) == ["Carys"]


@pytest.mark.parametrize(
    "change",
    [lambda owner, table: score(owner, table, [2]), lambda owner, table: never_comes(owner, table, "Carys")],
)
def test_any_change_to_the_table_ends_its_report(me, owner, start, change):
    table = start(3, table_size=3)
    send(me("Ada"), table, "report", totals=[19, 10, 0])
    change(owner, table)
    assert "no reported result" in send(me("Bao"), table, "confirm", 409)["detail"]


def test_a_report_cannot_replace_rounds_from_the_pad(me, owner, start):
    table = start()
    score(owner, table, [2])
    assert "saved on its pad" in send(me("Ada"), table, "report", 400, totals=[19, 10])["detail"]
    send(me("Ada"), table, "report", rounds=[[2], [2]])


def test_a_correction_asks_before_it_reseats_a_game_that_has_been_reported(me, owner, start):
    semi_final = start(3)
    write_totals(owner, semi_final, [19, 10])
    send(me("Ada"), at(semi_final.competition, 2, 1), "report", totals=[19, 0])
    with pytest.raises(QuestionError, match="later tables have been played"):
        write_totals(owner, semi_final, [10, 19], reason="Misread")


def test_nights_and_clubs_that_do_not_allow_it_take_no_reports(me, owner, club, start, table):
    name = table.seats.first().entry.name
    assert "scored at their tables" in send(me(name), table, "report", 400, totals=[19, 10, 0, 0])["detail"]
    update_club(owner, club, players_can_report=False)
    send(me("Ada"), start(), "report", 403, totals=[19, 10])


def test_the_organiser_has_one_list_and_can_settle_what_is_on_it(me, api, client, owner, club, start):
    cup = start(10, format="round_robin", first_due=club.today() - dt.timedelta(days=7)).competition
    disputed, unconfirmed, *overdue = cup.sittings.first().tables.all()
    for table in (disputed, unconfirmed):
        send(me(table.seats.first().entry.name), table, "report", totals=[19, 10])
    send(me(disputed.seats.last().entry.name), disputed, "dispute")

    def listed():
        return {
            kind: [game["table"] for game in games]
            for kind, games in call(api, "get", f"clubs/{club.pk}/reports/").items()
        }

    # The second stage is due today, so it is not overdue yet.
    assert listed() == {
        "disputed": [disputed.pk],
        "unconfirmed": [unconfirmed.pk],
        "overdue": [table.pk for table in overdue],
        "play_offs": [],
    }
    assert Report.objects.filter(table__sitting__competition__club=copy_of(club, owner)).count() == 2
    client.force_login(owner)
    assert "5 results to chase" in words_on(client.get(club.get_absolute_url()))
    call(api, "post", f"tables/{unconfirmed.pk}/count-report/")
    call(api, "post", f"tables/{disputed.pk}/discard-report/")
    assert (totals(unconfirmed), listed()["overdue"][0]) == ([(19, 1), (10, 2)], disputed.pk)
    assert "Reported result disputed" in words_on(client.get(f"/clubs/{club.pk}/audit/"))


def test_a_second_dispute_cannot_set_the_first_aside(me, start):
    table = start(3, table_size=3)
    send(me("Ada"), table, "report", totals=[19, 10, 0])
    send(me("Carys"), table, "dispute")
    send(me("Ada"), table, "report", totals=[10, 19, 0])
    send(me("Bao"), table, "dispute")
    for name in ("Bao", "Carys"):
        assert "the organiser must settle it" in send(me(name), table, "confirm", 403)["detail"]
    send(me("Ada"), table, "report", 403, totals=[19, 0, 10])
