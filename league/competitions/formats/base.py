"""What the rest of the site may ask of any format."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from typing import Literal

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.scoring import Sheet
from league.competitions.models import Competition, Entry, Seat, Sitting, Table
from league.competitions.ranking.explanations import how_points_rank
from league.competitions.ranking.rows import Standing
from league.competitions.seating.tables import tables_in_play

#: What to do when a changed result would put someone else at a table that has been played:
#: "keep" who went through, or "replay" those tables.
IfPlayed = Literal["keep", "replay"]


class Layout(StrEnum):
    """How a competition's page shows its tables."""

    NIGHTS = "nights"
    FIXTURES = "fixtures"  # as a tree, or in columns
    SITTINGS = "sittings"
    LADDER = "ladder"


class Format(ABC):
    layout: Layout
    #: Whether organisers seat whoever comes, night by night. Otherwise entries are fixed at a start.
    has_nights = False
    #: Whether the standings add up points, so that they have a score and can qualify entries for a final.
    adds_up_points = True
    #: Whether every table must be of two entries.
    is_head_to_head = False
    #: Whether people can be entered after the start.
    takes_late_entries = False

    @abstractmethod
    def check_settings(self, competition: Competition) -> None:
        """Refuse settings that make no sense in this format."""

    @abstractmethod
    def check_wishes(self, competition: Competition) -> None:
        """Refuse seating wishes that could never all be met."""

    @abstractmethod
    def save_result(
        self, table: Table, seats: Sequence[Seat], sheet: Sheet | None, played: IfPlayed | None
    ) -> None:
        """Save a table's totals, and carry any change in its result forward. The caller holds the lock."""

    @abstractmethod
    def standings(self, competition: Competition) -> Sequence[Standing]:
        """Best first."""

    def title_of(self, table: Table) -> str:
        # Translators: The sitting is a title, such as “Stage 2”.
        return _("%(sitting)s, table %(number)s") % {"sitting": table.sitting.title, "number": table.number}

    def simultaneous_tables(self, table: Table) -> QuerySet[Table]:
        """The tables in play at which nobody from this one can also be."""
        return tables_in_play(table.competition)

    def sittings_not_reached(self, entry: Entry) -> QuerySet[Sitting]:
        """Those whose walkovers and sit-outs the entry has been given in advance, and would lose by withdrawing."""
        return Sitting.objects.none()

    def has_sittings_to_draw(self, competition: Competition) -> bool:
        """Whether every entry is still to be given more games, besides the seats that it has."""
        return False

    def entries_changed(self, competition: Competition) -> None:
        """Act on a bot that has been entered or withdrawn. The caller holds the lock."""

    def before_withdrawal(self, entry: Entry) -> None:
        """Change the seating for an entry that is about to leave its tables."""

    def after_reinstating(self, entry: Entry) -> None:
        """Find room for an entry whose withdrawal has been taken back."""

    def how_it_ranks(self, competition: Competition) -> str:
        """Say in a sentence or two what the standings follow."""
        return how_points_rank(competition)

    @abstractmethod
    def small_print(self, competition: Competition) -> list[str]:
        """The rest of the ranking rules."""
