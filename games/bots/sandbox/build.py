"""Building the one generic component, and keeping it. No upload is ever part of a build."""

import os
import shutil
import subprocess
import sys
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path
from wasmtime.component import Component

from games.bots.sandbox.compiler import COMPILED, new_engine

_COMPILER = Path(__file__).with_name("compiler.py")
_GUEST = [Path(__file__).with_name(name) for name in ("guest.py", "guest.wit")]


def default_folder() -> Path:
    if folder := os.environ.get("GARBAGE_SANDBOX_DIR"):
        return Path(folder)
    data = os.environ.get("GARBAGE_DATA_DIR") or user_data_path("garbage-league", appauthor=False)
    return Path(data, "sandbox")


def compiled_path(folder: Path) -> Path:
    return folder / _key() / COMPILED


def is_built(folder: Path) -> bool:
    return compiled_path(folder).is_file()


def ensure_built(folder: Path) -> None:
    """Build the component unless it is there. Of several processes that build at once, the first to end wins."""
    if is_built(folder):
        return
    # The file is machine code that we will run, so nobody else may write here.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="building-", dir=folder) as scratch:
        for file in _GUEST:
            shutil.copy(file, scratch)
        done = subprocess.run([sys.executable, "-P", _COMPILER], cwd=scratch, capture_output=True)
        if done.returncode:
            raise RuntimeError(f"Could not build the sandbox: {done.stderr.decode(errors='replace')}")
        finished = Path(scratch, "finished")
        finished.mkdir()
        compiled = Path(scratch, COMPILED).rename(finished / COMPILED)
        with compiled.open("r+b") as compiled_file:
            os.fsync(compiled_file.fileno())
        try:
            # Renaming a folder never replaces a full one, so a build that is in use stays.
            finished.rename(compiled_path(folder).parent)
        except OSError:
            if not is_built(folder):
                raise


@cache
def _key() -> str:
    """The name of a build's folder. It changes with anything that would change the build."""
    # Even an empty component records wasmtime's settings, the system and the processor's features.
    digest = sha256(Component(new_engine(), "(component)").serialize())
    digest.update(f"{version('wasmtime')} {version('componentize-py')}".encode())
    for file in (_COMPILER, *_GUEST):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:20]
