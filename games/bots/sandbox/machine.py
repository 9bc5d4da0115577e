"""One running interpreter, with its fuel and its memory. Nothing that it says is trusted."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from wasmtime import Engine, Store, Trap, WasmtimeError

from games.bots import faults
from games.bots.sandbox.packing import pack_views
from games.messages import Message
from games.view import View

MAX_MEMORY = 64 * 2**20
MAX_REPLY = 2_000_000
# Starting a machine runs none of the bot's code, so it is given more fuel than it could use.
_STARTUP_FUEL = 2**40
_TRAPS = {"all fuel consumed": faults.OUT_OF_FUEL, "call stack exhausted": faults.TOO_DEEP}


class TrapError(faults.FaultError):
    """The bot broke its machine, which cannot be used again."""


class Machine(ABC):
    """Each language has a subclass. `load` and `choose` return a result, and what was printed meanwhile."""

    def __init__(self, engine: Engine) -> None:
        self._store = Store(engine)
        self._store.set_limits(memory_size=MAX_MEMORY)
        self._store.set_fuel(_STARTUP_FUEL)

    @staticmethod
    @abstractmethod
    def prepare() -> object:
        """Load what all machines of this language share. That is slow only the first time in a process."""

    @property
    def fuel(self) -> int:
        return self._store.get_fuel()

    def load(self, source: str, seed: str, output_left: int, fuel: int) -> tuple[Any, str]:
        request = json.dumps([source, seed, output_left])
        return self._run(lambda: self._load(request), fuel)

    def choose(self, views: Sequence[View], fuel: int) -> tuple[Any, str]:
        request = pack_views(views)
        return self._run(lambda: self._choose(request), fuel)

    def close(self) -> None:
        self._store.close()

    @abstractmethod
    def _load(self, request: str) -> str: ...

    @abstractmethod
    def _choose(self, request: bytes) -> str: ...

    def _run(self, call: Callable[[], str], fuel: int) -> tuple[Any, str]:
        self._store.set_fuel(fuel)
        try:
            reply = call()
        except (Trap, WasmtimeError) as error:
            raise TrapError(_trap_message(error)) from None
        try:
            match json.loads(reply[:MAX_REPLY]):
                case [result, str(printed)]:
                    return result, printed
        except (ValueError, RecursionError):
            pass
        raise TrapError(faults.GARBLED())


def _trap_message(error: Exception) -> Message:
    _, _, cause = str(error).rpartition("Caused by:")
    for trap, wording in _TRAPS.items():
        if trap in cause:
            return wording()
    return faults.CRASHED()
