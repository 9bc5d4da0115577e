"""People play in the browser. `league.online` keeps the game, and saves each of its rounds."""

from django.dispatch import Signal

from league.competitions.models import Table
from league.competitions.modes.base import Mode

#: It is sent with `table`, under the competition's lock. A receiver may refuse the change by raising.
online_table_changed = Signal()


class OnlineMode(Mode):
    name = Table.Mode.ONLINE
    has_sheet = True
    is_scored_by_hand = False

    def table_changed(self, table: Table) -> None:
        online_table_changed.send(OnlineMode, table=table)

    def round_to_join(self, table: Table) -> int:
        """A latecomer waits for the round in play to end, since it would otherwise have to be dealt again."""
        is_mid_round = table.is_playing and Table.objects.filter(pk=table.pk, online_game__has_begun=True)
        return table.rounds_played + 2 if is_mid_round else table.rounds_played + 1
