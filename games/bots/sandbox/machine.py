"""One running copy of the component, with its fuel and its memory. Nothing that it says is trusted."""

import json
import pickle
import sys
from functools import cache
from pathlib import Path
from typing import Any

from wasmtime import Store, WasmtimeError
from wasmtime.component import Component, Linker

from games.bots.sandbox.build import compiled_path, ensure_built
from games.bots.sandbox.compiler import new_engine

MAX_MEMORY = 64 * 2**20
MAX_REPLY = 2_000_000
# Starting a machine runs none of the bot's code, so it is given more fuel than it could use.
_STARTUP_FUEL = 2**40
GARBLED_MESSAGE = "The bot interfered with the sandbox's replies."

_TRAP_MESSAGES = {
    "all fuel consumed": "The bot ran out of fuel: it loops for ever, or thinks for too long.",
    "call stack exhausted": "The bot recursed too deeply.",
}
_OTHER_TRAP_MESSAGE = "The bot crashed: it ran out of memory, or reached for something outside the sandbox."


class TrapError(Exception):
    """The bot broke its machine, which cannot be used again."""


@cache
def load_component(folder: Path) -> tuple[Linker, Component]:
    ensure_built(folder)
    engine = new_engine()
    if sys.platform == "win32":
        # Mapping the file shares it between workers, but fails under Wine, and we have no other Windows to test on.
        return Linker(engine), Component.deserialize(engine, compiled_path(folder).read_bytes())
    return Linker(engine), Component.deserialize_file(engine, str(compiled_path(folder)))


class Machine:
    def __init__(self, linker: Linker, component: Component) -> None:
        self._store = Store(linker.engine)
        self._store.set_limits(memory_size=MAX_MEMORY)
        self._store.set_fuel(_STARTUP_FUEL)
        instance = linker.instantiate(self._store, component)
        self._functions = {name: instance.get_func(self._store, name) for name in ("load", "choose")}

    @property
    def fuel(self) -> int:
        return self._store.get_fuel()

    def call(self, name: str, request: object, fuel: int) -> tuple[Any, str]:
        """The result of one of the guest's functions, and what was printed meanwhile."""
        function = self._functions[name]
        assert function is not None
        self._store.set_fuel(fuel)
        # The guest loads a pickle far faster than JSON. Its reply is JSON, because unpickling it would be unsafe.
        pickled_request = pickle.dumps(request, protocol=5).decode("latin-1")
        try:
            reply = function(self._store, pickled_request)
            function.post_return(self._store)
        except WasmtimeError as error:
            raise TrapError(_trap_message(error)) from None
        try:
            match json.loads(reply[:MAX_REPLY]):
                case [result, str(printed)]:
                    return result, printed
        except (ValueError, RecursionError):
            pass
        raise TrapError(GARBLED_MESSAGE)

    def close(self) -> None:
        self._store.close()


def _trap_message(error: WasmtimeError) -> str:
    _, _, cause = str(error).rpartition("Caused by:")
    for trap, message in _TRAP_MESSAGES.items():
        if trap in cause:
            return message
    return _OTHER_TRAP_MESSAGE
