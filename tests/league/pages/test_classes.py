"""What a teacher sees of a class, and can do for it."""

import csv
import re
from datetime import timedelta

import pytest
from django.test import Client

from league.arena.models import Practice
from league.arena.practices import start_practice
from league.bots.models import Bot
from league.bots.services import add_version, create_bot, delete_bot
from league.clubs.accounts import create_token, user_for_token
from league.clubs.models import Organiser, User
from league.clubs.services import create_club
from league.competitions.brackets.entrants import join, open_registration
from league.competitions.brackets.entries import allow_challenges, enter_bots, withdraw_entry
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition, Entry, Ladder, Table
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.ladder_closing import close_ladder
from league.identities.leaving import delete_account
from tests.support.bot_sources import JS_COUNTER
from tests.support.bots import GREEDY, do_all_work, entrant, work_a_little

pytestmark = pytest.mark.slow

FAULTY = "def choose(view):\n    return viw\n"
PASSWORD = "a long enough secret"


@pytest.fixture
def ladder(owner, club):
    ladder = create_competition(
        owner,
        club,
        name="Year 5",
        format="ladder",
        has_bots=True,
        preset="trash",
        daily_games=6000,
        seed="ladder",
    )
    start_bracket(owner, ladder)
    open_registration(owner, ladder)
    return ladder


def as_(user):
    client = Client()
    client.force_login(user)
    return client


