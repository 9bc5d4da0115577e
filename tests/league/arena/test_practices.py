import pytest
from django.urls import reverse

from games import verify
from games.errors import GarbageError
from games.rules import PRESETS
from league.arena import practices
from league.arena.models import Practice
from league.competitions.brackets.entries import allow_challenges
from league.competitions.setup.settings import update_competition
from league.competitions.standings.ratings import ratings
from league.core.errors import RefusedError
from tests.support.bots import do_all_work, entrant, house

pytestmark = pytest.mark.slow

TELLTALE = 'def choose(view):\n    print("my secret plan")\n    raise ValueError("my secret fault")\n'


@pytest.fixture(autouse=True)
def short(monkeypatch):
    monkeypatch.setattr(practices, "GAMES", 200)


def practise(client, version, kind, rival, contest=""):
    posted = {"kind": kind, "rival": rival.pk, "contest": contest}
    response = client.post(reverse("start_practice", args=[version.pk]), posted, follow=True)
    # The site draws a new seed each time, and these tests need the same deals on every run.
    Practice.objects.update(seed="practice")
    do_all_work()
    return client.get(response.request["PATH_INFO"]).text if Practice.objects.exists() else response.text


def test_a_challenge_is_under_the_contests_rules_unrated_and_has_replays(client, owner, bracket):
    update_competition(owner, bracket, preset="kids", table_size=3)
    kim, version = entrant(owner, bracket, "kim")
    client.force_login(kim)
    page = practise(client, version, "challenge", house("random")[0], bracket.pk)
    assert all(
        words in page
        for words in ("table of 3", "clearly better than random", "million fuel", "worth watching")
    )
    record = client.get(reverse("practice_record", args=[Practice.objects.get().pk, 1])).json()
    assert verify(record).sheet.rules == PRESETS["kids"]
    assert ratings() == []


def test_a_classmate_can_be_challenged_only_if_they_allow_it_and_shows_nothing_of_their_own(
    client, owner, bracket
):
    kim, version = entrant(owner, bracket, "kim")
    lee, rival = entrant(owner, bracket, "lee", TELLTALE)
    client.force_login(kim)
    assert "does not take challenges" in practise(client, version, "challenge", rival)
    allow_challenges(lee, rival.entries.get(), allowed=True)
    page = practise(client, version, "challenge", rival)
    assert "clearly better than lee bot v1" in page
    assert "secret" not in page + str(Practice.objects.values())
    client.force_login(lee)
    assert client.get(Practice.objects.get().get_absolute_url()).status_code == 404


def test_a_faulty_bot_is_stopped_and_shown_its_own_faults(client, owner, bracket):
    lee, version = entrant(owner, bracket, "lee", TELLTALE)
    client.force_login(lee)
    page = practise(client, version, "review", house("counter")[0])
    assert "stopped for your bot’s faults" in page and "my secret fault" in page


def test_a_review_lists_decisions_on_the_card_table(client, owner, bracket):
    kim, version = entrant(owner, bracket, "kim")
    client.force_login(kim)
    page = practise(client, version, "review", house("counter")[0])
    assert "plays worse than counter" in page
    assert page.count('class="better"') == page.count('class="chosen"') == page.count('class="reason"') > 0


def test_a_review_refuses_speed_and_a_classmates_bot(owner, bracket):
    update_competition(owner, bracket, preset="speed")
    kim, first = entrant(owner, bracket, "kim")
    with pytest.raises(GarbageError, match="cannot judge Speed"):
        practices.start_practice(kim, first, "review", house("counter")[0], bracket)
    _, classmates = entrant(owner, bracket, "lee")
    classmates.entries.update(takes_challenges=True)
    with pytest.raises(RefusedError, match="house bot, or with code of your own"):
        practices.start_practice(kim, first, "review", classmates, None)


def test_a_second_tap_starts_nothing_and_only_two_can_wait(owner, bracket):
    kim, version = entrant(owner, bracket, "kim")
    one, two, three = house("random", "greedy", "counter")
    for rival in (one, one, two):
        practices.start_practice(kim, version, "challenge", rival, None)
    with pytest.raises(RefusedError, match="under way"):
        practices.start_practice(kim, version, "challenge", three, None)
    assert Practice.objects.count() == 2
