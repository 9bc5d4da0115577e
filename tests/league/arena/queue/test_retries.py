import pytest
from django.utils import timezone

from league.arena.models import Heartbeat
from league.arena.queue.leases import LEASE
from league.arena.queue.scheduling import work_once
from league.bots.models import Trial
from league.bots.services import create_bot
from league.clubs.models import User
from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Table
from league.competitions.setup.deleting import delete_competition
from tests.support.api import call
from tests.support.bots import house, replace_work


def fail(*arguments):
    raise OSError("No space left on device")


def test_a_failing_trial_backs_off_and_its_owner_is_told(client, api, owner, monkeypatch):
    replace_work(monkeypatch, "Trials", fail)
    version = create_bot(owner, "Mine", source="pass")
    waits = []
    for _ in range(4):
        Trial.objects.update(free_at=timezone.now())
        assert (work_once(), work_once()) == (True, False)
        waits.append(round((Trial.objects.get().free_at - timezone.now()) / LEASE))
    assert waits == [1, 2, 4, 8]
    assert call(api, "get", f"versions/{version.pk}/")["trial"]["failures"] == 4
    User.objects.update(is_host=True)
    Heartbeat.objects.create(name="a worker", role="worker", at=timezone.now())
    client.force_login(owner)
    assert "The site has failed at this 4 times" in client.get(version.get_absolute_url()).text
    client.post("/status/")
    assert work_once()


@pytest.fixture
def opened(owner, bracket):
    enter_bots(owner, bracket, house("greedy", "random"))
    start_bracket(owner, bracket)
    work_once()
    return bracket


def test_those_watching_a_failing_series_are_told(client, opened, monkeypatch):
    monkeypatch.setattr("games.series.chunks.play_chunk", fail)
    Heartbeat.objects.create(name="a worker", role="worker", at=timezone.now())
    work_once()
    for page in (opened, Table.objects.get()):
        assert "The site has failed at this 1 time," in client.get(page.get_absolute_url()).text


def test_deleting_a_bracket_while_it_plays_logs_no_error(owner, opened, monkeypatch, caplog):
    from games.series.chunks import play_chunk

    def play_while_it_is_deleted(*arguments):
        delete_competition(owner, opened)
        return play_chunk(*arguments)

    monkeypatch.setattr("games.series.chunks.play_chunk", play_while_it_is_deleted)
    assert (work_once(), Table.objects.count(), caplog.text) == (True, 0, "")
