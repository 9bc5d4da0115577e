"""The machine for JavaScript bots: QuickJS, as the WebAssembly module that the package quickjs-rs ships.

That package's Python is not used, because it has no fuel, and gives the module the real clock and terminal. Here every
import of the module does nothing and returns 0, so no call can leave the sandbox. The module's functions are not a
public interface, which is why pyproject.toml asks for one exact version.
"""

import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from threading import Lock
from typing import Any

from wasmtime import Engine, Linker, Memory, Module

from games.bots import faults
from games.bots.sandbox.compiler import new_engine
from games.bots.sandbox.machine import MAX_REPLY, Machine, TrapError

_GUEST = Path(__file__).with_name("guest.js")
_ASKING = Path(__file__).with_name("asking.wat")
_THREE_HANDLES = 12  # bytes
_compiling = Lock()
_BEFORE_AN_EXPRESSION = re.compile(r"\breturn +(?=[^\s;}/])|\b(?:if|while|switch) *\(")
_BEFORE_A_STATEMENT = re.compile(r"^[ \t]*(?=(?:let|const|var|for)\b)", re.MULTILINE)


def with_positions(source: str) -> str:
    """Return a copy of a bot whose errors have exact lines. It is only for finding a line, and never plays.

    QuickJS records a position at calls, operators and bare expressions, and reports an error at the last one that it
    recorded. So this adds a sum that does nothing to each other kind of statement.
    """
    source = _BEFORE_AN_EXPRESSION.sub(r"\g<0>0+0,", source)
    return _BEFORE_A_STATEMENT.sub(r"\g<0>0+0;", source)


@cache
def _modules() -> tuple[Engine, Module, Module]:
    """Compile QuickJS and asking.wat. That takes about a second, so each process does it, and nothing is stored."""
    engine = new_engine()
    quickjs = distribution("quickjs-rs").locate_file("quickjs_rs/_guest.wasm")
    return engine, Module.from_file(engine, str(quickjs)), Module.from_file(engine, _ASKING)


class JavaScriptMachine(Machine):
    @staticmethod
    def prepare() -> tuple[Engine, Module, Module]:
        with _compiling:
            return _modules()

    def __init__(self) -> None:
        engine, quickjs, asking = self.prepare()
        super().__init__(engine)
        store = self._store
        linker = Linker(engine)
        linker.define_unknown_imports_as_default_values(store, quickjs)
        instance = linker.instantiate(store, quickjs)
        linker.define_instance(store, "quickjs", instance)
        exports: Any = instance.exports(store)
        self._quickjs = exports
        self._ask: Any = linker.instantiate(store, asking).exports(store)["ask"]
        self._memory: Memory = self._quickjs["memory"]
        self._slots = self._quickjs["qjs_alloc"](store, _THREE_HANDLES)
        self._buffer = 0
        self._buffer_size = 0

        guest = _GUEST.read_bytes()
        if self._quickjs["eval_code"](store, self._copy_in(guest), len(guest), self._slots):
            raise RuntimeError("QuickJS could not run guest.js.")

    def _load(self, request: str) -> str:
        return self._choose(request.encode())

    def _choose(self, request: bytes) -> str:
        start, length = self._ask(self._store, self._slots, self._copy_in(request), len(request))
        return self._memory.read(self._store, start, start + min(length, MAX_REPLY)).decode(errors="replace")

    def _copy_in(self, data: bytes) -> int:
        """Copy data into the machine's memory, and return its address there."""
        if len(data) > self._buffer_size:
            self._quickjs["qjs_free"](self._store, self._buffer, self._buffer_size)
            self._buffer_size = 2 * len(data)
            self._buffer = self._quickjs["qjs_alloc"](self._store, self._buffer_size)
        if not 0 < self._buffer <= self._memory.data_len(self._store) - len(data):
            raise TrapError(faults.CRASHED())
        self._memory.write(self._store, data, self._buffer)
        return self._buffer
