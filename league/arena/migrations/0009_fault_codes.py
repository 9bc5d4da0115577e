"""Bots' faults were stored as English, and are now stored as a code and values."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from django.db import migrations

# A text is tried against these in order. The first two hold another fault.
SENTENCES = {
    "fault_at_line": "Line %(line)s: %(fault)s",
    "fault_while_loading": "%(fault)s This happened while its file was loading.",
    "fault_deleted": "It has been deleted.",
    "fault_not_here": "This bot stayed with its author when its club moved to this site.",
    "fault_a_list": "The bot answered a list, which is not one of the moves %(moves)s.",
    "fault_a_dict": "The bot answered a dict, which is not one of the moves %(moves)s.",
    "fault_not_a_move": "The bot answered %(answer)s, which is not one of the moves %(moves)s.",
    "fault_late_reply": "The bot did not finish its reply within %(count)s seconds.",
    "fault_too_slow": "The bot is too slow: its calls may take %(count)s seconds on average.",
    "fault_private_address": "The URL leads to a private address, which this site does not call.",
    "fault_not_secure": "No secure connection could be made. Check the bot's certificate.",
    "fault_no_connection": "Could not connect. Check the URL, and that the bot is running.",
    "fault_no_reply": "The bot could not be reached, or sent no whole HTTP reply.",
    "fault_redirected": "The bot redirected with HTTP %(status)s. Give its final URL.",
    "fault_wrong_status": "The bot answered with HTTP %(status)s, not 200.",
    "fault_long_reply": "The bot's reply is longer than %(count)s bytes.",
    "fault_not_json": "The bot's reply is not JSON.",
    "fault_no_moves": 'The bot must reply {"moves": [...]}, with one move for each view.',
    "fault_garbled": "The bot interfered with the sandbox's replies.",
    "fault_out_of_fuel": "The bot ran out of fuel: it loops for ever, or thinks for too long.",
    "fault_too_deep": "The bot recursed too deeply.",
    "fault_crashed": "The bot crashed: it ran out of memory, or reached for something outside the sandbox.",
    "fault_no_choose": "The file must define a function choose(view).",
    "fault_no_return": "choose returned %(answer)s, which is not one of the moves %(moves)s. Is a return missing?",
    "fault_returned_text": "choose returned %(answer)s, which is not one of the moves %(moves)s. It is text, and not a number.",
    "fault_returned": "choose returned %(answer)s, which is not one of the moves %(moves)s.",
    "fault_threw": "The bot threw %(value)s",
    "fault_never_closed": "SyntaxError: a bracket or a quote is never closed.",
    "fault_out_of_memory": "The bot ran out of memory.",
    "fault_exited": "The bot tried to exit.",
    "fault_no_clock": "A bot has no clock.",
    "fault_no_files": "A bot has no files.",
    "fault_no_network": "A bot has no network.",
    "fault_no_modules": "A bot has no modules or files.",
    "fault_no_such_module": "%(module)s is not in the sandbox. A bot can import %(modules)s.",
}
WHOLE = {"fault_text": "%(text)s", "fault_raised": "%(error)s: %(fault)s"}
VALUES = {"line": "[0-9]+", "status": "[0-9]{3}", "count": r"[0-9][0-9,]*(?:\.[0-9]+)?", "module": r"[\w.]+"}
RAISED = re.compile(r"(\w+): (.*)", re.DOTALL)

Convert = Callable[[Any], Any]


def _pattern(sentence: str) -> re.Pattern[str]:
    def group(place: re.Match[str]) -> str:
        return f"(?P<{place[1]}>{VALUES.get(place[1], '.*')})"

    return re.compile(re.sub(r"%\\\((\w+)\\\)s", group, re.escape(sentence)), re.DOTALL)


PATTERNS = {code: _pattern(sentence) for code, sentence in SENTENCES.items()}


def as_code(text: str) -> dict[str, Any]:
    if known := _recognised(text):
        return known
    if (raised := RAISED.fullmatch(text)) and (known := _recognised(raised[2])):
        return {"code": "fault_raised", "values": {"error": raised[1], "fault": known}}
    return {"code": "fault_text", "values": {"text": text}}


def _recognised(text: str) -> dict[str, Any] | None:
    for code, pattern in PATTERNS.items():
        if found := pattern.fullmatch(text):
            return {
                "code": code,
                "values": {name: _value(name, each) for name, each in found.groupdict().items()},
            }
    return None


def _value(name: str, text: str) -> Any:
    if name == "fault":
        return as_code(text)
    if name in ("count", "status"):
        return float(text.replace(",", "")) if "." in text else int(text.replace(",", ""))
    return text


def as_english(message: dict[str, Any]) -> str:
    def written(value: Any) -> str:
        if isinstance(value, dict):
            return as_english(value)
        return value if isinstance(value, str) else f"{value:,}"

    values = {name: written(value) for name, value in message["values"].items()}
    return (SENTENCES | WHOLE)[message["code"]] % values


def _rows(apps: Any, model: str, column: str) -> Iterator[Any]:
    """Yield the rows that have something in a column. They are read one by one, since some are written meanwhile."""
    rows = apps.get_model(model).objects.only(column)
    for pk in list(rows.exclude(**{column: []}).values_list("pk", flat=True)):
        yield rows.get(pk=pk)


def _convert_faults(apps: Any, convert: Convert) -> None:
    for model, column in (
        ("bots.Trial", "faults"),
        ("competitions.Contestant", "faults"),
        ("arena.Chunk", "logs"),
        ("arena.Practice", "chunks"),
    ):
        for row in _rows(apps, model, column):
            stored = getattr(row, column)
            faults = stored if column == "faults" else [fault for each in stored for fault in each["faults"]]
            for fault in faults:
                fault["message"] = convert(fault["message"])
            if faults:
                row.save(update_fields=[column])


def _convert_chairs(apps: Any, convert: Convert, no_fault: str | None) -> None:
    for game in _rows(apps, "online.OnlineGame", "chairs"):
        for chair in game.chairs:
            chair["first_fault"] = convert(chair["first_fault"]) if chair.get("first_fault") else no_fault
        game.save(update_fields=["chairs"])


def forwards(apps: Any, schema_editor: Any) -> None:
    _convert_faults(apps, as_code)
    _convert_chairs(apps, as_code, no_fault=None)


def backwards(apps: Any, schema_editor: Any) -> None:
    _convert_faults(apps, as_english)
    _convert_chairs(apps, as_english, no_fault="")


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0008_deleted_rivals"),
        ("bots", "0008_javascript"),
        ("competitions", "0027_classes"),
        ("online", "0004_count_missed_moves"),
    ]

    operations = [migrations.RunPython(forwards, backwards)]
