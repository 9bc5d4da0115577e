"""Building the one generic component, and keeping it. No upload is ever part of a build."""

import os
import shutil
import subprocess
import sys
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_data_path
from wasmtime.component import Component

from games.bots.sandbox.compiler import COMPILED, STEPS, new_engine
from games.errors import GarbageError
from games.messages import Wording

NO_COMPILER = Wording(
    "no_python_bots",
    "Python bots cannot run here, because componentize-py is not installed. JavaScript and remote bots can.",
)
_COMPILER = Path(__file__).with_name("compiler.py")
_GUEST = [Path(__file__).with_name(name) for name in ("guest.py", "guest.wit")]


def default_folder() -> Path:
    if folder := os.environ.get("GARBAGE_SANDBOX_DIR", "").strip():
        return Path(folder).expanduser()
    data = os.environ.get("GARBAGE_DATA_DIR", "").strip() or user_data_path("garbage-league", appauthor=False)
    return Path(data, "sandbox").expanduser()


def can_be_built() -> bool:
    """The compiler has no build for Windows on ARM or for musl, and a site can be installed without it."""
    return find_spec("componentize_py") is not None


def compiled_path(folder: Path) -> Path:
    return folder / _key() / COMPILED


def is_built(folder: Path) -> bool:
    return can_be_built() and compiled_path(folder).is_file()


def ensure_built(folder: Path) -> None:
    """Build the component unless it is there. A build takes much memory, so any other process waits for it."""
    if is_built(folder):
        return
    if not can_be_built():
        raise GarbageError(NO_COMPILER())
    # The file is machine code that we will run, so nobody else may write here.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / "build.lock"):
        if not is_built(folder):
            _build(folder)


def _build(folder: Path) -> None:
    for interrupted in folder.glob("building-*"):
        shutil.rmtree(interrupted, ignore_errors=True)
    with TemporaryDirectory(prefix="building-", dir=folder) as scratch:
        for file in _GUEST:
            shutil.copy(file, scratch)
        # Each step has a process of its own, so that the first one's memory is free for the second.
        for step in STEPS:
            command = [sys.executable, "-P", str(_COMPILER), step]
            done = subprocess.run(command, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True)
            if done.returncode:
                raise RuntimeError(f"Could not build the sandbox: {done.stderr.decode(errors='replace')}")
        compiled = Path(scratch, COMPILED)
        with compiled.open("r+b") as compiled_file:
            os.fsync(compiled_file.fileno())
        compiled_path(folder).parent.mkdir(exist_ok=True)
        compiled.rename(compiled_path(folder))


@cache
def _key() -> str:
    """The name of a build's folder. It changes with anything that would change the build."""
    # Even an empty component records wasmtime's settings, the system and the processor's features.
    digest = sha256(Component(new_engine(), "(component)").serialize())
    digest.update(f"{version('wasmtime')} {version('componentize-py')}".encode())
    for file in (_COMPILER, *_GUEST):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:20]
