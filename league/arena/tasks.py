"""The workers' one task, and the sweep that makes up for lost messages."""

from time import monotonic

from league.arena import bots, leases, series, starting
from league.arena.models import Chunk
from league.bots.models import Trial
from league.celery import WORK_TASK, app, wake_workers
from league.competitions import brackets

SWEEP_SECONDS = 3
_SHIFT_SECONDS = 5  # a task then hands over, so that a worker told to stop can do so


@app.task(name=WORK_TASK)
def work() -> None:
    """Do whatever work is waiting. It takes no arguments, so a lost or repeated message is harmless."""
    until = monotonic() + _SHIFT_SECONDS
    while work_once():
        if monotonic() > until:
            wake_workers()
            return


def work_once() -> bool:
    """Do one piece of work, and say whether there was any. Trials go first, since someone is watching."""
    if leases.do_one(Trial.objects.all(), bots.run_trial):
        return True
    if due := brackets.due_to_start().first():
        starting.start_on_time(due)
        return True
    if table := series.unopened_tables().select_related("sitting__competition").first():
        series.open_series(table)
        return True
    return leases.do_one(Chunk.objects.all(), series.play_chunk)


def waiting_work() -> int:
    """How many pieces of work nobody holds."""
    waiting = (
        leases.free(Trial.objects.all()),
        brackets.due_to_start(),
        series.unopened_tables(),
        leases.free(Chunk.objects.all()),
    )
    return sum(rows.count() for rows in waiting)


def sweep() -> None:
    wake_workers(waiting_work())
