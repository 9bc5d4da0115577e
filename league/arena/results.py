"""Reading a series: how its bots stand, and the games that it played."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine import Game, replay
from games.series.chunks import unpack
from games.series.judging import Verdict
from league.arena.models import Series
from league.competitions.models import Entry, Table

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
class SeriesGame:
    number: int  # from 1
    entries: list[Entry]  # by seat
    places: list[int]  # by seat
    seed: str
    choices: bytes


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


def open_games(table: Table) -> range:
    """The numbers of the games that anyone may look at: none until the series ends, since they show its deals."""
    series = series_of(table)
    return range(1, series.tally.games + 1 if series and series.tally and table.is_finished else 1)


def games_of(table: Table, numbers: Sequence[int]) -> list[SeriesGame]:
    """Some of the table's `open_games`."""
    if not numbers:
        return []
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
        games.append(SeriesGame(number, by_seat, places, plan.game_seed(number - 1), played.choices))
    return games


def replayed(table: Table, game: SeriesGame) -> Game:
    return replay(table.rules, len(game.entries), game.seed, game.choices)
