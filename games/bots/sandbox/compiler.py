"""Builds the component in the current folder, from the guest's files there. Run as a process of its own."""

import sys
from pathlib import Path

from wasmtime import Config, Engine
from wasmtime.component import Component

COMPILED = "sandbox.cwasm"


def new_engine(*, threads: bool = False) -> Engine:
    """Once a process has compiled with threads, its forked children hang if they compile."""
    config = Config()
    config.consume_fuel = True
    config.parallel_compilation = threads
    return Engine(config)


def _componentize() -> None:
    # Only the build needs this large library, and its one entry point reads the command line.
    from componentize_py import script  # type: ignore[import-untyped]

    sys.argv[1:] = ["-d", "guest.wit", "componentize", "--stub-wasi", "guest", "-o", "sandbox.wasm"]
    script()


def _compile() -> None:
    Path(COMPILED).write_bytes(Component.from_file(new_engine(threads=True), "sandbox.wasm").serialize())


STEPS = {"componentize": _componentize, "compile": _compile}

if __name__ == "__main__":
    STEPS[sys.argv[1]]()
