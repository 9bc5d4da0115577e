import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from games.bots.sandbox import build
from games.bots.sandbox.python import load_component

pytestmark = pytest.mark.slow


def test_the_component_imports_nothing():
    linker, component = load_component(build.default_folder())
    assert not component.type.imports(linker.engine)


def test_the_folder_follows_the_settings(monkeypatch):
    monkeypatch.setenv("GARBAGE_DATA_DIR", "data")
    monkeypatch.setenv("GARBAGE_SANDBOX_DIR", "shared")
    assert build.default_folder() == Path("shared")
    monkeypatch.delenv("GARBAGE_SANDBOX_DIR")
    assert build.default_folder() == Path("data/sandbox")


def test_a_second_build_waits_for_the_first_and_uses_it(monkeypatch, tmp_path):
    folder, steps = tmp_path / "sandbox", []

    def compile_slowly(command, cwd, **options):
        steps.append(command[-1])
        time.sleep(0.1)
        Path(cwd, build.COMPILED).write_bytes(b"built")
        assert not build.is_built(folder)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", compile_slowly)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(build.ensure_built, [folder, folder]))
    assert steps == list(build.STEPS)
    assert build.compiled_path(folder).read_bytes() == b"built"
    assert not list(folder.glob("building-*"))
    assert os.name == "nt" or folder.stat().st_mode & 0o777 == 0o700


def test_a_failed_build_says_why_and_leaves_nothing(monkeypatch, tmp_path):
    compiler, folder = tmp_path / "compiler.py", tmp_path / "sandbox"
    compiler.write_text("raise SystemExit('no room')")
    monkeypatch.setattr(build, "_COMPILER", compiler)
    monkeypatch.setattr(build, "_key", build._key.__wrapped__)
    with pytest.raises(RuntimeError, match="no room"):
        build.ensure_built(folder)
    assert {path.name for path in folder.iterdir()} <= {"build.lock"}


def test_a_changed_guest_needs_a_new_build(monkeypatch, tmp_path):
    guest = tmp_path / "guest.py"
    monkeypatch.setattr(build, "_GUEST", [guest])
    monkeypatch.setattr(build, "_key", build._key.__wrapped__)
    paths = []
    for text in ("old", "old", "new"):
        guest.write_text(text)
        paths.append(build.compiled_path(tmp_path))
    assert paths[0] == paths[1] != paths[2]
