"""Why work that somebody is waiting for is not being done."""

from typing import Any, NamedTuple

from django.db.models import Max, QuerySet
from django.utils import timezone

from league.arena.models import Chunk, LadderTable, Practice, Setback
from league.arena.queue.heartbeats import workers_are_running
from league.bots.models import Trial
from league.competitions.models import Competition, Table


class Holdup(NamedTuple):
    no_workers: bool = False
    #: How many times running the site itself has failed at it.
    failures: int = 0

    @property
    def revision(self) -> str:
        return f"{self.no_workers}.{self.failures}"


def holdup_of(work: Trial | Practice) -> Holdup:
    return Holdup() if work.done else Holdup(not workers_are_running(), work.failures)


def holdup_of_ladder(competition: Competition) -> Holdup:
    tables = LadderTable.objects.filter(ladder__competition=competition)
    return _holdup(competition, tables) if competition.is_running else Holdup()


def holdup_of_table(table: Table) -> Holdup:
    return (
        _holdup(table.competition, Chunk.objects.filter(series__table=table))
        if table.is_playing
        else Holdup()
    )


def holdup_of_bracket(bracket: Competition) -> Holdup:
    is_due = bracket.is_open and bracket.starts_at is not None and bracket.starts_at <= timezone.now()
    if is_due or (bracket.has_bots and bracket.is_running):
        return _holdup(bracket, Chunk.objects.filter(series__table__sitting__competition=bracket))
    return Holdup()


def _holdup(bracket: Competition, chunks: QuerySet[Any]) -> Holdup:
    of_chunks = chunks.filter(done=False).aggregate(most=Max("failures", default=0))["most"]
    of_bracket = Setback.objects.filter(bracket=bracket).values_list("failures", flat=True).first() or 0
    return Holdup(not workers_are_running(), max(of_chunks, of_bracket))
