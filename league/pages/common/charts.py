"""Line charts, worked out here and drawn as SVG by parts/chart.html."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any

_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 392, 10, 196  # the plot, inside a view box of 400 by 220


@dataclass(frozen=True)
class ChartLine:
    name: str
    values: Sequence[float | None]  # None before the line begins
    bands: Sequence[Sequence[float]] = ()  # a low and a high for each value


def line_chart(
    labels: Sequence[str], lines: Sequence[ChartLine], low: float, high: float, say: Callable[[float], str]
) -> dict[str, Any]:
    """A chart with one point for each label, whose scale covers `low` to `high` in round steps."""
    step = _round_step((high - low) / 5 or 1)
    first = floor(low / step)
    last = max(ceil(high / step), first + 1)

    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / max(1, len(labels) - 1), 1)

    def y(value: float) -> float:
        part = min(1.0, max(0.0, (value / step - first) / (last - first)))
        return round(_BOTTOM - (_BOTTOM - _TOP) * part, 1)

    def points(values: Sequence[float | None]) -> list[str]:
        return [f"{x(index)},{y(value)}" for index, value in enumerate(values) if value is not None]

    def band(line: ChartLine) -> str:
        lows = points([bottom for bottom, _ in line.bands])
        highs = points([top for _, top in line.bands])
        return " ".join([*lows, *reversed(highs)])

    # Only four labels fit along the bottom: the first, the last, and two between.
    marked = sorted({round(part * (len(labels) - 1) / 3) for part in range(4)})
    return {
        "rules": [{"y": y(count * step), "label": say(count * step)} for count in range(first, last + 1)],
        "marks": [{"x": x(index), "label": labels[index]} for index in marked],
        "lines": [
            {"name": line.name, "points": " ".join(points(line.values)), "band": band(line)} for line in lines
        ],
    }


def _round_step(at_least: float) -> float:
    """The next of 1, 2, 5, 10, 20, 50 and so on."""
    unit = 10.0 ** floor(log10(at_least))
    return next(unit * times for times in (1, 2, 5, 10) if unit * times >= at_least)
