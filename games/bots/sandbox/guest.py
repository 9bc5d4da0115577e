"""The program inside the sandbox. It is built into the component, and our own interpreter never runs it.

Nothing here confines a bot, which may undo all of it: WebAssembly does that. This only turns what would be
a bare trap into an exception with a line number.

A request to load is JSON, and a request to choose is what packing.py makes, spelled in Latin-1.
A reply is JSON: [result, what was printed]. guest.js does the same for JavaScript.
"""

import gc
import io
import json
import linecache
import os
import pprint
import random
import reprlib
import sys
import time
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

MODULES = (
    "abc", "array", "bisect", "collections", "contextlib", "copy", "dataclasses", "decimal", "enum",
    "fractions", "functools", "heapq", "itertools", "json", "math", "numbers", "operator", "pprint", "random",
    "re", "statistics", "string", "struct", "textwrap", "traceback", "types", "typing",
)  # fmt: skip
# Python and the modules above import these only once they need them, which would be too late.
_NEEDED_LATER = (
    "__future__", "_sha2", "_suggestions", "ast", "difflib", "encodings.ascii", "encodings.latin_1",
    "encodings.unicode_escape", "unicodedata", "warnings", "weakref",
)  # fmt: skip
_WHOLE_VIEW_METHODS = (
    "__contains__", "__eq__", "__ior__", "__iter__", "__len__", "__ne__", "__or__", "__repr__", "__reversed__",
    "__ror__", "__delitem__", "clear", "copy", "get", "items", "keys", "pop", "popitem", "setdefault", "update",
    "values",
)  # fmt: skip
_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
_FILE = "bot.py"
_MAX_MESSAGE = 500
_MAX_LAYOUT = 10
_CELLS_PER_SIDE = 2 * _MAX_LAYOUT


class _Output(io.TextIOBase):
    room = 0
    kept = ""

    def write(self, text: str) -> int:
        self.kept += text[: self.room]
        self.room = max(0, self.room - len(text))
        return len(text)


class _NoMoreModules:
    def find_spec(self, name: str, *_: object) -> NoReturn:
        raise ModuleNotFoundError(f"{name} is not in the sandbox. A bot can import {', '.join(MODULES)}.")


