"""From a file to a record's values, with errors that say where it is at fault."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from games.changes import Changes
from games.errors import ImpossibleRoundError, MalformedRecordError, RulesError
from games.records import faults
from games.records.faults import Where, at
from games.records.writing import FORMAT, VERSION, VERSION_WITH_CHANGES
from games.rules import OPTIONS, Rules
from games.scoring import Sheet

MAX_BYTES = 20_000_000
_MAX_SHOWN = 80
_T = TypeVar("_T")


class Header(NamedTuple):
    rules: Rules
    players: list[str]
    seed: str | None
    changes: Changes | None


def parse(data: bytes | str) -> Any:
    if len(data) > MAX_BYTES:
        raise MalformedRecordError(faults.TOO_LARGE(most=MAX_BYTES // 1_000_000))
    try:
        return json.loads(data, parse_float=_number)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise MalformedRecordError(faults.EMPTY()) from None
        where = _last_place_in(error.doc[: error.pos])
        problem = error.msg.removesuffix(" at")
        fault = faults.CUT_OFF(problem=problem, line=str(error.lineno), column=str(error.colno))
        raise MalformedRecordError(at(where, fault)) from None
    except (ValueError, RecursionError) as error:
        raise MalformedRecordError(faults.NOT_JSON(problem=str(error))) from None


def _number(text: str) -> float:
    """JSON has one kind of number, so 3.0 is 3."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _last_place_in(text: str) -> Where:
    """The last round and move that the readable part of a record mentions."""
    rounds = list(re.finditer(r'"round"\s*:\s*(\d{1,9})\s*,', text))
    if not rounds:
        return None
    last_round = rounds[-1]
    round_title = faults.ROUND(round=last_round.group(1))
    move_numbers = re.findall(r'"move"\s*:\s*(\d{1,9})\s*,', text[last_round.end() :])
    if not move_numbers:
        return faults.THE_DEAL(round=round_title)
    return faults.MOVE(round=round_title, move=move_numbers[-1])


def member(holder: Any, key: str, where: Where) -> Any:
    """The value of a key that must be there. `where` begins any error message, as in "Round 2, move 5"."""
    if not isinstance(holder, dict):
        raise MalformedRecordError(at(where, faults.NO_OBJECT(key=key, found=shown(holder))))
    if key not in holder:
        raise MalformedRecordError(at(where, faults.MISSING(key=key)))
    return holder[key]


def field(holder: Any, key: str, kind: type[_T], where: Where = None) -> _T:
    """The value of a key that must be there, and must be of exactly this type."""
    value = member(holder, key, where)
    if type(value) is not kind:
        raise MalformedRecordError(at(where, faults.WRONG_TYPE[kind](key=key, found=shown(value))))
    return value


def shown(value: Any) -> str:
    """A value as JSON, cut short enough to quote in an error message."""
    text = json.dumps(value)
    if len(text) <= _MAX_SHOWN:
        return text
    ellipsis = "..."
    return text[: _MAX_SHOWN - len(ellipsis)] + ellipsis


def read_header(record: Any) -> Header:
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise MalformedRecordError(faults.WRONG_FORMAT(format=FORMAT))
    version = field(record, "version", int)
    if version not in (VERSION, VERSION_WITH_CHANGES):
        raise MalformedRecordError(
            faults.UNKNOWN_VERSION(version=str(version), first=VERSION, second=VERSION_WITH_CHANGES)
        )
    options = field(record, "rules", dict)
    players = field(record, "players", list)
    absent = [option for option in OPTIONS if option not in options]
    if absent:
        raise MalformedRecordError(faults.OPTIONS_MISSING(options=", ".join(absent)))
    if not all(isinstance(player, str) for player in players):
        raise MalformedRecordError(faults.PLAYERS_NOT_NAMES())
    try:
        rules = Rules().with_options(options)
        rules.sides(len(players))
    except RulesError as error:
        raise MalformedRecordError(faults.RULES_REFUSED(reason=error.args[0])) from None
    seed = None if record.get("seed") is None else field(record, "seed", str)
    changes = _read_changes(record, rules, len(players)) if version == VERSION_WITH_CHANGES else None
    return Header(rules, players, seed, changes)


def _read_changes(record: dict[str, Any], rules: Rules, players: int) -> Changes:
    values = field(record, "changes", dict)
    where = faults.THE_CHANGES()
    changes = Changes(
        first_rounds=field(values, "first_rounds", list, where),
        left_after=field(values, "left_after", list, where),
        last_round=member(values, "last_round", where),
        redealt=field(values, "redealt", list, where),
    )
    if len(changes.first_rounds) != players or len(changes.left_after) != players:
        raise MalformedRecordError(at(where, faults.SEATS_MISSING()))
    _require_rounds("first_rounds", changes.first_rounds, least=1)
    _require_rounds("left_after", [each for each in changes.left_after if each is not None], least=0)
    _require_rounds("last_round", [] if changes.last_round is None else [changes.last_round], least=1)
    _require_rounds("redealt", changes.redealt, least=1)
    sides = rules.sides(players)
    if any(first != changes.first_rounds[seat % sides] for seat, first in enumerate(changes.first_rounds)):
        raise MalformedRecordError(at(where, faults.PARTNERS_APART()))
    try:
        Sheet(rules, players, late=changes.late_seats)
    except ImpossibleRoundError as error:
        raise MalformedRecordError(at(where, error.args[0])) from None
    return changes


def _require_rounds(key: str, values: Sequence[Any], *, least: int) -> None:
    for value in values:
        if type(value) is not int or value < least:
            raise MalformedRecordError(
                at(faults.THE_CHANGES(), faults.NOT_A_ROUND(key=key, found=shown(value)))
            )
