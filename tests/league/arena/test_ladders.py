import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from django.db import transaction
from django.utils import timezone

from league.arena import ladders, trials
from league.arena.models import LadderTable
from league.bots.services import add_version
from league.clubs.services import update_club
from league.competitions.brackets.entrants import join
from league.competitions.brackets.entries import enter_bots, withdraw_entry
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition, Contestant, Entry, Ladder
from league.competitions.setup.creating import create_competition
from league.competitions.setup.ladder_closing import close_ladder
from league.core.errors import RefusedError
from league.identities.leaving import delete_account
from league.planning.ladder import PROVISIONAL_GAMES
from tests.support.api import call
from tests.support.bots import GREEDY, do_all_work, entrant, house
from tests.support.remote_bots import greedily, serving
from tests.support.tables import by_name, champion_names

FIRST_MOVE = 'def choose(view):\n    return view["moves"][0]\n'


@pytest.fixture
def ladder(api, club):
    settings = {"format": "ladder", "has_bots": True, "preset": "trash", "daily_games": 4000}
    pk = call(api, "post", "competitions/", 201, club=club.pk, name="Ladder", **settings)["id"]
    Competition.objects.update(seed="ladder")
    call(api, "post", f"competitions/{pk}/start/")
    return Competition.objects.get(pk=pk)


def next_day():
    Ladder.objects.update(day=None, rests_until=timezone.now())


@pytest.mark.slow
def test_it_places_its_yardsticks_waits_for_an_entry_and_keeps_within_its_budget(api, owner, ladder):
    do_all_work()
    rows = call(api, "get", f"competitions/{ladder.pk}/standings/")["results"]
    assert [(row["name"], row["is_yardstick"]) for row in rows][-1] == ("random", True)
    assert {row["played"] for row in rows} == {1000}
    assert all(row["interval"][0] <= row["score"] <= row["interval"][1] for row in rows)
    assert not LadderTable.objects.exists()
    enter_bots(owner, ladder, house("greedy"))
    do_all_work()
    assert Ladder.objects.get().games == 2200
    next_day()
    do_all_work()
    assert Ladder.objects.get().games == 4400


@pytest.mark.slow
def test_copies_of_a_house_bot_are_rated_apart(owner, ladder):
    enter_bots(owner, ladder, house("counter", "counter"))
    do_all_work()
    rows = by_name(ladder)
    assert min(rows[name].played for name in ("counter #2", "counter #3")) >= 1000
    assert rows["counter #2"].score != rows["counter #3"].score
    assert max(rows["counter #2"].rank, rows["counter #3"].rank) < rows["random"].rank


def test_a_table_that_is_played_twice_counts_once(ladder, monkeypatch):
    ladders.draw_next_table(ladder)
    pk = LadderTable.objects.get().pk
    real = ladders.meetings_in

    def overtaken(games):
        monkeypatch.setattr(ladders, "meetings_in", real)
        ladders.play_table(pk)
        return real(games)

    monkeypatch.setattr(ladders, "meetings_in", overtaken)
    ladders.play_table(pk)
    assert Ladder.objects.get().games == 200


def test_the_order_of_results_changes_no_rating(owner, ladder):
    enter_bots(owner, ladder, house("greedy", "random"))
    for _ in range(4):
        ladders.draw_next_table(ladder)
    tables = list(LadderTable.objects.values_list("pk", flat=True))
    ratings = []
    for order in (tables, reversed(tables)):
        with transaction.atomic():
            for pk in order:
                ladders.play_table(pk)
            ratings.append({name: row.score for name, row in by_name(ladder).items()})
            transaction.set_rollback(True)
    assert ratings[0] == pytest.approx(ratings[1])


@pytest.mark.slow
def test_it_follows_the_latest_working_version_and_the_same_code_keeps_its_games(owner, ladder):
    kim, first = entrant(owner, ladder, "kim", FIRST_MOVE)
    assert by_name(ladder)["kim bot v1"].notes == ["No working version yet"]
    do_all_work()
    poor = by_name(ladder)["kim bot v1"]

    add_version(kim, first.bot, source="def choose(view):\n    return 1 / 0\n")
    do_all_work()
    assert "kim bot v1" in by_name(ladder)

    add_version(kim, first.bot, source=FIRST_MOVE.replace("\n", "  \r\n\r\n") + "# The same")
    do_all_work()
    again = by_name(ladder)["kim bot v3"]
    assert (again.played, again.score) == (poor.played, poor.score)

    # Everyone else's part of the day's budget is spent by now.
    add_version(kim, first.bot, source=GREEDY)
    do_all_work()
    assert by_name(ladder)["kim bot v3"].notes == ["Version 4 takes over at 1,000 games, and has 800"]
    next_day()
    do_all_work()
    assert by_name(ladder)["kim bot v4"].interval[0] > poor.interval[1]


