"""What a knock-out and a double elimination share: results fill later tables, and losers go out."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from league.clubs.audit import Action
from league.competitions.formats.base import IfPlayed, Layout
from league.competitions.formats.bracket import BracketFormat, apply_absences, save_status
from league.competitions.limits import MAX_SEATS
from league.competitions.models import Competition, Entry, Seat, Sitting, Table
from league.competitions.ranking.progress import standings_by_progress
from league.competitions.ranking.rows import Standing
from league.competitions.seating.fillers import about_fillers, add_fillers, fillers_of
from league.competitions.seating.first_tables import bend_seeding_to_wishes
from league.competitions.seating.loading import seeds_of
from league.competitions.seating.searching import search
from league.competitions.seating.tables import (
    PLAYED,
    has_been_played,
    name_tables,
    new_table,
    reseat,
    tables_of,
)
from league.competitions.sheets.advancing import decide
from league.competitions.sheets.loading import audit_table, rounds_of
from league.core.errors import QuestionError
from league.planning import elimination, keeping_apart
from league.planning.elimination import Fixture, Key, Place, Side

_IF_PLAYED = {
    "keep": gettext_lazy(
        "Keep them as played. The scores are corrected, but who went through does not change."
    ),
    "replay": gettext_lazy(
        "Seat the right people, and play those tables again. Their rounds stay in the audit trail."
    ),
}
_PRIZES = {
    Side.FINAL: pgettext_lazy("before a winner's name", "Champion"),
    Side.DECIDER: pgettext_lazy("before a winner's name", "Champion"),
    Side.THIRD_PLACE: gettext_lazy("Third place"),
    Side.PLATE_FINAL: pgettext_lazy("before a winner's name", "Winner of the plate"),
}
_TITLES = {
    Side.FINAL: gettext_lazy("The final"),
    Side.DECIDER: gettext_lazy("The decider"),
    Side.THIRD_PLACE: gettext_lazy("The game for third place"),
    Side.PLATE_FINAL: gettext_lazy("The final of the plate"),
}


class Section(NamedTuple):
    """A part of a bracket's diagram."""

    title: str
    fixtures: Sequence[Fixture]
    is_tree: bool  # otherwise it is drawn in columns
    last_steps: Sequence[str] = ()  # the names of a tree's last steps, from the final backwards


def on_sides(fixtures: Sequence[Fixture], *sides: Side) -> list[Fixture]:
    return [fixture for fixture in fixtures if fixture.side in sides]


