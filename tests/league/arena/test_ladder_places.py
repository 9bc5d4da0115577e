"""Who holds a place on a ladder, who has the budget, and who is champion (clauses 32 and 37)."""

import csv
import io
import re
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from league.arena.queue.scheduling import work_once
from league.bots.models import Trial
from league.bots.services import add_version
from league.clubs.models import Club
from league.competitions.brackets.entries import enter_bots, withdraw_entry
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition, Contestant, Entry, Ladder
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.ladder_closing import close_ladder
from league.competitions.standings.competitions import standings
from league.core.errors import RefusedError
from tests.support.api import call
from tests.support.bots import GREEDY, do_all_work, entrant, house, work_a_little
from tests.support.tables import by_name, candidates, champion_names

pytestmark = pytest.mark.slow

POOR = 'def choose(view):\n    return view["moves"][0]\n'
BROKEN = "def choose(view):\n    return 1 / 0\n"


@pytest.fixture
def start_ladder(owner, club):
    def start(daily_games):
        settings = {"format": "ladder", "has_bots": True, "preset": "trash", "daily_games": daily_games}
        ladder = create_competition(owner, club, name="Ladder", seed="ladder", **settings)
        start_bracket(owner, ladder)
        return ladder

    return start


def work_until(condition):
    while not condition():
        assert work_a_little()


def spend_the_day(ladder):
    Ladder.objects.update(day=ladder.club.today(), games_that_day=ladder.daily_games)


def notes(ladder):
    return {name: row.notes for name, row in by_name(ladder).items()}


def test_the_leader_keeps_the_title_after_uploading_just_before_the_close(client, owner, start_ladder):
    ladder = start_ladder(4000)
    kim, first = entrant(owner, ladder, "kim")
    entrant(owner, ladder, "lee", POOR)
    do_all_work()
    add_version(kim, first.bot, source=GREEDY + "x = 1\n")
    work_until(lambda: notes(ladder)["kim bot v1"] == ["Version 2 takes over at 1,000 games, and has 200"])
    client.force_login(owner)
    assert "the versions before them will count: kim bot v2" in client.get(ladder.get_absolute_url()).text
    close_ladder(owner, ladder)
    assert (champion_names(ladder), notes(ladder)["kim bot v1"]) == (["kim bot v1"], [])


def test_a_worse_version_takes_the_place_once_it_has_settled(owner, start_ladder):
    ladder = start_ladder(6000)
    kim, first = entrant(owner, ladder, "kim")
    do_all_work()
    before = by_name(ladder)["kim bot v1"]
    add_version(kim, first.bot, source=POOR)
    do_all_work()
    after = by_name(ladder)["kim bot v2"]
    assert (after.played, after.notes) == (1000, [])
    assert after.interval[1] < before.interval[0]


@pytest.mark.parametrize("withdraws_first", [False, True])
def test_entering_again_does_not_lose_a_settled_place(owner, start_ladder, withdraws_first):
    ladder = start_ladder(4000)
    kim, first = entrant(owner, ladder, "kim")
    do_all_work()
    games = by_name(ladder)["kim bot v1"].played
    spend_the_day(ladder)
    if withdraws_first:
        withdraw_entry(kim, first.entries.get())
    second = add_version(kim, first.bot, source=POOR)
    enter_bots(kim, ladder, [second])
    do_all_work()
    row = by_name(ladder)["kim bot v1"]
    assert (row.played, row.notes) == (games, ["Version 2 takes over at 1,000 games, and has 0"])


def test_the_suggested_budget_settles_four_pupils_though_the_first_enters_early_and_uploads_often(
    owner, club, start_ladder, monkeypatch
):
    # Midnight would bring a second day's budget.
    today = club.today()
    monkeypatch.setattr(Club, "today", lambda club: today)
    ladder = start_ladder(8000)
    do_all_work()
    kim, first = entrant(owner, ladder, "kim", POOR)
    for number in range(3):
        do_all_work()
        add_version(kim, first.bot, source=f"{POOR}x = {number}\n")
    for name in ("lee", "max", "noa"):
        do_all_work()
        entrant(owner, ladder, name)
    do_all_work()
    pupils = [row for row in standings(ladder) if not row.entry.is_yardstick]
    assert [row.played >= 1000 for row in pupils] == [True] * 4
    assert pupils[-1].entry.version.bot == first.bot
    assert Ladder.objects.get().games <= 8000


@pytest.mark.parametrize("by_the_clock", [False, True])
def test_every_entry_is_settled_before_a_champion_is_named(api, client, owner, start_ladder, by_the_clock):
    ladder = start_ladder(4000)
    entrant(owner, ladder, "kim", POOR)
    do_all_work()
    spend_the_day(ladder)
    lee, entered = entrant(owner, ladder, "lee")
    entrant(owner, ladder, "max", BROKEN)
    if by_the_clock:
        Competition.objects.update(closes_at=timezone.now())
        work_once()
    else:
        assert call(api, "post", f"competitions/{ladder.pk}/finish/")["status"] == "running"
    assert champion_names(ladder) == []
    assert "once these have a settled place: lee bot v1 and max" in client.get(ladder.get_absolute_url()).text
    with pytest.raises(RefusedError, match="has closed"):
        enter_bots(owner, ladder, house("greedy"))
    add_version(lee, entered.bot, source=POOR)

    do_all_work()
    ladder.refresh_from_db()
    assert (champion_names(ladder), by_name(ladder)["lee bot v1"].played) == (["lee bot v1"], 1000)


