"""People play in the browser. `league.online` keeps the game, and saves each of its rounds."""

from django.dispatch import Signal

from league.competitions.models import Seat, Table
from league.competitions.modes.base import Mode

#: It is sent with `table`, under the competition's lock. A receiver may refuse the change by raising.
online_table_changed = Signal()


class OnlineMode(Mode):
    name = Table.Mode.ONLINE
    has_sheet = True
    is_scored_by_hand = False

    def table_changed(self, table: Table) -> None:
        online_table_changed.send(OnlineMode, table=table)

    def seats_changing(self, table: Table) -> None:
        """The round in play is dealt again without a leaver, so whoever was waiting for it to end joins it."""
        this_round = table.rounds_played + 1
        if table.seats.filter(left_after=table.rounds_played, outcome=Seat.Outcome.PLAYING).exists():
            table.seats.filter(first_round=this_round + 1, left_after=None).update(first_round=this_round)

    def round_to_join(self, table: Table) -> int:
        """A latecomer waits for the round in play to end, since it would otherwise have to be dealt again."""
        is_mid_round = table.is_playing and Table.objects.filter(pk=table.pk, online_game__has_begun=True)
        return table.rounds_played + 2 if is_mid_round else table.rounds_played + 1

    def has_made_a_move(self, table: Table, seat: Seat) -> bool:
        chairs = Table.objects.values_list("online_game__chairs", flat=True).get(pk=table.pk)
        # The seat may have just been given to a substitute, whose chair is still to be made.
        players = Seat.objects.values_list("entry__player", "entry__partner").get(pk=seat.pk)
        return any(chair["has_moved"] for chair in chairs if chair["holder"] in players)