class EliminationFormat(BracketFormat):
    layout = Layout.FIXTURES
    adds_up_points = False

    @abstractmethod
    def fixtures(self, bracket: Competition, entries: int) -> list[Fixture]:
        """Every table that may be played, in order."""

    @abstractmethod
    def sections(self, bracket: Competition, fixtures: Sequence[Fixture]) -> list[Section]:
        """How the fixtures are grouped in the diagram."""

    def table_count(self, bracket: Competition, entries: int) -> int:
        return len(self.fixtures(bracket, entries))

    def own_fixtures(self, bracket: Competition) -> list[Fixture]:
        return self.fixtures(bracket, bracket.entries.filter(is_guest=False).count())

    def seeded_apart(self, bracket: Competition, origins: Sequence[int], bands: Sequence[int]) -> list[int]:
        return search(keeping_apart.seeded_apart, self.fixtures(bracket, len(origins)), origins, bands)

    def start(self, bracket: Competition) -> None:
        fixtures = self.own_fixtures(bracket)
        # A field from several sources has been seeded to keep those of each source apart, which a swap would undo.
        if bracket.feeds.count() < 2:
            bend_seeding_to_wishes(bracket, fixtures)
        add_fillers(bracket, min(len(fixture.sources) for fixture in fixtures))
        super().start(bracket)

    def seat_next(self, bracket: Competition, changed: Table | None) -> bool:
        return self._fill_fixtures(bracket, may_replay=False)

    def carry_forward(self, table: Table, seats: Sequence[Seat], played: IfPlayed | None) -> None:
        bracket = table.competition
        try:
            with transaction.atomic():
                _save_decision(table, seats)
                is_over = self._fill_fixtures(bracket, may_replay=played == "replay")
                save_status(bracket, is_over=is_over)
        except QuestionError:
            if played != "keep":
                raise
            Table.objects.filter(pk=table.pk).update(order_is_kept=True)
        table.refresh_from_db(fields=["order", "through", "order_is_kept", "play_off"])

    def sittings_not_reached(self, entry: Entry) -> QuerySet[Sitting]:
        """If two opponents both withdraw before playing at all, the second must not keep a walkover."""
        if tables_of(entry.competition).filter(PLAYED, seats__entry=entry).exists():
            return super().sittings_not_reached(entry)
        played = tables_of(entry.competition).filter(PLAYED).values_list("sitting__number", flat=True)
        return entry.competition.sittings.filter(number__gte=max(played, default=0))

    def decides_the_title(self, table: Table) -> bool:
        return self.fixture_of(table).side in (Side.FINAL, Side.DECIDER)

    def prize_at(self, table: Table) -> str:
        return str(_PRIZES.get(self.fixture_of(table).side) or super().prize_at(table))

    def title_of(self, table: Table) -> str:
        return str(_TITLES.get(self.fixture_of(table).side) or super().title_of(table))

    def fixture_of(self, table: Table) -> Fixture:
        return next(each for each in self.own_fixtures(table.competition) if each.key == table.key)

    def _fill_fixtures(self, bracket: Competition, *, may_replay: bool) -> bool:
        """Give every table the entries that the results call for, and say whether the bracket is over."""
        fillers = fillers_of(bracket)
        seeds = seeds_of(bracket)
        fixtures = self.fixtures(bracket, len(seeds))
        saved = tables_of(bracket).select_related("sitting").prefetch_related("seats")
        tables = {table.key: table for table in saved}
        results = {key: _result(table) for key, table in tables.items() if table.is_decided}
        # Only double absences can send more than this to a table, and then only in a team game.
        most_entries = bracket.rules.sides(MAX_SEATS)
        replayed = []
        for fixture in fixtures:
            is_needed = fixture.side != Side.DECIDER or fixture in elimination.needed(
                fixtures, seeds, results
            )
            if not is_needed and fixture.key not in tables:
                continue
            table = tables.get(fixture.key) or _create_table(bracket, fixture)
            wanted = elimination.occupants(fixture, seeds, results)[:most_entries]
            wanted += fillers[: bracket.entries_at_a_table - len(fixture.sources)]
            if is_needed and _is_seated_as(table, wanted):
                continue
            if has_been_played(table):
                replayed.append(fixture.key)
                audit_table(None, table, Action.TABLE_CLEARED_TO_BE_PLAYED_AGAIN, before=rounds_of(table))
            results.pop(fixture.key, None)
            if not is_needed:
                table.sitting.delete()
                continue
            reseat(table, wanted)
            seats = apply_absences(table)
            if table.is_finished:
                _save_decision(table, seats)
                results[fixture.key] = _result(table)
        if replayed and not may_replay:
            question = _("This changes who went through, and later tables have been played: %(tables)s.")
            answers = {answer: str(words) for answer, words in _IF_PLAYED.items()}
            raise QuestionError(question % {"tables": name_tables(replayed)}, answers, field="played")
        return elimination.champions(fixtures, seeds, results) is not None

    def waiting_for(self, table: Table) -> list[Key]:
        feeders = {source.table for source in self.fixture_of(table).sources if isinstance(source, Place)}
        undecided = tables_of(table.competition).filter(through__isnull=True)
        return sorted(feeders.intersection(undecided.values_list("sitting__number", "number")))

    def standings(self, competition: Competition) -> Sequence[Standing]:
        if competition.is_open:
            return []
        return standings_by_progress(competition, self.own_fixtures(competition))

    def how_it_ranks(self, competition: Competition) -> str:
        return _("Ranked by how far each entry got; those who went out at the same step share a rank.")

    def small_print(self, competition: Competition) -> list[str]:
        if competition.has_bots:
            return about_fillers(competition)
        return [
            _("Of those level at a table, whoever was first to clear in more rounds goes through."),
            _("If that is level too, they play off."),
            _("Leavers and absent players never go through, and the absent rank behind those who came."),
        ]


def _save_decision(table: Table, seats: Sequence[Seat]) -> None:
    decision = decide(table, seats)
    table.order = list(decision.order)
    table.through = decision.through
    table.order_is_kept = False
    if not decision.level:
        table.play_off = []
    table.save(update_fields=["order", "through", "order_is_kept", "play_off"])


def _result(table: Table) -> elimination.Result:
    assert table.through is not None
    return elimination.Result(table.order, table.through, table.advancing)


def _create_table(bracket: Competition, fixture: Fixture) -> Table:
    sitting_number, number = fixture.key
    sitting, _ = bracket.sittings.get_or_create(number=sitting_number)
    table = new_table(sitting, number, advancing=fixture.advancing, status=Table.Status.WAITING)
    table.save()
    return table


def _is_seated_as(table: Table, entries: Sequence[int | None]) -> bool:
    wanted = {number: entry for number, entry in enumerate(entries, 1) if entry}
    should_wait = None in entries
    return table.is_waiting == should_wait and wanted == {
        seat.number: seat.entry_id for seat in table.seats.all()
    }