def rate(ladder, shares):
    """Give entries settled ratings, by name."""
    ratings = {}
    for entry in ladder.entries.filter(contestant__isnull=False):
        ratings[entry.contestant_id] = (shares.get(entry.name, 0.3), 0.004, 0.003)
    Contestant.objects.update(games=5000)
    Ladder.objects.update(ratings=ratings, games=0, rated_games=0)


@pytest.fixture
def finished(owner, start_ladder):
    """Two pupils are level, with yardsticks above and between them. A third is behind, and a fourth is broken."""
    ladder = start_ladder(4000)
    spend_the_day(ladder)
    enter_bots(owner, ladder, house("expert"))
    for name, source in (("kim", GREEDY), ("lee", GREEDY), ("max", POOR), ("noa", BROKEN)):
        entrant(owner, ladder, name, source)
    do_all_work()
    assert not Trial.objects.filter(done=False).exists()
    pupils = {"kim bot v1": 0.503, "lee bot v1": 0.496, "max bot v1": 0.4}
    rate(ladder, pupils | {"expert #2": 0.55, "expert": 0.51, "counter": 0.5})
    close_ladder(owner, ladder)
    return ladder


def test_an_entered_house_bot_wins_nothing_and_reaches_no_final(api, owner, club, finished):
    assert champion_names(finished) == ["kim bot v1", "lee bot v1"]
    top = call(api, "get", f"competitions/{finished.pk}/standings/")["results"][0]
    assert (top["name"], top["is_yardstick"], top["rank"]) == ("expert #2", True, 4)
    final = create_competition(owner, club, name="Final", format="knockout", feeds=[Ranks(finished)])
    assert [(each.rank, each.name) for each in candidates(final)] == [
        (1, "kim bot v1"),
        (1, "lee bot v1"),
        (3, "max bot v1"),
    ]


def test_pupils_are_ranked_among_themselves_on_every_page_and_export(client, owner, finished):
    client.force_login(owner)
    for name in ("competition", "bracket_projector"):
        page = client.get(reverse(name, args=[finished.pk])).text
        assert re.findall(r'class="rank">(\d+)<', page) == ["1", "1", "3"]

    def export(name):
        return client.get(reverse("export", args=[finished.pk, name])).getvalue().decode("utf-8-sig")

    owners = csv.DictReader(io.StringIO(export("owners.csv")))
    assert [(line["Owner"], line["Rank"], line["Note"]) for line in owners] == [
        ("kim", "1", "Champion"),
        ("lee", "1", "Champion"),
        ("max", "3", ""),
        ("noa", "", "No working version yet"),
    ]
    lines = csv.DictReader(io.StringIO(export("standings.csv")))
    ranks = {line["Name"]: line["Rank"] for line in lines if line["Rank"]}
    assert ranks == {"kim bot v1": "1", "lee bot v1": "1", "max bot v1": "3"}


def test_a_ladder_that_has_not_started_offers_no_house_bots(client, owner, club, bracket):
    ladder = create_competition(owner, club, name="Ladder", format="ladder", has_bots=True)
    client.force_login(owner)
    assert "Enter expert" in client.get(bracket.get_absolute_url()).text
    assert "Enter expert" not in client.get(ladder.get_absolute_url()).text


@pytest.mark.parametrize(("status", "is_yardstick"), [("running", True), ("finished", False)])
def test_the_upgrade_makes_entered_house_bots_yardsticks_unless_the_ladder_had_finished(
    owner, start_ladder, status, is_yardstick
):
    ladder = start_ladder(4000)
    added = set(ladder.entries.values_list("pk", flat=True))
    [expert] = enter_bots(owner, ladder, house("expert"))
    Entry.objects.filter(pk=expert.pk).update(is_yardstick=False)
    Ladder.objects.update(added_entries=[])
    Competition.objects.update(status=status)
    import_module("league.competitions.migrations.0017_house_bots_are_yardsticks").mark_yardsticks(apps, None)
    expert.refresh_from_db()
    assert (expert.is_yardstick, set(Ladder.objects.get().added_entries)) == (is_yardstick, added)


def test_an_unsettled_champion_of_an_earlier_release_stands(finished):
    Contestant.objects.update(games=400)
    assert champion_names(finished) == []
    Competition.objects.update(keeps_earlier_titles=True)
    assert champion_names(finished) == ["kim bot v1", "lee bot v1"]


def test_nobody_joins_a_ladder_that_has_closed_and_is_still_settling(owner, start_ladder):
    ladder = start_ladder(4000)
    entrant(owner, ladder, "kim")
    work_until(lambda: ladder.entries.filter(is_yardstick=False, contestant__isnull=False).exists())
    close_ladder(owner, ladder)
    assert (ladder.is_running, ladder.takes_registrations) == (True, False)
    with pytest.raises(RefusedError, match="Ladder has closed"):
        entrant(owner, ladder, "lee")
    assert ladder.entrants.count() == 1
