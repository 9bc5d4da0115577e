"""The race: the leaders' positions over the nights. competitions/race.html draws it."""

from collections.abc import Sequence
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import date

from league.competitions.models import Night
from league.competitions.ranking.points import NightlyStandings

_IN_THE_RACE = 6
_LOWEST_SHOWN = 10  # anyone further down is drawn on one row below this
# In the units of the picture, which is 400 wide. Names go to the right of the plot.
_LEFT, _RIGHT, _TOP, _ROW = 38, 284, 14, 24
_MOST_DATES = 4


def race_chart(rows: NightlyStandings, played: Sequence[Night]) -> dict[str, Any]:
    leaders = rows[:_IN_THE_RACE]
    positions = rows.positions({row.entry.pk for row in leaders})
    lowest = max(len(leaders), *(position or 1 for own in positions.values() for position in own))
    row_count = min(lowest, _LOWEST_SHOWN + 1)

    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / (len(played) - 1), 1)

    def y(position: int) -> int:
        return _TOP + _ROW * (min(position, row_count) - 1)

    lines = []
    for number, row in enumerate(leaders, 1):
        points = [(x(index), y(each)) for index, each in enumerate(positions[row.entry.pk]) if each]
        # Those who share a rank end at one point, and their names go on rows of their own.
        lines.append({"entry": row.entry, "points": points, "name_y": y(number)})
    labels = [str(ordinal(position)) for position in range(1, row_count + 1)]
    if lowest > _LOWEST_SHOWN:
        labels[-1] = "lower"
    dated = sorted({round(part * (len(played) - 1) / (_MOST_DATES - 1)) for part in range(_MOST_DATES)})
    return {
        "height": y(row_count) + _ROW + _TOP,
        "left": _LEFT,
        "right": _RIGHT,
        "rules": [{"y": y(position), "label": label} for position, label in enumerate(labels, 1)],
        "dates": [{"x": x(index), "label": date(played[index].date, "j M")} for index in dated],
        "lines": lines,
    }
