"""The score pad of a competition's table, for an organiser or for somebody with the table's key."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Game
from games.rules import PRESETS
from games.scoring import Sheet
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.models import Club, Player
from league.competitions.guards import require_hand_scoring
from league.competitions.models import Round, Seat, Table
from league.competitions.scoring import pad_refusals
from league.competitions.scoring.changes import (
    KeyHolder,
    Scorer,
    open_for_correction,
    open_for_scoring,
    save_result,
)
from league.competitions.scoring.pad import Known, Pad
from league.competitions.sheets.loading import (
    Rounds,
    add_deal,
    audit_table,
    changes_of,
    names_of,
    seats_of,
    sheet_of,
)
from league.competitions.sheets.saving import mark_table_changed, note_sheet_change
from league.competitions.standings.whereabouts import next_tables, sitting_out_next
from league.core.errors import ConflictError, RefusedError


class TablePad(Pad):
    game: Table
    misfit_advice = gettext_lazy("The organiser can correct its sheet instead.")

    def __init__(self, scorer: Scorer, table: Table) -> None:
        self.game = table
        self.club = table.club
        self._scorer = scorer
        self._seats: list[Seat] = []

    @property
    def revision(self) -> object:
        return self.game.club.revision, self.game.revision

    def describe(self, rounds: Rounds) -> dict[str, Any]:
        table = self.game
        seats = seats_of(table)
        is_private = table.club.visibility == Club.Visibility.PRIVATE
        return {
            "table": table.pk,
            "title": _title(table),
            "heading": _heading(table),
            "number": table.number,
            "sitting_number": table.sitting.number,
            "is_at_a_night": table.sitting.night_id is not None,
            "names": names_of(seats),
            "seats": [seat.pk for seat in seats],
            "places": [seat.place for seat in seats],
            "winners": [seat.number for seat in seats if table.was_won_by(seat)],
            "needs_play_off": table.needs_play_off,
            "first_rounds": [seat.first_round for seat in seats],
            "left_after": [seat.left_after for seat in seats],
            "remarks": [seat.remark for seat in seats],
            "coded_remarks": [
                {"seat": seat.number} | remark.as_json() for seat in seats for remark in seat.remarks
            ],
            "is_void": table.is_void,
            "stopped_early": table.stopped_early,
            "typed_totals": table.typed_totals,
            "sheet": sheet_of(table, seats, rounds),
            "planned_rounds": table.planned_rounds,
            "last_call": table.last_call,
            "club": None if is_private else table.club.pk,
            "people": _people(table, seats),
            "links": _links_of_a_private_club(table) if is_private else _links(table),
        }

    def _lock(self, *, to_settle: bool = False) -> None:
        if to_settle and not isinstance(self._scorer, KeyHolder):
            # An organiser can settle a conflict after the night has closed.
            self._seats = open_for_correction(self._scorer, self.game)
        else:
            self._seats = open_for_scoring(self._scorer, self.game)
        if not to_settle:
            require_hand_scoring(self.game)

    def _sheet(self, rounds: Rounds) -> Sheet:
        return sheet_of(self.game, self._seats, rounds)

    def _sheet_with_next(self, rounds: Rounds, cleared: list[int], known: Known | None) -> Sheet:
        table = self.game
        if known and table.last_round and known.planned_rounds != table.planned_rounds and table.is_playing:
            # This table played on before it heard that its game was shortened, so it finishes the round that it is on.
            rounds_after_this = table.rounds_played + 1 if cleared else table.rounds_played
            table.last_round = max(table.last_round, rounds_after_this + 1)
        sheet = self._sheet(rounds)
        add_deal(sheet, changes_of(table, self._seats), cleared)
        heard_last_call = table.last_call and (known is None or known.last_call)
        if heard_last_call and cleared and not sheet.over:
            sheet.stop()
            table.stopped_early = True
        return sheet

    def _mark_changed(self) -> None:
        mark_table_changed(self.game)

    def _save_result(self, sheet: Sheet | None = None) -> None:
        note_sheet_change(self.game)
        save_result(self.game, self._seats, sheet)

    def _seat_numbers_now(self, cleared: Sequence[int], known: Known | None) -> list[int]:
        number_now = {seat.pk: seat.number for seat in self._seats}
        if known is None or known.seats == list(number_now)[: len(known.seats)]:
            return list(cleared)
        number_of_entry = {seat.entry_id: seat.number for seat in self._seats if not seat.is_absent}
        for taken_back in self.game.predecessors.all():
            number_now |= {
                pk: number_of_entry[entry] for pk, entry in taken_back.seats if entry in number_of_entry
            }
        seat_then = dict(enumerate(known.seats, 1))
        all_still_here = all(seat_then.get(number) in number_now for number in cleared)
        if not all_still_here or number_now.keys().isdisjoint(known.seats):
            raise ConflictError(pad_refusals.OTHER_PEOPLE())
        return [number_now[seat_then[number]] for number in cleared]

    def _before_undo(self) -> None:
        if self.game.is_void:
            raise RefusedError(pad_refusals.UNDO_WHEN_VOID())
        self.game.stopped_early = False
        self.game.play_off = []

    def _audit(self, action: Action, **details: Any) -> None:
        audit_table(self._scorer, self.game, action, **details)


def _title(table: Table) -> str:
    return _("Table %(table)s, sitting %(sitting)s") % {
        "table": table.number,
        "sitting": table.sitting.number,
    }


def _heading(table: Table) -> str:
    if table.sitting.night_id:
        return _("Table %(table)s, game %(game)s") % {"table": table.number, "game": table.sitting.number}
    return _("Table %(table)s, stage %(stage)s") % {"table": table.number, "stage": table.sitting.number}


def _people(table: Table, seats: Sequence[Seat]) -> list[dict[str, Any]]:
    going_to = {} if table.is_playing else next_tables(table, [seat.entry for seat in seats])
    sitters = set() if table.is_playing else sitting_out_next(table)
    return [
        _person(player, going_to.get(player.pk), sits_out=player.pk in sitters)
        for seat in seats
        for player in seat.entry.players
    ]


def _person(player: Player, next_table: Table | None, *, sits_out: bool) -> dict[str, Any]:
    return {
        "player": player.pk,
        "name": str(player),
        "next_table": _("table %(number)s") % {"number": next_table.number} if next_table else None,
        "next_table_number": next_table.number if next_table else None,
        "sits_out": sits_out,
    }


def _links(table: Table) -> dict[str, str | None]:
    night = table.sitting.night_id
    return {
        "rules": reverse("table_rules", args=[table.pk]),
        "results": reverse("night", args=[night], query={"by": "results"}) if night else None,
        "standings": table.competition.get_absolute_url(),
        "club": table.club.get_absolute_url(),
    }


def _links_of_a_private_club(table: Table) -> dict[str, str | None]:
    """Link only to public rules. A preset's page would mislead a table that has house rules."""
    is_the_preset = table.rules == PRESETS[table.preset]
    rules = reverse("preset_rules", args=[table.preset]) if is_the_preset else reverse("how_to_play")
    return {"rules": rules}


@transaction.atomic
def record_game(actor: Actor, table: Table, game: Game) -> None:
    """Fill an empty sheet from a game that the engine played, and keep what replays it."""
    seats = open_for_scoring(actor, table)
    require_hand_scoring(table)
    Round.objects.bulk_create(
        Round(table=table, deal=deal, cleared=[seat + 1 for seat in row.cleared])
        for deal, row in enumerate(game.sheet.rows, 1)
    )
    note_sheet_change(table)
    table.seed = game.seed or ""
    table.choices = bytes(game.choices)
    save_result(table, seats)
    audit(actor, table.club, Action.GAME_RECORDED, table=table.pk)
