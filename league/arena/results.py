"""Reading a series: how its bots stand, and the games that the engine played at a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404

from games.engine import Game, replay
from games.records.writing import record_of
from games.rules import Rules
from games.series.chunks import unpack
from games.series.judging import Verdict
from games.series.plan import FAULT_LIMIT
from league.arena.models import Series
from league.clubs.access import Actor, organised
from league.competitions.models import Entry, Seat, Table

VERDICT_WORDS = {
    Verdict.CLEAR: "Decided",
    Verdict.FORFEIT: "Decided by forfeit",
    Verdict.TOO_CLOSE: "Too close to call",
    Verdict.TIED: "An exact tie",
    Verdict.IDENTICAL: "Played identically",
}


@dataclass(frozen=True)
class BotResult:
    entry: Entry
    place: int | None = None
    share: float | None = None
    interval: tuple[float, float] | None = None
    faults: int = 0
    forfeited: bool = False


@dataclass(frozen=True)
class StoredGame:
    number: int  # from 1
    entries: list[Entry]  # by seat
    places: list[int]  # by seat
    rules: Rules
    seed: str
    choices: bytes

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]

    def replay(self) -> Game:
        return replay(self.rules, len(self.entries), self.seed, self.choices)

    def record(self) -> dict[str, Any]:
        return record_of(self.replay(), self.names)


def series_of(table: Table) -> Series | None:
    return getattr(table, "series", None)


def bot_results(table: Table) -> list[BotResult]:
    """Each bot at a table, in seat order."""
    series = series_of(table)
    if series is None or (tally := series.tally) is None:
        return [BotResult(seat.entry) for seat in table.seats.all()]
    results = []
    for seat in table.seats.all():
        bot = series.entries.index(seat.entry_id)
        stands = (tally.shares[bot], tally.intervals[bot], tally.faults[bot], bot in tally.forfeited)
        results.append(BotResult(seat.entry, seat.place, *stands))
    return results


def seats_with_logs(actor: Actor) -> QuerySet[Seat]:
    """The seats whose logs the actor may read. A log shows deals, so it waits for the end of its series."""
    allowed = Q(entry__version__bot__owner=actor.pk) | Q(entry__competition__club__in=organised(actor))
    return Seat.objects.filter(
        allowed, entry__version__bot__owner__isnull=False, table__status=Table.Status.FINISHED
    )


def log_of(seat: Seat) -> dict[str, Any]:
    series = seat.table.series
    logs = [
        each[series.entries.index(seat.entry_id)] for each in series.chunks.values_list("logs", flat=True)
    ]
    faults = [fault for log in logs for fault in log["faults"]]
    return {"faults": faults[:FAULT_LIMIT], "output": "".join(log["output"] for log in logs)}


def open_games(table: Table) -> range:
    """The numbers of the games that anyone may look at: none until the series ends, since they show its deals."""
    if table.seed:
        return range(1, 2)
    series = series_of(table)
    return range(1, series.tally.games + 1 if series and series.tally and table.is_finished else 1)


def games_of(table: Table, numbers: Sequence[int]) -> list[StoredGame]:
    """Some of the table's `open_games`."""
    if not numbers:
        return []
    if table.seed:
        seats = table.seats.all()
        by_seat, places = [seat.entry for seat in seats], [seat.place or 0 for seat in seats]
        return [StoredGame(1, by_seat, places, table.rules, table.seed, bytes(table.choices))]
    series = table.series
    plan = series.plan
    entries = {seat.entry_id: seat.entry for seat in table.seats.all()}
    wanted = series.chunks.filter(number__in={(number - 1) // plan.chunk_size for number in numbers})
    chunks = {chunk.number: unpack(bytes(chunk.packed), plan.bots) for chunk in wanted}
    games = []
    for number in numbers:
        chunk, index = divmod(number - 1, plan.chunk_size)
        played, seating = chunks[chunk][index], plan.seating(number - 1)
        by_seat = [entries[series.entries[bot]] for bot in seating]
        places = [played.places[bot] for bot in seating]
        games.append(
            StoredGame(number, by_seat, places, plan.rules, plan.game_seed(number - 1), played.choices)
        )
    return games


def open_game(table: Table, number: int) -> StoredGame:
    if number not in open_games(table):
        raise Http404("This table has no such game, or its series has not ended.")
    return games_of(table, [number])[0]
