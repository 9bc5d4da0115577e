"""The machine for Python bots: CPython and guest.py, built into one component that imports nothing."""

import sys
from functools import cache
from pathlib import Path

from wasmtime.component import Component, Linker

from games.bots.sandbox.build import compiled_path, default_folder, ensure_built
from games.bots.sandbox.compiler import new_engine
from games.bots.sandbox.machine import Machine


@cache
def load_component(folder: Path) -> tuple[Linker, Component]:
    ensure_built(folder)
    engine = new_engine()
    if sys.platform == "win32":
        # Mapping the file shares it between workers, but fails under Wine, and we have no other Windows to test on.
        return Linker(engine), Component.deserialize(engine, compiled_path(folder).read_bytes())
    return Linker(engine), Component.deserialize_file(engine, str(compiled_path(folder)))


class PythonMachine(Machine):
    @staticmethod
    def prepare() -> tuple[Linker, Component]:
        return load_component(default_folder())

    def __init__(self) -> None:
        linker, component = self.prepare()
        super().__init__(linker.engine)
        instance = linker.instantiate(self._store, component)
        self._functions = {name: instance.get_func(self._store, name) for name in ("load", "choose")}

    def _load(self, request: str) -> str:
        return self._call("load", request)

    def _choose(self, request: bytes) -> str:
        return self._call("choose", request.decode("latin-1"))

    def _call(self, name: str, request: str) -> str:
        function = self._functions[name]
        assert function is not None
        reply: str = function(self._store, request)
        function.post_return(self._store)
        return reply
