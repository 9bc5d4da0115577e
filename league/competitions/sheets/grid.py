"""A score sheet laid out for a page: a column for each player or pair, and a row for each deal."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.scoring import Sheet
from league.competitions.models import Seat, Table
from league.competitions.sheets.advancing import out_on_a_tie_break
from league.competitions.sheets.loading import Rounds, clearing_order, sheet_of
from league.competitions.sheets.outcomes import same_side


class ScoredSheet(NamedTuple):
    """A sheet, with the place and the remark of each side."""

    sheet: Sheet
    places: Sequence[int | None]
    remarks: Sequence[str]
    #: Each side's points that count, if they may not be the sheet's. Online, what a bot scored can be left out.
    points: Sequence[int] = ()


def scored(table: Table, seats: Sequence[Seat], rounds: Rounds | None = None) -> ScoredSheet:
    """The places are the saved ones, since the scorer does not know what an absence costs."""
    sheet = sheet_of(table, seats, rounds)
    beaten_on_a_tie = out_on_a_tie_break(table, seats)
    remarks = []
    for seat in seats[: sheet.sides]:
        of_side = [each.remark for each in same_side(seat, seats, sheet.sides) if each.remark]
        if seat in beaten_on_a_tie:
            of_side.append(_("lost the tie"))
        remarks.append(", ".join(dict.fromkeys(of_side)))
    first_seats = seats[: sheet.sides]
    points = []
    if table.is_online and table.is_finished:
        points = [max(each.points for each in same_side(seat, seats, sheet.sides)) for seat in first_seats]
    return ScoredSheet(sheet, [seat.place for seat in first_seats], remarks, points)


def sheet_grid(game: ScoredSheet, names: Sequence[str], *, was: ScoredSheet | None = None) -> dict[str, Any]:
    """With `was`, whatever differs from that sheet is marked."""
    columns = _columns(game, names)
    rows = _rows(game.sheet)
    if was and (was.sheet.rows or any(was.places)):
        for column, old in zip(columns, _columns(was, names), strict=True):
            column["was"] = {key: old[key] for key in ("points", "place") if old[key] != column[key]}
        for row, old_row in zip(rows, _rows(was.sheet), strict=False):
            for cell, old_cell in zip(row["cells"], old_row["cells"], strict=True):
                cell["changed"] = cell != old_cell
    return {
        "columns": columns,
        "rows": rows,
        "is_placed": any(game.places),
        "is_race": game.sheet.rules.rounds is None,
    }


def side_names(names: Sequence[str], sides: int) -> list[str]:
    return [" & ".join(dict.fromkeys(names[side::sides])) for side in range(sides)]


def _columns(game: ScoredSheet, names: Sequence[str]) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "points": (game.points or game.sheet.points)[side],
            "place": game.places[side],
            "remark": game.remarks[side],
        }
        for side, name in enumerate(side_names(names, game.sheet.sides))
    ]


def _rows(sheet: Sheet) -> list[dict[str, Any]]:
    rows = []
    for row in sheet.rows:
        order = clearing_order(sheet, row)
        cells = [
            {
                "layout": row.layouts[side],
                "order": order.get(side),
                "started": row.starter % sheet.sides == side and not sheet.rules.speed,
            }
            for side in range(sheet.sides)
        ]
        rows.append({"round": row.round, "blocked": not row.cleared, "cells": cells})
    return rows
