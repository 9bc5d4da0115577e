"""A bot's faults, as its author is shown them."""

import json
from typing import Any

from league.bots.models import fault_in_words


def different_faults(faults: list[dict[str, Any]], source: str) -> list[dict[str, Any]]:
    """Return the first of each kind of fault, with its line of source and its view as text."""
    lines = dict(enumerate(source.split("\n"), 1))
    first_of_kind = {
        (fault["message"], fault["line"]): fault for fault in map(fault_in_words, reversed(faults))
    }
    shown = []
    for fault in reversed(first_of_kind.values()):
        code = lines.get(fault["line"], "").strip()
        view = view_text(fault["view"]) if fault["view"] else None
        shown.append(fault | {"code": code, "view": view})
    return shown


def view_text(view: dict[str, Any]) -> str:
    """Return a view as JSON with one key on each line."""
    lines = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in view.items())
    return f"{{\n{lines}\n}}"
