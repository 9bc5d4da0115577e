"""The key that signs sessions and table links, as a site with no settings keeps it."""

import secrets
from pathlib import Path


def path_in(folder: Path) -> Path:
    return folder / "secret-key"


def stored(folder: Path) -> str:
    path = path_in(folder)
    if not path.exists() or not path.read_text("utf-8"):
        store(folder, secrets.token_urlsafe(50))
    return path.read_text("utf-8")


def store(folder: Path, key: str) -> None:
    path_in(folder).touch(mode=0o600)
    path_in(folder).write_text(key, "utf-8")
