"""A score sheet laid out for a page: a column for each player or pair, and a row for each deal."""

from collections.abc import Sequence
from typing import Any

from games.scoring import Sheet
from league.competitions.sheets.loading import clearing_order
from league.competitions.sheets.totals import places_of


def sheet_grid(
    sheet: Sheet, names: Sequence[str], *, was: Sheet | None = None, void: bool = False
) -> dict[str, Any]:
    """With `was`, whatever differs from that sheet is marked."""
    columns = _columns(sheet, names, void)
    rows = _rows(sheet)
    if was and was.rows:
        for column, old in zip(columns, _columns(was, names, void), strict=True):
            column["was"] = {key: old[key] for key in ("points", "place") if old[key] != column[key]}
        for row, old_row in zip(rows, _rows(was), strict=False):
            for cell, old_cell in zip(row["cells"], old_row["cells"], strict=True):
                cell["changed"] = cell != old_cell
    return {
        "columns": columns,
        "rows": rows,
        "is_placed": any(each["place"] for each in columns),
        "is_race": sheet.rules.rounds is None,
    }


def _columns(sheet: Sheet, names: Sequence[str], void: bool) -> list[dict[str, Any]]:
    places = {} if void else places_of(sheet)
    return [
        {
            "name": " & ".join(dict.fromkeys(names[side :: sheet.sides])),
            "points": sheet.points[side],
            "place": places.get(side),
        }
        for side in range(sheet.sides)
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
