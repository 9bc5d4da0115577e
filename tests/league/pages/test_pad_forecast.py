"""The pad's offline forecast, run in Node, against the site's own scorer."""

from contextlib import suppress
from random import Random

import pytest

from games import PRESETS
from games.errors import ImpossibleRoundError
from league.api.sheets import SheetSerializer
from league.clubs.models import Player
from league.competitions.models import Entry, Seat, Table
from league.competitions.sheets.loading import names_of, sheet_of
from tests.support.node import call_in_node

_FORECASTS = "({ forecast }, cases) => cases.map(({ table, items }) => forecast(table, items))"


def random_table(draw):
    """An unsaved table and its seats, with some who are due to join or leave."""
    preset = draw.choice(list(PRESETS.values()))
    advance = draw.choice(["clearers", "everyone"]) if preset.rounds else "clearers"
    rules = preset.with_options({"next_starter": draw.choice(["rotate", "winner"]), "advance": advance})
    size = draw.choice([4, 6]) if rules.teams else draw.randint(2, 6)
    seats = [Seat(number=n, entry=Entry(player=Player(public_name=str(n)))) for n in range(1, size + 1)]
    sides = rules.sides(size)
    for side in range(sides):
        first_round = draw.randint(2, 6) if side > 1 and not rules.teams and draw.random() < 0.4 else 1
        left_after = draw.randint(first_round - 1, 8) if draw.random() < 0.25 else None
        for seat in seats[side::sides]:
            seat.first_round, seat.left_after = first_round, left_after
    return Table(options=rules.as_dict(), last_round=draw.choice([None, None, 4])), seats


def random_deal(draw, table, seats, rounds):
    while True:
        cleared = draw.sample(range(1, len(seats) + 1), draw.choice([0, 1, 1, 1, 2, 2]))
        with suppress(ImpossibleRoundError):
            sheet_of(table, seats, [*rounds, cleared])
            return cleared


def random_case(draw):
    """What the pad last heard, what it then did offline, and the sheet that the site will make of that."""
    table, seats = random_table(draw)
    rounds = []
    while not sheet_of(table, seats, rounds).over and draw.random() < 0.6:
        rounds.append(random_deal(draw, table, seats, rounds))
    heard = {
        "names": names_of(seats),
        "options": table.options,
        "first_rounds": [seat.first_round for seat in seats],
        "left_after": [seat.left_after for seat in seats],
        "sheet": SheetSerializer(sheet_of(table, seats, rounds)).data,
    }
    known = {"last_call": False, "planned_rounds": table.planned_rounds}
    items = []
    for _ in range(draw.randint(1, 25)):
        if rounds and draw.random() < 0.15:
            items.append({"path": "undo/", "body": {"deal": len(rounds), "cleared": rounds.pop()}})
        elif not sheet_of(table, seats, rounds).over:
            rounds.append(random_deal(draw, table, seats, rounds))
            items.append(
                {"path": "rounds/", "body": {"deal": len(rounds), "cleared": rounds[-1], "known": known}}
            )
    return {"table": heard, "items": items}, SheetSerializer(sheet_of(table, seats, rounds)).data


def essentials(sheet):
    due = ("deal", "round", "starter", "layouts")
    rounds = [{key: row[key] for key in (*due, "cleared", "points")} for row in sheet["rounds"]]
    return rounds, sheet["next"] and {key: sheet["next"][key] for key in due}


@pytest.mark.slow
def test_the_forecast_agrees_with_the_scorer():
    draw = Random("forecast")
    cases, expected = zip(*(random_case(draw) for _ in range(500)), strict=True)
    forecasts = call_in_node("pad/forecast.js", _FORECASTS, cases)
    for case, forecast, sheet in zip(cases, forecasts, expected, strict=True):
        assert essentials(forecast) == essentials(sheet), case
