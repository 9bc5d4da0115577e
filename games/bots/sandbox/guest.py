"""The program inside the sandbox. It is built into the component, and our own interpreter never runs it.

Nothing here confines a bot, which may undo all of it: WebAssembly does that. This only turns what would be
a bare trap into an exception with a line number.

A request is a pickle, spelled in Latin-1. A reply is JSON: [result, what was printed].
"""

import gc
import io
import json
import linecache
import os
import pickle
import random
import reprlib
import sys
import time
from collections.abc import Callable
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
_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
_FILE = "bot.py"
_MAX_MESSAGE = 500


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


def _answer(view: dict[str, Any]) -> Any:
    moves = view["moves"][:]  # the bot may change its own copy
    try:
        move = _bot.choose(view)
        if type(move) is type(moves[0]) and move in moves:
            return move
        message = f"choose returned {reprlib.repr(move):.80}, which is not one of the moves {moves}."
        return {"message": message, "line": None}
    except BaseException as error:
        return _fault(error)


def _reply(result: Any) -> str:
    printed, _output.kept = _output.kept, ""
    return _to_json([result, printed])


class WitWorld:
    def load(self, request: str) -> str:
        source, seed, _output.room = _from_pickle(request.encode("latin-1"))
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
        return _reply(list(map(_answer, _from_pickle(request.encode("latin-1")))))


_bot, _output = ModuleType("bot"), _Output()
_to_json, _from_pickle = json.JSONEncoder().encode, pickle.loads
for _name in MODULES + _NEEDED_LATER:
    import_module(_name)
gc.freeze()  # or each instance would pay fuel to search all these modules for garbage
