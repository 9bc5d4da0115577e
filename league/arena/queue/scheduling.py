"""Choosing a worker's next piece of work. Time is shared between owners, and then between an owner's queues."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet, Value
from django.utils import timezone

from league.arena.queue import leases
from league.arena.queue.kinds import KINDS, Kind, Lane
from league.celery import wake_workers

_T = TypeVar("_T", bound=Hashable)
_FAILURES_SHOWN = 20  # of each kind


class FairShare:
    """Puts first whoever has had the least of this worker's time.

    Time is what counts, since a chunk of a slow bot can cost a thousand of a quick one. Each worker is fair by
    itself, so they need share nothing.
    """

    def __init__(self) -> None:
        self._seconds_ahead: dict[Any, float] = {}

    def order(self, waiting: Iterable[_T]) -> list[_T]:
        return sorted(waiting, key=lambda each: self._seconds_ahead.get(each, 0))

    def charge(self, served: Hashable, seconds: float) -> None:
        # Leads are measured from whoever was served, so that time when nobody else waited counts against no one.
        baseline = self._seconds_ahead.get(served, 0)
        self._seconds_ahead = {
            each: lead - baseline for each, lead in self._seconds_ahead.items() if lead > baseline
        }
        self._seconds_ahead[served] = seconds


_between_owners = FairShare()
_within_owner: dict[int | None, FairShare] = defaultdict(FairShare)


class Queue(NamedTuple):
    """Some of one owner's waiting work, such as their trials or one of their competitions."""

    owner: int | None
    name: Hashable
    #: There is one for each kind of work in the queue. It does one piece, and returns whether there was any.
    attempts: list[Callable[[], bool]]

    def work(self) -> bool:
        return any(attempt() for attempt in self.attempts)


def _rows_in(lane: Lane, kind: Kind) -> QuerySet[Any] | None:
    """Return the due rows of a kind that belong in a lane, or None if the kind never uses that lane."""
    if lane == kind.lane:
        return kind.due().exclude(kind.remote) if kind.remote else kind.due()
    if lane == Lane.REMOTE and kind.remote:
        return kind.due().filter(kind.remote)
    return None


def queues_in(lane: Lane) -> list[Queue]:
    """Return the queues that have work waiting in a lane."""
    found: dict[tuple[int | None, Hashable], Queue] = {}
    for kind_name, kind in KINDS.items():
        rows = _rows_in(lane, kind)
        if rows is None:
            continue
        rows = rows.annotate(queue_owner=kind.owner, queue_name=kind.queue or Value(kind_name))
        for owner, name in leases.free(rows).order_by().values_list("queue_owner", "queue_name").distinct():
            queue = found.setdefault((owner, name), Queue(owner, name, []))
            own_rows = rows.filter(queue_owner=owner, queue_name=name)
            queue.attempts.append(partial(leases.attempt_one, own_rows, kind.run, kind.longest_wait))
    return list(found.values())


def work_once() -> bool:
    """Do one piece of the main thread's work, and return whether there was any."""
    if any(queue.work() for queue in queues_in(Lane.TIMED)):
        return True
    for queue in _in_fair_order(queues_in(Lane.MAIN)):
        began = monotonic()
        if queue.work():
            seconds = monotonic() - began
            _between_owners.charge(queue.owner, seconds)
            _within_owner[queue.owner].charge(queue.name, seconds)
            return True
    return False


def _in_fair_order(queues: Iterable[Queue]) -> Iterator[Queue]:
    by_owner: dict[int | None, dict[Hashable, Queue]] = defaultdict(dict)
    for queue in queues:
        by_owner[queue.owner][queue.name] = queue
    for owner in _between_owners.order(by_owner):
        for name in _within_owner[owner].order(by_owner[owner]):
            yield by_owner[owner][name]


def waiting_work() -> dict[str, int]:
    """Count, by kind, the work that waits for a worker to be woken. Workers find online games' moves by themselves."""
    kinds = [kind for kind in KINDS.values() if kind.lane != Lane.MOVES]
    return {str(kind.label): leases.free(kind.due()).count() for kind in kinds}


def _failing(kind: Kind) -> QuerySet[Any]:
    return leases.leases_of(kind.due()).filter(failures__gt=0)


def failed_work() -> list[tuple[str, int, str]]:
    """Return what has failed, how often and why. It gives ids and no names, since a club may be private."""
    failed = {}
    for kind in KINDS.values():
        words, id_field = kind.subject
        worst = _failing(kind).order_by("-failures")[:_FAILURES_SHOWN]
        for pk, number, failures, error in worst.values_list("pk", id_field, "failures", "error"):
            # All the kinds that work on a competition share its lease, which is listed once.
            failed[kind.subject, pk] = (words % {"id": number}, failures, error)
    return list(failed.values())


def retry_now() -> None:
    """End every wait for a retry, for a host who has put the cause right."""
    for kind in KINDS.values():
        _failing(kind).update(free_at=timezone.now())
    wake_workers()
