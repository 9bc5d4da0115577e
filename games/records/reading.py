"""From a file to a record's values, with errors that say where it is at fault."""

import json
import re
from typing import Any, TypeVar

from games.errors import MalformedRecordError, RulesError
from games.records.writing import FORMAT, VERSION
from games.rules import OPTIONS, Rules

MAX_BYTES = 20_000_000
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
_T = TypeVar("_T")


def parse(data: bytes | str) -> Any:
    if len(data) > MAX_BYTES:
        raise MalformedRecordError(f"A record can have {MAX_BYTES // 1_000_000} MB, and this is larger.")
    try:
        return json.loads(data, parse_float=_number)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise MalformedRecordError("The record is empty.") from None
        raise MalformedRecordError(
            f"{_reached(error.doc[: error.pos])}The record is cut off here, or is not JSON. "
            f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}."
        ) from None
    except (ValueError, RecursionError) as error:
        raise MalformedRecordError(f"The record cannot be read as JSON: {error}.") from None


def _number(text: str) -> float:
    """JSON has one kind of number, so 3.0 is 3."""
    return int(value) if (value := float(text)).is_integer() else value


def _reached(text: str) -> str:
    """The last round and move that the readable part of a record mentions."""
    rounds = list(re.finditer(r'"round"\s*:\s*(\d{1,9})\s*,', text))
    if not rounds:
        return ""
    moves = re.findall(r'"move"\s*:\s*(\d{1,9})\s*,', text[rounds[-1].end() :])
    return f"Round {rounds[-1][1]}, {f'move {moves[-1]}' if moves else 'the deal'}: "


def member(holder: Any, key: str, where: str) -> Any:
    if not isinstance(holder, dict):
        raise MalformedRecordError(f"{where}Expected an object with `{key}`, but found {shown(holder)}.")
    if key not in holder:
        raise MalformedRecordError(f"{where}`{key}` is missing.")
    return holder[key]


def field(holder: Any, key: str, kind: type[_T], where: str = "") -> _T:
    value = member(holder, key, where)
    if type(value) is not kind:
        raise MalformedRecordError(f"{where}`{key}` must be {_KINDS[kind]}, not {shown(value)}.")
    return value


def shown(value: Any) -> str:
    text = json.dumps(value)
    return text if len(text) <= 80 else text[:77] + "..."


def read_header(record: Any) -> tuple[Rules, list[str], str | None]:
    """The rules, the players and the seed."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise MalformedRecordError(f'This is not a game record: its `format` is not "{FORMAT}".')
    if (version := field(record, "version", int)) != VERSION:
        raise MalformedRecordError(
            f"This record has version {version}, and only version {VERSION} is known here."
        )
    options, players = field(record, "rules", dict), field(record, "players", list)
    if absent := [option for option in OPTIONS if option not in options]:
        raise MalformedRecordError(f"`rules` has no value for {', '.join(absent)}.")
    if not all(isinstance(player, str) for player in players):
        raise MalformedRecordError("`players` must be a list of names.")
    try:
        rules = Rules().with_options(options)
        rules.sides(len(players))
    except RulesError as error:
        raise MalformedRecordError(f"The record's rules are refused: {error}") from None
    return rules, players, None if record.get("seed") is None else field(record, "seed", str)
