import os
import subprocess
from pathlib import Path

import pytest

from games.bots.sandbox import build
from games.bots.sandbox.machine import load_component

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


def test_of_two_builds_at_once_the_first_to_end_stays(monkeypatch, tmp_path):
    folder, builders = tmp_path / "sandbox", [b"fast", b"slow"]

    def compile_slowly(command, cwd, **options):
        Path(cwd, build.COMPILED).write_bytes(builders.pop())
        assert not build.is_built(folder)
        if builders:
            build.ensure_built(folder)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", compile_slowly)
    build.ensure_built(folder)
    assert build.compiled_path(folder).read_bytes() == b"fast"
    assert list(folder.iterdir()) == [build.compiled_path(folder).parent]
    assert os.name == "nt" or folder.stat().st_mode & 0o777 == 0o700


def test_a_failed_build_says_why_and_leaves_nothing(monkeypatch, tmp_path):
    compiler, folder = tmp_path / "compiler.py", tmp_path / "sandbox"
    compiler.write_text("raise SystemExit('no room')")
    monkeypatch.setattr(build, "_COMPILER", compiler)
    monkeypatch.setattr(build, "_key", build._key.__wrapped__)
    with pytest.raises(RuntimeError, match="no room"):
        build.ensure_built(folder)
    assert not list(folder.iterdir())


def test_a_changed_guest_needs_a_new_build(monkeypatch, tmp_path):
    guest = tmp_path / "guest.py"
    monkeypatch.setattr(build, "_GUEST", [guest])
    monkeypatch.setattr(build, "_key", build._key.__wrapped__)
    paths = []
    for text in ("old", "old", "new"):
        guest.write_text(text)
        paths.append(build.compiled_path(tmp_path))
    assert paths[0] == paths[1] != paths[2]
