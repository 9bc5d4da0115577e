import pytest
from django.utils import timezone

from league.arena.models import Heartbeat
from league.arena.queue.kinds import KINDS, Lane
from league.arena.queue.leases import LEASE
from league.arena.queue.scheduling import failed_work, work_once
from league.bots.models import Trial
from league.bots.services import create_bot
from league.clubs.models import User
from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition, Table
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import delete_competition
from league.online.models import OnlineGame
from tests.support.api import call
from tests.support.bots import house, replace_work, work_in
from tests.support.online import friendly


def fail(*arguments):
    raise OSError("No space left on device")


def test_a_failing_trial_backs_off_and_its_owner_is_told(client, api, owner, monkeypatch):
    replace_work(monkeypatch, "trials", fail)
    version = create_bot(owner, "Mine", source="pass")
    waits = []
    for _ in range(4):
        Trial.objects.update(free_at=timezone.now())
        assert (work_in(Lane.TRIALS), work_in(Lane.TRIALS)) == (True, False)
        waits.append(round((Trial.objects.get().free_at - timezone.now()) / LEASE))
    assert waits == [1, 2, 4, 8]
    assert call(api, "get", f"versions/{version.pk}/")["trial"]["failures"] == 4
    User.objects.update(is_host=True)
    Heartbeat.objects.create(name="a worker", role="worker", at=timezone.now())
    client.force_login(owner)
    assert "The site has failed at this 4 times" in client.get(version.get_absolute_url()).text
    client.post("/status/")
    assert work_in(Lane.TRIALS)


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


def test_a_failing_online_move_is_tried_after_every_lease_and_listed_while_it_is_due(db, monkeypatch):
    replace_work(monkeypatch, "online_moves", fail)
    friendly("person", "person")
    for _ in range(3):
        OnlineGame.objects.update(due_at=timezone.now(), free_at=timezone.now())
        assert (work_in(Lane.MOVES), work_in(Lane.MOVES)) == (True, False)
    game = OnlineGame.objects.get()
    assert round((game.free_at - timezone.now()) / LEASE) == 1
    assert [failure[:2] for failure in failed_work()] == [(f"Online game {game.pk}", 3)]
    OnlineGame.objects.update(due_at=None)
    assert failed_work() == []


def test_an_error_after_the_work_is_done_is_logged_and_the_work_is_not_taken_again(
    owner, monkeypatch, caplog
):
    replace_work(monkeypatch, "trials", lambda pk: fail(Trial.objects.update(done=True)))
    create_bot(owner, "Mine", source="pass")
    assert work_in(Lane.TRIALS)
    Trial.objects.update(free_at=timezone.now())
    assert (work_in(Lane.TRIALS), "No space left" in caplog.text, failed_work()) == (False, True, [])


def test_a_final_waits_while_another_worker_closes_its_ladder(owner, club):
    ladder = create_competition(owner, club, name="Ladder", format="ladder", has_bots=True, preset="trash")
    start_bracket(owner, ladder)
    final = create_competition(owner, club, name="Final", format="knockout", has_bots=True)
    final.feeds.create(source=ladder, to_rank=4)
    Competition.objects.filter(pk=final.pk).update(starts_at=timezone.now())
    due_to_start = KINDS["bracket_starts"].due
    assert list(due_to_start()) == [final]
    Competition.objects.filter(pk=ladder.pk).update(closes_at=timezone.now())
    assert list(due_to_start()) == []
