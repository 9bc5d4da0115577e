"""A score sheet laid out for a page: a column for each player or pair, and a row for each deal."""

from collections.abc import Sequence
from typing import Any

from games.scoring import Sheet


def sheet_grid(sheet: Sheet, names: Sequence[str]) -> dict[str, Any]:
    sides = range(sheet.sides)
    places = sheet.places()
    columns = [
        {
            "name": " & ".join(names[side :: sheet.sides]),
            "points": sheet.points[side],
            "place": places[side] if sheet.over and sheet.rounds else None,
        }
        for side in sides
    ]
    rows = []
    for deal, row in enumerate(sheet.rows, 1):
        order = {seat % sheet.sides: position for position, seat in enumerate(row.cleared, 1)}
        cells = [
            {
                "layout": row.layouts[side],
                "order": order.get(side),
                "total": row.points[side],
                "started": row.starter % sheet.sides == side,
            }
            for side in sides
        ]
        rows.append({"deal": deal, "round": row.round, "blocked": not row.cleared, "cells": cells})
    return {"columns": columns, "rows": rows, "is_race": sheet.rules.rounds is None}
