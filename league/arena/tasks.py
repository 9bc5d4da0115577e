"""The workers' one task, and the sweep that makes up for lost messages."""

from time import monotonic

from league.arena import leases, series
from league.arena.models import Chunk
from league.celery import WORK_TASK, app, wake_workers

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
    """Do one piece of work, and say whether there was any."""
    if table := series.unopened_tables().select_related("sitting__competition").first():
        series.open_series(table)
        return True
    with leases.claimed(Chunk.objects.all()) as chunk:
        if chunk is not None:
            series.play_chunk(chunk)
        return chunk is not None


def sweep() -> None:
    """Wake workers for whatever work nobody holds."""
    wake_workers(series.unopened_tables().count() + leases.free(Chunk.objects.all()).count())