def sign_up(ladder, username):
    client = Client()
    path = f"/join/{ladder.join_code}/"
    client.post(
        f"/accounts/signup/?next={path}", {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    )
    client.post(path)
    return User.objects.get(username=username), client


def another_clubs_contest(organiser):
    club = create_club(organiser, name="Other")
    contest = create_competition(organiser, club, name="Cup", format="ladder", has_bots=True)
    open_registration(organiser, contest)
    return contest


def class_page(owner, contest):
    return as_(owner).get(f"/competitions/{contest.pk}/class/").text


def give_password(teacher, contest, pupil):
    return as_(teacher).post(f"/entrants/{contest.entrants.get(user=pupil).pk}/password/")


def test_a_faulty_second_version_is_shown_to_the_teacher_and_the_pupil(owner, ladder):
    kim, first = entrant(owner, ladder, "kim")
    second = add_version(kim, first.bot, source=FAULTY)
    do_all_work()
    page = class_page(owner, ladder)
    assert "Line 2: NameError: name &#x27;viw&#x27; is not defined" in page
    assert re.search(r"Rated \d+\.\d%", page) and "Last active" in page
    assert second.get_absolute_url() in page
    assert "return viw" in as_(owner).get(second.get_absolute_url()).text
    assert "Version 2 went wrong in its trial" in as_(kim).get(ladder.get_absolute_url()).text


def test_a_teacher_sees_a_bot_that_is_not_entered_only_if_their_code_made_the_account(owner, ladder):
    pupil, _ = sign_up(ladder, "pupil")
    stranger, _ = entrant(owner, ladder, "stranger")
    versions = [create_bot(user, "Not entered", source=FAULTY) for user in (pupil, stranger)]
    assert [as_(owner).get(each.get_absolute_url()).status_code for each in versions] == [200, 404]
    assert class_page(owner, ladder).count("Not entered v1") == 1


def test_a_closed_ladder_still_lists_its_class_but_shows_no_later_upload(owner, ladder):
    kim, first = entrant(owner, ladder, "kim")
    do_all_work()
    close_ladder(owner, ladder)
    later = add_version(kim, first.bot, source=FAULTY)
    assert ladder.is_finished
    assert "<span>kim</span>" in as_(owner).get(ladder.get_absolute_url()).text
    assert "kim bot v1" in class_page(owner, ladder)
    assert as_(owner).get(later.get_absolute_url()).status_code == 404


def test_the_next_contest_starts_with_the_class_unless_the_teacher_says_otherwise(owner, club, ladder):
    kim, _ = entrant(owner, ladder, "kim")
    path = f"/clubs/{club.pk}/bot-brackets/new/"
    form = as_(owner).get(path).context["form"]
    filled = {field.name: field.value() for field in form if field.value() not in (None, False)}
    assert filled["class_from"] == ladder.pk
    as_(owner).post(path, filled | {"name": "Spring"})
    as_(owner).post(path, filled | {"name": "Year 6", "class_from": ""})
    assert [each.competition.name for each in kim.entrants.all()] == ["Year 5", "Spring"]
    assert Competition.objects.filter(name="Year 6").exists()


def test_a_new_password_replaces_every_way_into_a_pupils_account(owner, ladder):
    pupil, signed_in = sign_up(ladder, "pupil")
    token = create_token(pupil, "laptop")
    button = {"stamp": re.search(r'name="stamp" value="(\w+)"', class_page(owner, ladder))[1]}
    first, reloaded = (
        as_(owner).post(f"/entrants/{pupil.entrants.get().pk}/password/", button) for _ in range(2)
    )
    password = first.context["password"]
    assert reloaded.status_code == 302
    assert (signed_in.get("/bots/new/").status_code, user_for_token(token)) == (302, None)
    logins = [
        Client().post("/accounts/login/", {"login": "pupil", "password": each})
        for each in (PASSWORD, password)
    ]
    assert [each.status_code for each in logins] == [200, 302]


@pytest.mark.parametrize(
    "why", ["made elsewhere", "made by another club", "organiser", "host", "in another club"]
)
def test_nobody_else_can_be_given_a_password(owner, outsider, club, ladder, why):
    other = another_clubs_contest(outsider)
    if why == "made elsewhere":
        user = User.objects.create_user("user", password=PASSWORD, can_make_clubs=False)
    else:
        user, _ = sign_up(other if why == "made by another club" else ladder, "user")
    other.entrants.all().delete()
    join(user, ladder.join_code)
    if why == "organiser":
        Organiser.objects.create(club=club, user=user)
    elif why == "host":
        User.objects.filter(pk=user.pk).update(is_host=True)
    elif why == "in another club":
        join(user, other.join_code)
    assert "New password<" not in class_page(owner, ladder)
    assert give_password(owner, ladder, user).status_code == 403
    assert as_(owner).get(create_bot(user, "Private", source=GREEDY).get_absolute_url()).status_code == 404
    assert User.objects.get(pk=user.pk).check_password(PASSWORD)


def test_a_removed_pupil_cannot_rejoin_until_let_back_or_the_code_is_replaced(owner, ladder):
    def remove(user):
        as_(owner).post(f"/entrants/{ladder.entrants.get(user=user).pk}/remove/")

    kim, _ = entrant(owner, ladder, "kim")
    remove(kim)
    assert "An organiser removed you" in as_(kim).post(f"/join/{ladder.join_code}/", follow=True).text
    assert not kim.entrants.exists()
    as_(owner).post(f"/removals/{kim.removals.get().pk}/let-back/")
    assert (kim.entrants.count(), kim.removals.count()) == (1, 0)
    remove(kim)
    open_registration(owner, ladder)
    assert join(kim, ladder.join_code) == ladder


def test_a_paused_ladder_plays_nothing_until_it_resumes(client, owner, ladder):
    for _ in range(2):
        as_(owner).post(f"/competitions/{ladder.pk}/pause/")
    entrant(owner, ladder, "kim")
    do_all_work()
    page = client.get(ladder.get_absolute_url()).text
    assert (Ladder.objects.get().games, "It is paused" in page, "No working version" in page) == (
        0,
        True,
        False,
    )
    as_(owner).post(f"/competitions/{ladder.pk}/pause/", {"resume": ""})
    do_all_work()
    assert Ladder.objects.get().games > 0


def test_closing_a_paused_ladder_still_settles_its_entries(owner, ladder):
    as_(owner).post(f"/competitions/{ladder.pk}/pause/")
    entrant(owner, ladder, "kim")
    close_ladder(owner, ladder)
    do_all_work()
    assert Competition.objects.get().is_finished


def test_a_ladder_that_closed_by_mistake_is_reopened_and_plays_on(client, owner, club, ladder):
    kim, first = entrant(owner, ladder, "kim")
    do_all_work()
    Competition.objects.update(closes_at=first.created_at)
    do_all_work()
    assert "kim bot v1" in client.get(f"/clubs/{club.pk}/honours/").text
    for _ in range(2):
        as_(owner).post(f"/competitions/{ladder.pk}/reopen-ladder/")
    second = add_version(kim, first.bot, source=JS_COUNTER)
    do_all_work()
    ladder.refresh_from_db()
    assert (ladder.is_running, ladder.takes_registrations) == (True, True)
    assert ladder.entries.get(is_yardstick=False).version == second
    assert "kim bot" not in client.get(f"/clubs/{club.pk}/honours/").text


def test_a_ladder_that_finished_long_ago_stays_closed(owner, ladder):
    close_ladder(owner, ladder)
    Competition.objects.update(finished_at=ladder.finished_at - timedelta(days=8))
    assert "over a week ago" in as_(owner).post(f"/competitions/{ladder.pk}/reopen-ladder/", follow=True).text
    assert Competition.objects.get().is_finished


def test_a_ladder_and_its_final_have_one_mark_sheet_and_their_champions_have_honours(
    client, owner, club, ladder
):
    for name in ("kim", "lee"):
        entrant(owner, ladder, name)
    sign_up(ladder, "max")
    do_all_work()
    close_ladder(owner, ladder)
    final = create_competition(
        owner, club, name="Final", format="knockout", feeds=[Ranks(ladder, 1, 2)], series_games=40
    )
    assert as_(owner).get(f"/competitions/{final.pk}/class/").url == f"/competitions/{ladder.pk}/class/"
    start_bracket(owner, final)
    do_all_work()

    sheet = as_(owner).get(f"/competitions/{ladder.pk}/export/owners.csv")
    rows = list(csv.DictReader(sheet.getvalue().decode("utf-8-sig").splitlines()))
    assert [(row["Owner"], bool(row["Rating"]), bool(row["Rank in Final"])) for row in rows] == [
        ("kim", True, True),
        ("lee", True, True),
        ("max", False, False),
    ]
    assert f"/competitions/{ladder.pk}/export/owners.csv" in class_page(owner, final)
    assert "<h1>The final " in client.get(Table.objects.get().get_absolute_url()).text
    assert client.get(f"/clubs/{club.pk}/honours/").text.count('class="large-name"') == 2

    for contest in (ladder, final):
        path = f"/competitions/{contest.pk}/certificates/"
        assert "written by <strong>kim</strong>" in as_(owner).get(path).text
        public = client.get(path)
        assert {str(each.holder) for each in public.context["certificates"]} == {"kim bot v1", "lee bot v1"}
        assert "written by" not in public.text
    refusal = as_(owner).post(f"/competitions/{ladder.pk}/reopen-ladder/", follow=True)
    assert "Final has started" in refusal.text


def test_a_club_of_bots_is_not_told_to_start_with_its_players(owner):
    club = create_club(owner, name="Coding club")
    assert "Start with your players" in as_(owner).get(club.get_absolute_url()).text
    create_competition(owner, club, name="Ladder", format="ladder", has_bots=True)
    page = as_(owner).get(club.get_absolute_url()).text
    assert ("Start with your players" in page, "The class" in page) == (False, True)


def test_a_rude_bot_is_renamed_everywhere_unless_it_plays_in_another_club(client, owner, outsider, ladder):
    kim, version = entrant(owner, ladder, "kim")
    entrant(owner, ladder, "lee")
    path = f"/entries/{version.entries.get().pk}/rename/"
    client.get(ladder.get_absolute_url())
    assert "is a house bot" in as_(owner).post(path, {"name": "counter"}).text
    as_(owner).post(path, {"name": "lee bot"})
    page = client.get(ladder.get_absolute_url()).text
    assert ("kim bot" in page, "lee bot v1 #2" in page) == (False, True)

    other = another_clubs_contest(outsider)
    enter_bots(kim, join(kim, other.join_code), [version])
    assert "also plays in another club" in as_(owner).post(path, {"name": "Kettle"}).text
    assert not Bot.objects.filter(name="Kettle").exists()


def test_withdrawing_one_bot_leaves_its_owner_in_the_class(owner, ladder):
    kim, version = entrant(owner, ladder, "kim")
    back = f"/competitions/{ladder.pk}/class/"
    assert as_(owner).post(f"/entries/{version.entries.get().pk}/withdraw/", {"back": back}).url == back
    assert (version.entries.count(), kim.entrants.count()) == (0, 1)


def test_a_bracket_offers_the_working_version_beside_a_later_faulty_one(owner, bracket):
    kim, first = entrant(owner, bracket, "kim")
    withdraw_entry(kim, Entry.objects.get())
    add_version(kim, first.bot, source=FAULTY)
    do_all_work()
    page = as_(kim).get(bracket.get_absolute_url()).text
    assert "NameError" not in class_page(owner, bracket)
    enter_bots(kim, bracket, [first])
    assert "NameError" in class_page(owner, bracket)
    assert re.findall(r"Enter kim bot (v\d)</strong><small>(\w+)", page) == [
        ("v1", "Working"),
        ("v2", "Faulty"),
    ]


@pytest.mark.parametrize(
    "leave", [lambda user, bot: delete_bot(user, bot), lambda user, bot: delete_account(user)]
)
def test_deleting_a_bot_keeps_classmates_challenges_against_it(owner, bracket, leave):
    (kim, own), (lee, rival) = (entrant(owner, bracket, name, GREEDY) for name in ("kim", "lee"))
    do_all_work()
    allow_challenges(lee, rival.entries.get(), allowed=True)
    finished = start_practice(kim, own, "challenge", rival, bracket)
    Practice.objects.update(games=200)
    do_all_work()
    begun = start_practice(kim, own, "challenge", rival, bracket)
    work_a_little()
    withdraw_entry(lee, rival.entries.get())
    leave(lee, rival.bot)
    do_all_work()
    assert "Challenge against a deleted bot" in as_(kim).get(finished.get_absolute_url()).text
    assert as_(kim).get(f"/practices/{finished.pk}/games/1/").status_code == 200
    assert (
        "It ended after 200 games, because its rival was deleted"
        in as_(kim).get(begun.get_absolute_url()).text
    )
