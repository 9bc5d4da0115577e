"""What the rest of the site may ask of a way of playing a table."""

from collections.abc import Callable, Mapping
from typing import Any

from league.competitions.models import Competition, Seat, Table


class Mode:
    name: Table.Mode
    #: Whether it is one game, with rounds on a sheet and people who can come and go.
    has_sheet: bool
    #: Whether people report its rounds, so that it has a pad and a link.
    is_scored_by_hand: bool
    #: The settings that a new competition starts from.
    defaults: Mapping[str, Any]

    def check_settings(self, competition: Competition) -> None:
        """Refuse settings that make no sense for tables played this way."""

    def check_start(self, bracket: Competition, count_tables: Callable[[Competition], int]) -> None:
        """Refuse to start a bracket that the site has no room for."""

    def tables_seated(self) -> None:
        """Set newly seated tables going."""

    def table_changed(self, table: Table) -> None:
        """Keep up with a table that has been seated, or whose players or ending have changed."""

    def seats_changing(self, table: Table) -> None:
        """Adjust seats that have been changed, before the table's result is worked out from them."""

    def round_to_join(self, table: Table) -> int:
        """The round from which a latecomer usually plays."""
        return table.rounds_played + 1

    def has_made_a_move(self, table: Table, seat: Seat) -> bool:
        """Say whether the site has seen a seat's player make a move. It sees none that is made with real cards."""
        return False

    def seed_hash(self, table: Table) -> str | None:
        """What the site publishes in advance, so that the deals can be checked afterwards."""
        return None
