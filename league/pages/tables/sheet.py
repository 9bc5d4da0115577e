"""A table of people: its score sheet, and the organiser's buttons under it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.scoring import Sheet
from league.arena.stored_games import open_games
from league.clubs.access import is_organiser
from league.clubs.audit import Action
from league.competitions.formats import bracket_format_of
from league.competitions.guards import is_finished_season
from league.competitions.models import Conflict, Seat, Table
from league.competitions.scoring import endings, links
from league.competitions.scoring.endings import record_play_off
from league.competitions.scoring.table_pad import TablePad
from league.competitions.sheets.advancing import decide, out_on_a_tie_break
from league.competitions.sheets.grid import scored, sheet_grid
from league.competitions.sheets.loading import names_of, seats_of
from league.core.errors import QuestionError
from league.core.words import one_after_another
from league.keys.tables import organiser_key
from league.live.views import Watch
from league.online.organising import can_go_online
from league.pages.clubs.audit_words import described
from league.pages.common.actions import ask, button, organisers_post
from league.pages.common.forms import NumberField, NumberListField, posted
from league.pages.common.lookups import show_live
from league.pages.tables.common import TABLES, about


class PlayOffForm(forms.Form):
    through = NumberListField()
    played = forms.CharField(required=False)


class SettleForm(forms.Form):
    conflict = NumberField()
    keep_saved = forms.BooleanField(required=False)


def sheet_page(request: HttpRequest, table: Table) -> HttpResponse:
    is_live = links.is_live(table)
    night = table.sitting.night

    def context() -> dict[str, Any]:
        seats = seats_of(table)
        names = names_of(seats)
        game = scored(table, seats)
        sheet = game.sheet
        for_everyone = about(table) | {
            "seats": seats,
            "sheet": sheet,
            "starter": names[sheet.starter],
            "has_own_rules": _has_own_rules(table, seats),
            "has_replay": bool(open_games(table)),
            "winners": [seat.entry for seat in seats if seat.won],
            "grid": sheet_grid(game, names),
            "decision": decide(table, seats),
            "through": [seat.entry for seat in seats if table.sends_through(seat.entry_id)],
            "prize": bracket_format_of(table.competition).prize_at(table) if table.advancing else "",
            "firsts": _firsts(table, seats, sheet),
            "conceded": [seat.entry for seat in out_on_a_tie_break(table, seats) if seat.has_withdrawn],
        }
        if not is_organiser(request.user, table.club):
            return for_everyone
        corrections = table.club.audit_entries.filter(
            action__in=[Action.SHEET_CORRECTED, Action.TOTALS_TYPED_IN],
            details__table=table.pk,
            details__has_key="reason",
        )
        return for_everyone | {
            "conflicts": []
            if is_live
            else [_accounts(conflict, sheet, names) for conflict in table.conflicts.all()],
            "can_resume": not is_finished_season(table.competition) and not (night and night.is_closed),
            "key": organiser_key(table) if is_live else None,
            "can_go_online": can_go_online(table),
            "corrections": described(table.club, corrections.select_related("actor"))
            if table.is_corrected
            else [],
        }

    return show_live(request, "tables/table.html", table, Watch(table), (table.revision, is_live), context)


def _has_own_rules(table: Table, seats: Sequence[Seat]) -> bool:
    competition = table.competition
    is_as_usual = (table.preset, table.options) == (competition.preset, competition.options)
    return not is_as_usual or table.last_round is not None or len(seats) > competition.table_size


def _firsts(table: Table, seats: Sequence[Seat], sheet: Sheet) -> list[str]:
    """If a tie had to be broken, in how many rounds each of those level was first to clear."""
    level_places = {seat.place for seat in out_on_a_tie_break(table, seats)}
    return [f"{seat.entry} {sheet.firsts[seat.number - 1]}" for seat in seats if seat.place in level_places]


def _accounts(conflict: Conflict, sheet: Sheet, names: Sequence[str]) -> dict[str, Any]:
    """Who cleared, as it is saved and as another phone had it."""
    saved = sheet.rows[conflict.deal - 1]
    return {
        "id": conflict.pk,
        "round": saved.round,
        "saved": _who_cleared([names[seat] for seat in saved.cleared]),
        "other": _who_cleared([names[number - 1] for number in conflict.cleared]),
    }


def _who_cleared(names: Sequence[str]) -> str:
    return one_after_another(names) if names else _("Blocked deal")


@organisers_post(TABLES)
def settle(request: HttpRequest, table: Table) -> None:
    data = posted(request, SettleForm)
    if "keep_both" in request.POST:
        TablePad(request.user, table).keep_both(data["conflict"])
    else:
        TablePad(request.user, table).settle_conflict(**data)


@organisers_post(TABLES)
def play_off(request: HttpRequest, table: Table) -> HttpResponse:
    data = posted(request, PlayOffForm)
    try:
        record_play_off(request.user, table, data["through"], played=data["played"] or None)
    except QuestionError as question:
        return ask(request, question, back=table.get_absolute_url(), club=table.club, **about(table))
    return redirect(table.competition)


stop_game = button(TABLES, endings.stop_game)
leave_for_later = button(TABLES, endings.leave_for_later)
void_game = button(TABLES, endings.void_game)
resume_game = button(TABLES, endings.resume_game)
