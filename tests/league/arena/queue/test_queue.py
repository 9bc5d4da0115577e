from collections import defaultdict
from datetime import timedelta
from itertools import count, islice

import pytest
from django.utils import timezone

from league.arena import sweeping
from league.arena.models import Heartbeat
from league.arena.queue import heartbeats, scheduling
from league.arena.queue.kinds import KINDS
from league.arena.queue.scheduling import FairShare
from league.clubs.services import create_club
from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition, Series
from league.competitions.setup.creating import create_competition
from tests.support.bots import do_all_work, house, replace_work


def ready(owner, club, entries=2):
    bracket = create_competition(
        owner, club, name="Cup", format="round_robin", has_bots=True, preset="trash", series_games=2
    )
    enter_bots(owner, bracket, house("random") * entries)
    return bracket


def started(owner, club, entries=2):
    start_bracket(owner, bracket := ready(owner, club, entries))
    return bracket


def is_finished(bracket):
    return Competition.objects.get(pk=bracket.pk).is_finished


@pytest.fixture
def equal_work(monkeypatch):
    """Every piece of work takes the same time, on a worker that has done none."""
    monkeypatch.setattr(scheduling, "monotonic", count().__next__)
    monkeypatch.setattr(scheduling, "_between_owners", FairShare())
    monkeypatch.setattr(scheduling, "_within_owner", defaultdict(FairShare))


def work(pieces):
    for _ in range(pieces):
        assert scheduling.work_once()


def test_an_owner_with_many_clubs_gets_no_more_than_one_turn(owner, outsider, equal_work):
    for name in "ABC":
        started(owner, create_club(owner, name=name), 8)
    work(6)
    small = started(outsider, create_club(outsider, name="The Anchor"))
    work(4)
    assert is_finished(small)
    assert Series.objects.count() <= 6


def test_a_clubs_small_bracket_passes_its_large_one(owner, club, equal_work):
    started(owner, club, 8)
    work(3)
    small = started(owner, club)
    work(4)
    assert is_finished(small)


def test_turns_share_time_and_forget_what_nobody_waited_for():
    turns, seconds, served = FairShare(), {1: 10, 2: 1}, []
    for _ in range(50):
        turns.charge(2, 1)
    for _ in range(30):
        served.append(turns.order(seconds)[0])
        turns.charge(served[-1], seconds[served[-1]])
    assert served.count(1) == 3
    assert 2 in served[:2]


@pytest.mark.parametrize("kind", ["series_openings", "bracket_starts"])
def test_one_brackets_failure_holds_up_no_other_and_is_retried(owner, club, monkeypatch, kind):
    broken, sound = ready(owner, club), ready(owner, club)
    Competition.objects.update(starts_at=timezone.now())
    real = KINDS[kind].run
    with monkeypatch.context() as patch:
        replace_work(patch, kind, lambda pk: 1 / 0 if pk == broken.pk else real(pk))
        assert len(list(islice(iter(scheduling.work_once, False), 20))) < 20
    assert (is_finished(broken), is_finished(sound)) == (False, True)
    assert scheduling.failed_work() == [
        (f"Competition {broken.pk}", 1, "ZeroDivisionError('division by zero')")
    ]
    scheduling.retry_now()
    do_all_work()
    assert (is_finished(broken), scheduling.failed_work()) == (True, [])


def test_only_a_worker_heard_lately_is_running_and_is_woken(owner, club, monkeypatch):
    started(owner, club, 4)
    monkeypatch.setattr(sweeping, "wake_workers", (woken := []).append)
    Heartbeat.objects.create(name="a", role="scheduler", at=timezone.now())
    Heartbeat.objects.create(name="b", role="worker", at=timezone.now() - timedelta(minutes=1))
    assert not heartbeats.workers_are_running()
    sweeping.sweep()
    Heartbeat.objects.update(at=timezone.now())
    assert heartbeats.workers_are_running()
    sweeping.sweep()
    assert woken == [0, 1]