@pytest.mark.slow
def test_a_bot_that_keeps_forfeiting_is_left_out_and_only_its_owner_sees_why(client, owner, ladder, settings):
    settings.ALLOW_PRIVATE_BOTS = True
    ladder.options["rounds"] = 3
    ladder.save(update_fields=["options"])
    with serving(greedily) as server:
        kim, version = entrant(owner, ladder, "kim", url=server.url)
        trials.run_trial(version.trial.pk)
        server.answer = lambda call: call.reply(b"", 500)
        do_all_work()
    row = by_name(ladder)["kim bot v1"]
    # A fourth table can have been drawn before the third was played.
    assert row.played in (600, 800) and "Left out" in row.notes[-1]
    assert "HTTP 500" not in client.get(ladder.get_absolute_url()).text
    client.force_login(kim)
    assert "HTTP 500" in client.get(version.get_absolute_url()).text


@pytest.mark.slow
def test_it_closes_at_its_time_and_a_final_follows_without_the_yardsticks(api, owner, club, ladder):
    entrant(owner, ladder, "kim")
    entrant(owner, ladder, "lee", FIRST_MOVE)
    do_all_work()
    next_day()
    ladders.draw_next_table(ladder)
    Competition.objects.update(closes_at=timezone.now())
    games = Ladder.objects.get().games
    do_all_work()
    assert (champion_names(ladder), Ladder.objects.get().games) == (["kim bot v1"], games)
    call(api, "post", "entries/", 400, competition=ladder.pk, version=house("random")[0].pk)

    settings = {"format": "knockout", "follows": ladder.pk, "qualifiers": 2, "series_games": 200}
    final = call(api, "post", "competitions/", 201, club=club.pk, name="Final", **settings)["id"]
    call(api, "post", f"competitions/{final}/start/")
    do_all_work()
    assert champion_names(Competition.objects.get(pk=final)) == ["kim bot v1"]


def test_a_final_waits_for_the_close(api, club, ladder):
    final = call(
        api, "post", "competitions/", 201, club=club.pk, name="Final", format="knockout", follows=ladder.pk
    )["id"]
    assert "Close it first" in call(api, "post", f"competitions/{final}/start/", 400)["detail"]


def test_a_bot_that_was_left_out_before_it_settled_decides_nothing(owner, ladder):
    ratings = {}
    for name, games, forfeits, rating in [
        ("kim", 9000, 0, (0.513, 0.002, 0.0015)),
        ("lee", 9000, 0, (0.505, 0.002, 0.0015)),
        ("max", 600, 3, (0.552, 0.02, 0.02)),
    ]:
        _, version = entrant(owner, ladder, name)
        contestant = ladder.ladder.contestants.create(key=name, games=games, forfeits=forfeits)
        version.entries.update(contestant=contestant)
        ratings[contestant.pk] = rating
    Ladder.objects.update(ratings=ratings)
    close_ladder(owner, ladder)
    assert champion_names(ladder) == ["kim bot v1"]
    assert not by_name(ladder)["max bot v1"].has_medal


def test_a_table_of_six_is_filled_with_yardsticks_and_the_anchor_stays(owner, club):
    six = create_competition(owner, club, name="Six", format="ladder", has_bots=True, table_size=6)
    anchor, _ = enter_bots(owner, six, house("counter", "counter"))
    start_bracket(owner, six)
    ladders.draw_next_table(six)
    assert len(LadderTable.objects.get().versions) == 6
    with pytest.raises(RefusedError, match="needs its yardsticks"):
        withdraw_entry(owner, anchor)


@pytest.mark.slow
def test_one_owners_uploads_cannot_use_up_what_is_kept_for_new_ones(owner, ladder):
    kim, first = entrant(owner, ladder, "kim")
    for number in range(5):
        do_all_work()
        add_version(kim, first.bot, source=f"{GREEDY}x = {number}")
    entrant(owner, ladder, "lee")
    do_all_work()
    assert by_name(ladder)["lee bot v1"].interval


