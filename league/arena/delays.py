"""Why work that somebody is waiting for is not being done."""

from typing import Any, NamedTuple

from django.db.models import Max, QuerySet
from django.utils import timezone

from league.arena.models import Chunk, CompetitionLease, LadderTable, Practice
from league.arena.queue.heartbeats import workers_are_running
from league.bots.models import Trial
from league.competitions.models import Competition, Table


class Delay(NamedTuple):
    no_workers: bool = False
    #: How many times in a row the site itself has failed at the work.
    failures: int = 0


def delay_of(work: Trial | Practice) -> Delay:
    return Delay() if work.done else Delay(not workers_are_running(), work.failures)


def delay_of_ladder(competition: Competition) -> Delay:
    tables = LadderTable.objects.filter(ladder__competition=competition)
    return _delay(competition, tables) if competition.is_running else Delay()


def delay_of_table(table: Table) -> Delay:
    return (
        _delay(table.competition, Chunk.objects.filter(series__table=table)) if table.is_playing else Delay()
    )


def delay_of_bracket(bracket: Competition) -> Delay:
    is_due = bracket.is_open and bracket.starts_at is not None and bracket.starts_at <= timezone.now()
    if is_due or (bracket.has_bots and bracket.is_running):
        return _delay(bracket, Chunk.objects.filter(series__table__sitting__competition=bracket))
    return Delay()


def _delay(bracket: Competition, chunks: QuerySet[Any]) -> Delay:
    of_chunks = chunks.filter(done=False).aggregate(most=Max("failures", default=0))["most"]
    of_bracket = (
        CompetitionLease.objects.filter(bracket=bracket).values_list("failures", flat=True).first() or 0
    )
    return Delay(not workers_are_running(), max(of_chunks, of_bracket))
