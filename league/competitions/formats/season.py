"""A season: organisers seat whoever comes to each night, and points add up. `competitions.nights` runs the nights."""

from collections.abc import Sequence

from games.scoring import Sheet
from league.competitions.formats.base import Format, IfPlayed, Layout
from league.competitions.models import Competition, Seat, Table
from league.competitions.ranking.points import NightlyStandings
from league.competitions.ranking.rows import Standing
from league.competitions.seating.rooms import room_of_players
from league.competitions.sheets.totals import save_totals
from league.core.errors import RefusedError
from league.planning import seating


class Season(Format):
    layout = Layout.NIGHTS
    has_nights = True

    def check_settings(self, competition: Competition) -> None:
        if competition.has_bots:
            raise RefusedError("A season is for people. Bots can play a round robin or a Swiss.")

    def check_wishes(self, competition: Competition) -> None:
        names = dict(competition.club.players.values_list("pk", "name"))
        seating.check_wishes(room_of_players(competition), lambda player: names[player])

    def save_result(
        self, table: Table, seats: Sequence[Seat], sheet: Sheet | None, played: IfPlayed | None
    ) -> None:
        save_totals(table, seats, sheet)

    def standings(self, competition: Competition) -> Sequence[Standing]:
        return NightlyStandings(competition)