def _refuse(what: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise PermissionError(f"A bot has no {what}.")

    return refuse


def _audit(event: str, _: object) -> None:
    # Also stops the compiler, which opens the file named in a syntax error to quote it.
    if event == "open":
        raise PermissionError("A bot has no files.")


def _seed_random(seed: str) -> None:
    """Seed `random`, and any generator that the bot makes or reseeds with no seed of its own."""
    spare, plain_seed = random.Random(seed), random.Random.seed

    def seed_or_spare(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(self, spare.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed_or_spare  # type: ignore[method-assign]
    random.seed = seed_or_spare.__get__(vars(random)["_inst"])
    random.seed()


def _close_the_doors() -> None:
    sys.stdout = sys.stderr = _output
    sys.stdin = io.StringIO()
    sys.meta_path[:] = [_NoMoreModules()]
    sys.addaudithook(_audit)
    for name in ("sleep", *_CLOCKS, *(f"{clock}_ns" for clock in _CLOCKS)):
        setattr(time, name, _refuse("clock"))
    for name in ("stat", "lstat", "listdir", "scandir"):
        setattr(os, name, _refuse("files"))


def _fault(error: BaseException) -> dict[str, Any]:
    line, step = None, error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == _FILE:
            line = step.tb_lineno
        step = step.tb_next
    error.__traceback__ = None  # frees the bot's local variables, which may be what filled the memory
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        line, detail = error.lineno, error.msg
    elif isinstance(error, MemoryError):
        detail = "The bot ran out of memory."
    elif isinstance(error, SystemExit):
        detail = "The bot tried to exit."
    else:
        detail = str(error)
    message = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
    return {"message": message[:_MAX_MESSAGE], "line": line}


def _whole_view(header: bytes, record: bytes) -> dict[str, Any]:
    table = _table(header)
    moves, _, numbers, face_up, hands, discards, stock_seen, cleared, _ = record.split(b"\xff")
    own_seat, stock_size, round_number, starter, *totals = numbers
    players = len(hands)
    has_pairs = table["teams"]
    sides = players // 2 if has_pairs else players

    seats = []
    for seat in (*range(own_seat, players), *range(own_seat)):
        size, points, layouts_cleared = totals[seat::players]
        start = _CELLS_PER_SIDE * (seat % sides)
        layout = [*face_up[start : start + size]]
        if has_pairs:
            layout += face_up[start + _MAX_LAYOUT : start + _MAX_LAYOUT + size]
        # At an online table, a seat has no layout if its player has left or has yet to join.
        if size:
            seats.append(
                {
                    "seat": seat + 1,
                    "size": size,
                    "layout": layout,
                    "hand": hands[seat],
                    "points": points,
                    "layouts_cleared": layouts_cleared,
                }
            )
    you, *rivals = seats
    partner = rivals.pop(len(rivals) // 2) if has_pairs else None

    unseen = table["copies"][:]
    for rank in (face_up + hands + discards).replace(b"\0", b""):
        unseen[rank] -= 1
    return {
        "version": table["version"],
        "choice": "wild" if moves else "draw",
        "moves": [*moves] or ["stock", "discard"],
        "card": hands[own_seat] if moves else discards[-1],
        "you": you,
        "rivals": rivals,
        "partner": partner,
        "discards": [*discards],
        "unseen": unseen,
        "stock_size": stock_size,
        "stock_seen": [*stock_seen],
        "round": round_number,
        "starter": starter + 1,
        "cleared": [seat + 1 for seat in cleared],
        "rules": table["rules"],
    }


@lru_cache(maxsize=1)
def _table(header: bytes) -> Any:
    return _from_json(header.decode())


class _View(dict[str, Any]):
    """A view that starts with the keys that most decisions need. Anything but reading those unpacks the rest."""

    __slots__ = ("_packed",)
    _packed: tuple[bytes, bytes] | None

    def __missing__(self, key: str) -> Any:
        if not getattr(self, "_packed", None):
            raise KeyError(key)
        self._unpack()
        return self[key]

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)

    def _unpack(self) -> None:
        if packed := getattr(self, "_packed", None):
            self._packed = None
            whole = _whole_view(*packed)
            # The bot may have changed a key already, or be holding one of its lists.
            whole.update(dict.items(self))
            dict.clear(self)
            dict.update(self, whole)


def _after_unpacking(method: Callable[..., Any]) -> Callable[..., Any]:
    def unpack_first(*arguments: Any, **keywords: Any) -> Any:
        for argument in arguments:
            if isinstance(argument, _View):
                argument._unpack()
        return method(*arguments, **keywords)

    return unpack_first


def _answer(header: bytes, record: bytes) -> Any:
    # The bot gets a copy of the moves, since it may change them.
    if record[0] == 0xFF:
        moves: list[Any] = ["stock", "discard"]
        view = _View({"choice": "draw", "moves": moves[:]})
    else:
        positions, unseen, _ = record.split(b"\xff", 2)
        moves = [*positions]
        view = _View({"choice": "wild", "moves": moves[:], "unseen": [*unseen]})
    view._packed = header, record
    try:
        move = _bot.choose(view)
        if type(move) is type(moves[0]) and move in moves:
            return move
        message = f"choose returned {reprlib.repr(move):.80}, which is not one of the moves {moves}."
        if move is None:
            message += " Is a return missing?"
        return {"message": message, "line": None}
    except BaseException as error:
        return _fault(error)


def _reply(result: Any) -> str:
    printed, _output.kept = _output.kept, ""
    return _to_json([result, printed])


class WitWorld:
    def load(self, request: str) -> str:
        source, seed, _output.room = _from_json(request)
        _close_the_doors()
        _seed_random(seed)
        linecache.cache[_FILE] = (len(source), None, source.splitlines(keepends=True), _FILE)
        sys.modules[_bot.__name__] = _bot
        try:
            exec(compile(source, _FILE, "exec"), vars(_bot))
        except BaseException as error:
            return _reply(_fault(error))
        if not callable(vars(_bot).get("choose")):
            return _reply({"message": "The file must define a function choose(view).", "line": None})
        return _reply(None)

    def choose(self, request: str) -> str:
        header, *records = request.encode("latin-1").split(b"\xfe")
        return _reply([_answer(header, record) for record in records])


_bot, _output = ModuleType("bot"), _Output()
_to_json, _from_json = json.JSONEncoder().encode, json.JSONDecoder().decode
for _name in _WHOLE_VIEW_METHODS:
    setattr(_View, _name, _after_unpacking(getattr(dict, _name)))
# pprint chooses how to lay a value out by its `__repr__`.
_layouts = pprint.PrettyPrinter._dispatch  # type: ignore[attr-defined]
_layouts[_View.__repr__] = _layouts[dict.__repr__]
# A bot's errors name the view's type.
_View.__name__ = "dict"
for _name in MODULES + _NEEDED_LATER:
    import_module(_name)
gc.freeze()  # or each instance would pay fuel to search all these modules for garbage
