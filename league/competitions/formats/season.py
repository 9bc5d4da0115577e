"""A season: organisers seat whoever comes to each night, and points add up. `competitions.nights` runs the nights."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.scoring import Sheet
from league.competitions.formats.base import Format, IfPlayed, Layout
from league.competitions.models import Competition, Night, Seat, Table
from league.competitions.ranking.explanations import IMPORTED_NIGHTS, how_games_score, how_ties_are_broken
from league.competitions.ranking.points import NightlyStandings
from league.competitions.ranking.rows import Standing
from league.competitions.seating.loading import room_of_players
from league.competitions.sheets.loading import sheet_of
from league.competitions.sheets.outcomes import results_at_a_night
from league.competitions.sheets.saving import save_totals
from league.core.errors import RefusedError
from league.planning import seating


def _follow_those_away(night: Night, outcomes_before: Mapping[Seat, str]) -> None:
    """Untick whoever is away when an online game ends, and tick them again if it is resumed."""
    for seat, before in outcomes_before.items():
        was_playing = before == Seat.Outcome.PLAYING
        is_playing = seat.outcome == Seat.Outcome.PLAYING
        if was_playing and not is_playing:
            night.attendance.remove(*seat.entry.players)
        elif is_playing and not was_playing:
            night.tick(seat.entry)


class Season(Format):
    layout = Layout.NIGHTS
    has_nights = True

    def check_settings(self, competition: Competition) -> None:
        if competition.has_bots:
            raise RefusedError(_("A season is for people. Bots can play a round robin or a Swiss."))

    def check_wishes(self, competition: Competition) -> None:
        names = dict(competition.club.players.values_list("pk", "name"))
        seating.check_wishes(room_of_players(competition), lambda player: names[player])

    def save_result(
        self, table: Table, seats: Sequence[Seat], sheet: Sheet | None, played: IfPlayed | None
    ) -> None:
        sheet = sheet or sheet_of(table, seats)
        night = table.sitting.night
        if not sheet.over and table.competition.is_finished:
            raise RefusedError(
                _(
                    "The game would no longer be over, and the season has finished. Reopen it on its own page first."
                )
            )
        if not sheet.over and night and night.is_closed:
            table.status = Table.Status.ON_PAPER
        away = {seat: seat.outcome for seat in seats if seat.is_away}
        save_totals(table, seats, sheet, results_at_a_night)
        if away and night and table.sitting == night.sittings.last():
            _follow_those_away(night, away)

    def simultaneous_tables(self, table: Table) -> QuerySet[Table]:
        return super().simultaneous_tables(table).filter(sitting__night=table.sitting.night)

    def small_print(self, competition: Competition) -> list[str]:
        lines = [*how_games_score(competition), *how_ties_are_broken(competition)]
        lines.append(
            _(
                "Sitting out for want of a seat scores the player's own average game. An absence scores nothing."
            )
        )
        if competition.imports.exists():
            lines.append(str(IMPORTED_NIGHTS))
        if competition.min_nights:
            lines.append(
                ngettext(
                    "Those who cannot reach %(count)s night rank below those who can.",
                    "Those who cannot reach %(count)s nights rank below those who can.",
                    competition.min_nights,
                )
                % {"count": competition.min_nights}
            )
        return lines

    def standings(self, competition: Competition) -> Sequence[Standing]:
        return NightlyStandings(competition)
