"""The games that the engine played at a table: loading them for replay, and picking those worth watching."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.changes import Changes
from games.decisions import decision_moments
from games.engine import Game, replay, resume
from games.records.writing import record_of
from games.rules import Rules
from games.series.chunks import unpack
from league.arena.results import tally_of
from league.competitions.models import Entry, Table
from league.core.errors import NotFoundError
from league.online.finished import finished_game
from league.online.loading import GameInfo, load
from league.online.models import OnlineGame

#: How many of a series' first games are looked through.
GAMES_SEARCHED = 24


@dataclass(frozen=True)
class StoredGame:
    number: int  # from 1
    names: list[str]  # by seat
    #: By seat. At an online table they are the saved ones, in which someone who never came has none.
    places: Sequence[int | None]
    rules: Rules
    seed: str
    choices: bytes
    #: By seat, if it was played in a competition.
    entries: Sequence[Entry] = ()
    changes: Changes | None = None
    is_seed_secret: bool = False
    #: By seat, at an online table.
    remarks: Sequence[str] = ()
    #: The seats, from 0, whose bots forfeited the series. The table made their moves.
    forfeited: Collection[int] = ()

    @property
    def winners(self) -> list[str]:
        first = [
            _("%(bot)s (forfeited)") % {"bot": name} if seat in self.forfeited else name
            for seat, name in enumerate(self.names)
            if self.places[seat] == 1
        ]
        return list(dict.fromkeys(first))

    @property
    def was_won_by_a_contender(self) -> bool:
        """Whether no winner had forfeited, or was only filling a seat."""
        fillers = [seat for seat, entry in enumerate(self.entries) if entry.is_guest]
        return all(self.places[seat] != 1 for seat in (*self.forfeited, *fillers))

    def replay(self) -> Game:
        return replay(self.rules, len(self.names), self.seed, self.choices, changes=self.changes)

    def decision_moments(self) -> list[tuple[int, int]]:
        return decision_moments(self.rules, len(self.names), self.seed, self.choices, self.changes)

    def record(self) -> dict[str, Any]:
        record = record_of(self.replay(), self.names)
        return {**record, "seed": None} if self.is_seed_secret else record


def stored_online_game(game: OnlineGame, info: GameInfo) -> StoredGame:
    """Return an online game for replaying. It is refused until the game is over."""
    choices, changes, is_seed_secret = finished_game(game, info)
    return StoredGame(
        1,
        info.names,
        info.places or game.load_steps().places or (),
        game.rules,
        game.seed,
        choices,
        changes=changes,
        is_seed_secret=is_seed_secret,
        remarks=info.remarks,
    )


def open_games(table: Table) -> range:
    """Return the numbers of the games that anyone may see. There are none while they could give away a card."""
    if table.was_played_by_engine or (table.is_online and table.is_finished and table.rounds_played):
        return range(1, 2)
    tally = tally_of(table)
    if tally is None or not table.is_finished:
        return range(0)
    return range(1, tally.games + 1)


def games_of(table: Table, numbers: Sequence[int]) -> list[StoredGame]:
    """Return the games with these numbers, which must be among the table's `open_games`."""
    if not numbers:
        return []
    if table.is_online:
        seated = [seat.entry for seat in table.seats.all()]
        partners = [entry for entry in seated if entry.partner_id]
        return [replace(stored_online_game(*load(table=table)), entries=seated + partners)]
    if table.was_played_by_engine:
        seats = table.seats.all()
        by_seat = [seat.entry for seat in seats]
        places = [seat.place for seat in seats]
        names = [entry.name for entry in by_seat]
        return [StoredGame(1, names, places, table.rules, table.seed, bytes(table.choices), by_seat)]
    series = table.series
    plan = series.plan
    entries = {seat.entry_id: seat.entry for seat in table.seats.all()}
    wanted = series.chunks.filter(number__in={(number - 1) // plan.chunk_size for number in numbers})
    chunks = {chunk.number: unpack(bytes(chunk.packed), plan.bots) for chunk in wanted}
    games = []
    for number in numbers:
        chunk, index = divmod(number - 1, plan.chunk_size)
        played = chunks[chunk][index]
        seating = plan.seating(number - 1)
        by_seat = [entries[series.entries[bot]] for bot in seating]
        places = [played.places[bot] for bot in seating]
        names = [entry.name for entry in by_seat]
        seed = plan.game_seed(number - 1)
        forfeited = [seat for seat, bot in enumerate(seating) if bot in series.tallies[-1]["forfeited"]]
        games.append(
            StoredGame(number, names, places, plan.rules, seed, played.choices, by_seat, forfeited=forfeited)
        )
    return games


def open_game(table: Table, number: int) -> StoredGame:
    if number not in open_games(table):
        raise NotFoundError(_("This table has no such game, or its series has not ended."))
    return games_of(table, [number])[0]


class _Story(NamedTuple):
    game: StoredGame
    margin: int  # the winner's points less the next side's, at the end
    deficit: int  # the most that the winner was ever behind


def _story(game: StoredGame) -> _Story:
    sheet = resume(game.rules, len(game.names), game.seed, game.choices).sheet
    winner = game.places.index(1)
    leads = []
    for row in sheet.rows:
        others = [points for side, points in enumerate(row.points[: sheet.sides]) if side != winner]
        leads.append(row.points[winner] - max(others))
    return _Story(game, margin=leads[-1], deficit=-min(leads))


def worth_watching(games: Sequence[StoredGame]) -> list[tuple[str, StoredGame]]:
    stories = [_story(game) for game in games if game.was_won_by_a_contender]
    if not stories:
        return []
    picks = {}
    comeback = max(stories, key=lambda story: story.deficit)
    if comeback.deficit > 0:
        title = ngettext(
            "A comeback from %(count)s point behind",
            "A comeback from %(count)s points behind",
            comeback.deficit,
        )
        picks[comeback.game.number] = (title % {"count": comeback.deficit}, comeback.game)
    closest = min(stories, key=lambda story: story.margin)
    picks.setdefault(closest.game.number, (_("A close finish"), closest.game))
    widest = max(stories, key=lambda story: story.margin)
    title = ngettext("A win by %(count)s point", "A win by %(count)s points", widest.margin)
    picks.setdefault(widest.game.number, (title % {"count": widest.margin}, widest.game))
    return list(picks.values())
