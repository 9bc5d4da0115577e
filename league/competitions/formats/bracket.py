"""What all brackets share: their entries are fixed at the start, and each result seats the next tables."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils import timezone
from django.utils.translation import pgettext

from games.scoring import Sheet
from league.clubs.audit import Action, audit
from league.competitions.formats.base import Format, IfPlayed
from league.competitions.models import Competition, Entry, Report, Seat, Table
from league.competitions.modes import usual_mode
from league.competitions.seating.loading import room_of_entries
from league.competitions.seating.tables import tables_in_play
from league.competitions.sheets.loading import seats_of, sheet_of
from league.competitions.sheets.outcomes import results_in_a_bracket
from league.competitions.sheets.saving import save_bye, save_totals
from league.core.saving import save_valid
from league.planning import seating
from league.planning.elimination import Key

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class BracketFormat(Format):
    #: What the form says of it.
    description: "StrOrPromise"
    #: The settings that it uses and other brackets do not.
    own_settings: Sequence[str] = ()
    #: The settings that other brackets use and it does not.
    unused_settings: Sequence[str] = ()
    is_for_people = True
    fewest_entries = 2

    @abstractmethod
    def table_count(self, bracket: Competition, entries: int) -> int:
        """How many tables it takes with this many entries."""

    @abstractmethod
    def seat_next(self, bracket: Competition, changed: Table | None) -> bool:
        """Seat whatever the results now allow, and say whether the bracket is over."""

    def seeded_apart(self, bracket: Competition, origins: Sequence[int], bands: Sequence[int]) -> list[int]:
        """Return the indexes of a field from several sources, in the order of seeding. It is given best first."""
        return list(range(len(origins)))

    def start(self, bracket: Competition) -> None:
        """Seat the first tables. The entries have their seeding."""
        self.advance(bracket)

    def advance(self, bracket: Competition, changed: Table | None = None) -> None:
        """Go on from the result of the `changed` table."""
        save_status(bracket, is_over=self.seat_next(bracket, changed))

    def summary(self, competition: Competition) -> str:
        """A few words for the top of its page."""
        return competition.get_format_display()

    def decides_the_title(self, table: Table) -> bool:
        """Whether those who share first place at this table would be joint champions."""
        return False

    def prize_at(self, table: Table) -> str:
        """What the page of a table that people advance from calls those who do."""
        return pgettext("to the next stage", "Through")

    def join_late(self, entries: Sequence[Entry]) -> None:
        """Find room for entries that were made after the start, in a format that `takes_late_entries`."""

    def waiting_for(self, table: Table) -> list[Key]:
        """The tables whose results a waiting table needs."""
        return [each.key for each in tables_in_play(table.competition).select_related("sitting")]

    def check_settings(self, competition: Competition) -> None:
        """Most brackets can be played with any settings."""

    def check_wishes(self, competition: Competition) -> None:
        names = {entry.pk: entry.name for entry in competition.entries.with_names()}
        seating.check_wishes(room_of_entries(competition), lambda entry: names[entry])

    def save_result(
        self, table: Table, seats: Sequence[Seat], sheet: Sheet | None, played: IfPlayed | None
    ) -> None:
        # The caller may have changed the status in memory, so the saved one is read.
        was_playing = Table.objects.filter(pk=table.pk, status=Table.Status.PLAYING).exists()
        save_bracket_totals(table, seats, sheet)
        # A report is of the table as it was, so it must not be confirmed after a change.
        Report.objects.filter(table=table).delete()
        if was_playing and table.order_is_kept:
            # The organiser chose that when they reopened the game, and its last round cannot ask them again.
            played = played or "keep"
        if not (was_playing and table.is_playing):
            _drop_earlier_titles(table.competition)
            self.carry_forward(table, seats, played)

    def carry_forward(self, table: Table, seats: Sequence[Seat], played: IfPlayed | None) -> None:
        """Act on a table of people that has finished, or whose finished game has changed."""
        self.advance(table.competition, table)


def _drop_earlier_titles(bracket: Competition) -> None:
    """A champion who was named under earlier rules stands only until a result changes."""
    if bracket.named_champion_id or bracket.keeps_earlier_titles:
        save_valid(bracket, named_champion=None, keeps_earlier_titles=False)


def save_bracket_totals(table: Table, seats: Sequence[Seat], sheet: Sheet | None = None) -> None:
    if table.is_bye:
        save_bye(table, seats)
    else:
        save_totals(table, seats, sheet or sheet_of(table, seats), results_in_a_bracket)


def apply_absences(table: Table) -> list[Seat]:
    """Finish a newly seated table if too few are there to play. Returns its seats."""
    seats = seats_of(table)
    if table.is_playing and (table.is_bye or any(seat.has_left for seat in seats)):
        save_bracket_totals(table, seats)
    return seats


def save_status(bracket: Competition, *, is_over: bool) -> None:
    if is_over:
        if not bracket.is_finished:
            audit(None, bracket.club, Action.BRACKET_FINISHED, competition=bracket.pk)
        bracket.status = Competition.Status.FINISHED
        bracket.finished_at = bracket.finished_at or timezone.now()
    else:
        bracket.status = Competition.Status.RUNNING
        bracket.finished_at = None
        usual_mode(bracket).tables_seated()
    bracket.save(update_fields=["status", "finished_at"])
