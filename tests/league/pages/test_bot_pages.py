import datetime as dt
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from games.bots.faults import TEXT
from league.bots.models import Trial, Version
from league.bots.services import add_version, create_bot
from league.competitions.brackets.entrants import join
from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.brackets.trials import tables_for
from league.competitions.setup.creating import create_competition
from league.core.errors import RefusedError
from tests.support.bots import GREEDY, entrant, house
from tests.support.pages import crawl
from tests.support.servers import ROOT

STARTER = (ROOT / "games/bots/starters/starter.py").read_text()


def finish_trial(version, *, works=True):
    faults = [] if works else [{"message": TEXT(text="Oops").as_json(), "line": 1, "view": None}]
    trial = Trial.objects.get(version=version)
    trial.share, trial.faults, trial.seconds_per_game = 0.5, faults, 0.002
    trial.set_results(dict.fromkeys(tables_for(version.bot), works))
    trial.save()


def test_a_chosen_file_outlasts_a_refused_name(client, owner):
    client.force_login(owner)
    refused = client.post(
        "/bots/new/",
        {"name": "greedy", "source": STARTER, "file": SimpleUploadedFile("a.py", GREEDY.encode())},
    )
    client.post("/bots/new/", {"name": "Mine", "source": refused.context["form"]["source"].value()})
    assert Version.objects.get(bot__name="Mine").source == GREEDY


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\0"])
def test_a_file_that_cannot_be_used_never_stores_the_starter(client, owner, content):
    client.force_login(owner)
    refused = client.post(
        "/bots/new/", {"name": "Mine", "source": STARTER, "file": SimpleUploadedFile("a.py", content)}
    )
    client.post("/bots/new/", {"name": "Mine", "source": refused.context["form"]["source"].value()})
    assert not owner.bots.exists()


def test_code_pasted_into_a_remote_bots_new_version_is_kept_and_both_at_once_is_refused(client, owner):
    first = create_bot(owner, "Mine", url="https://bot.example/")
    client.force_login(owner)
    path = reverse("new_version", args=[first.bot_id])
    assert (
        "both code and a URL" in client.post(path, {"source": GREEDY, "url": "https://other.example/"}).text
    )
    client.post(path, {"source": GREEDY, "url": first.url})
    assert first.bot.versions.last().source == GREEDY
    client.post(path, {"source": GREEDY.replace("\n", "\r\n"), "url": first.url})
    assert first.bot.versions.last().url == first.url


def test_a_version_says_what_is_entered_and_warns_before_a_faulty_swap(client, owner, bracket):
    kim, first = entrant(owner, bracket, "kim")
    second = add_version(kim, first.bot, source=GREEDY)
    finish_trial(first)
    finish_trial(second, works=False)
    client.force_login(kim)
    entered = client.get(first.get_absolute_url()).text
    assert "This version is entered" in entered and "Enter it in" not in entered
    for page in (client.get(second.get_absolute_url()).text, client.get(bracket.get_absolute_url()).text):
        assert "kim bot v1 is still the one entered" in page
        assert "would replace kim bot v1, which works" in page


def test_start_now_names_faulty_and_missing_bots(client, owner, outsider, bracket):
    finish_trial(entrant(owner, bracket, "kim")[1], works=False)
    enter_bots(owner, bracket, house("greedy"))
    join(outsider, bracket.join_code)
    client.force_login(owner)
    assert "Faulty: kim bot v1. No bot entered by outsider." in client.get(bracket.get_absolute_url()).text


def test_after_the_start_the_teacher_sees_whose_is_whose_and_a_pupil_only_their_own(client, owner, bracket):
    kim, _ = entrant(owner, bracket, "kim")
    entrant(owner, bracket, "kimberley")
    start_bracket(owner, bracket)
    assert "by kim" not in client.get(bracket.get_absolute_url()).text
    client.force_login(kim)
    page = client.get(bracket.get_absolute_url()).text
    assert (page.count(">yours<"), "kimberley" in page) == (1, False)
    client.force_login(owner)
    assert ">by kimberley<" in client.get(bracket.get_absolute_url()).text
    lines = client.get(reverse("export", args=[bracket.pk, "owners.csv"])).getvalue().decode().splitlines()
    assert [line.split(",")[-2] for line in lines[1:]] == ["kim bot v1", "kim bot v1 #2"]


@pytest.mark.slow
def test_a_bracket_of_slow_bots_is_refused_by_its_hours(owner, club):
    league = create_competition(owner, club, name="All", format="round_robin", has_bots=True, table_size=2)
    for number in range(25):
        entrant(owner, league, f"pupil{number}")
    Trial.objects.update(done=True, seconds_per_game=0.1)
    with pytest.raises(RefusedError, match="48 hours"):
        start_bracket(owner, league)


def test_the_form_suggests_a_ladder_at_tables_of_four_and_refuses_a_past_deadline(client, owner, club):
    client.force_login(owner)
    path = reverse("new_bot_bracket", args=[club.pk])
    form = client.get(path).context["form"]
    assert (form["format"].value(), form["table_size"].value()) == ("ladder", 4)
    posted = {field.name: field.value() for field in form if field.value() is not None} | {"name": "Class"}
    past = (timezone.now() - dt.timedelta(days=1)).strftime("%Y-%m-%dT%H:%M")
    assert (
        "time for registration to close has passed"
        in client.post(path, posted | {"registration_closes": past}).text
    )
    assert client.post(path, posted).status_code == 302
    assert "Ladder" not in client.get(reverse("new_bracket", args=[club.pk])).text


@pytest.mark.slow
def test_every_link_in_the_manual_leads_to_a_page_and_a_heading(client, db):
    pages = {path: page for path, page in crawl(client, "/manual/").items() if path.startswith("/manual/")}
    assert {page.status_code for page in pages.values()} == {200} and len(pages) > 5
    for page in pages.values():
        for address in re.findall(r'href="([^"]+)"', page.text):
            path, _, heading = address.partition("#")
            assert address.startswith(("/", "#", "https://"))
            assert not heading or f'id="{heading}"' in (pages[path] if path else page).text, address
