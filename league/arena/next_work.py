"""Choosing a worker's next piece of work: a timed start, a trial, a chunk of games or a new series."""

from collections import defaultdict
from time import monotonic

from django.db.models import QuerySet

from league.arena import series, trials
from league.arena.models import Chunk
from league.arena.queue import leases, retries
from league.arena.queue.fair_share import FairShare
from league.bots.models import Trial
from league.competitions.brackets import starting
from league.competitions.models import Competition, Table

# Trials share the time as if they were one more club with one bracket. No real club or bracket has this id.
_TRIALS = 0
_between_clubs = FairShare()
_within_club: dict[int, FairShare] = defaultdict(FairShare)


def work_once() -> bool:
    """Do one piece of work, and say whether there was any."""
    if due := _due_to_start().first():
        with retries.retried_on_failure(due):
            starting.start_on_time(due)
        return True
    brackets_by_club = _brackets_by_club()
    for club in _between_clubs.order(brackets_by_club):
        for bracket in _within_club[club].order(brackets_by_club[club]):
            began = monotonic()
            if _work_on(bracket):
                seconds = monotonic() - began
                _between_clubs.charge(club, seconds)
                _within_club[club].charge(bracket, seconds)
                return True
    return False


def _brackets_by_club() -> dict[int, list[int]]:
    by_club: dict[int, list[int]] = defaultdict(list)
    if leases.free(Trial.objects.all()).exists():
        by_club[_TRIALS].append(_TRIALS)
    running = Competition.objects.filter(has_bots=True, status=Competition.Status.RUNNING)
    for club, bracket in running.values_list("club", "pk"):
        by_club[club].append(bracket)
    return by_club


def _work_on(bracket: int) -> bool:
    """Play a chunk. A series is opened only when there is none to play, so few are open at once."""
    if bracket == _TRIALS:
        return retries.attempt_one(Trial.objects.all(), trials.run_trial)
    chunks = Chunk.objects.filter(series__table__sitting__competition=bracket)
    if retries.attempt_one(chunks, series.play_chunk):
        return True
    table = _unopened().filter(sitting__competition=bracket).select_related("sitting__competition").first()
    if table is None:
        return False
    with retries.retried_on_failure(table.competition):
        series.open_series(table)
    return True


def _due_to_start() -> QuerySet[Competition]:
    return starting.due_to_start().exclude(pk__in=retries.waiting_for_retry())


def _unopened() -> QuerySet[Table]:
    return series.unopened_tables().exclude(sitting__competition__in=retries.waiting_for_retry())


def waiting_work() -> dict[str, int]:
    """How many pieces of work of each kind nobody holds."""
    return {
        "Trials": leases.free(Trial.objects.all()).count(),
        "Brackets due to start": _due_to_start().count(),
        "Series not yet begun": _unopened().count(),
        "Chunks of open series": leases.free(Chunk.objects.all()).count(),
    }