def test_finish_closes_it_and_a_closing_time_must_be_to_come(api, ladder):
    yesterday = timezone.now() - dt.timedelta(days=1)
    call(api, "patch", f"competitions/{ladder.pk}/", 400, closes_at=yesterday.isoformat())
    call(api, "patch", f"competitions/{ladder.pk}/", 400, table_size=2)
    call(api, "patch", f"competitions/{ladder.pk}/", daily_games=9000)
    assert call(api, "post", f"competitions/{ladder.pk}/finish/")["status"] == "finished"


def test_a_ladder_is_for_bots_and_keeps_its_yardsticks(api, club, ladder):
    call(api, "post", "competitions/", 400, club=club.pk, name="People", format="ladder")
    call(api, "delete", f"entries/{ladder.entries.first().pk}/", 400)


@pytest.mark.slow
def test_what_it_stores_stays_bounded(owner, ladder, monkeypatch):
    monkeypatch.setattr("league.competitions.seating.contestants._MOST_FORMER_CONTESTANTS", 1)
    monkeypatch.setattr("league.competitions.scoring.bot_results._MOST_MOMENTS", 5)
    for name in ("random", "greedy", "expert"):
        [entry] = enter_bots(owner, ladder, house(name))
        next_day()
        do_all_work()
        withdraw_entry(owner, entry)
    kept = {str(pk) for pk in Contestant.objects.values_list("pk", flat=True)}
    assert (len(kept), len(Ladder.objects.get().history), LadderTable.objects.count()) == (5, 5, 0)
    assert all(set(each.against) <= kept for each in Contestant.objects.all())


def test_a_deleted_account_leaves_a_running_ladder(owner, ladder):
    kim, _ = entrant(owner, ladder, "kim")
    delete_account(kim)
    assert not Entry.objects.filter(is_yardstick=False).exists()


def test_the_bots_page_leads_with_listed_ladders(client, owner, club, ladder):
    do_all_work()
    page = client.get("/bots/").text
    assert page.index("Ladders under way") < page.index("Leaderboard")
    assert "Over time" in client.get(ladder.get_absolute_url()).text
    update_club(owner, club, visibility="unlisted")
    assert "Ladders under way" not in client.get("/bots/").text


def test_a_join_code_works_until_it_closes(client, api, outsider, ladder):
    code = call(api, "post", f"competitions/{ladder.pk}/code/")["code"]
    join(outsider, code)
    call(api, "post", f"competitions/{ladder.pk}/finish/")
    page = client.get(f"/join/{code}/").text
    assert "nobody else can join" in page and "Make an account" not in page


def _let_it_rest(ladder):
    Contestant.objects.update(games=PROVISIONAL_GAMES)
    do_all_work()
    assert not ladders.wanting_a_table().exists()


def test_a_resting_ladder_is_left_alone_until_the_clubs_next_day(ladder, monkeypatch):
    _let_it_rest(ladder)
    club = ladder.club
    midnight = dt.datetime.combine(club.today() + dt.timedelta(days=1), dt.time(), ZoneInfo(club.time_zone))
    for moment, is_awake in ((midnight - dt.timedelta(seconds=1), False), (midnight, True)):
        monkeypatch.setattr(timezone, "now", lambda moment=moment: moment)
        assert ladders.wanting_a_table().exists() == is_awake


def test_any_change_wakes_a_resting_ladder_once_and_so_does_the_end_of_registration(api, ladder):
    _let_it_rest(ladder)
    deadline = timezone.now() + dt.timedelta(seconds=30)
    call(api, "patch", f"competitions/{ladder.pk}/", registration_closes=deadline.isoformat())
    assert ladders.wanting_a_table().exists()
    _let_it_rest(ladder)
    assert Ladder.objects.get().rests_until <= deadline


def test_a_table_that_is_dropped_wakes_its_ladder(ladder):
    _let_it_rest(ladder)
    table = LadderTable.objects.create(
        ladder=ladder.ladder, number=1, contestants=[0], versions=[0], is_remote=False
    )
    ladders.play_table(table.pk)
    assert ladders.wanting_a_table().exists()
