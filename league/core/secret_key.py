"""The file that holds the key for signing sessions and table links, when GARBAGE_SECRET_KEY is not set."""

import secrets
from pathlib import Path

_KEY_BYTES = 50


def path_in(folder: Path) -> Path:
    return folder / "secret-key"


def stored(folder: Path) -> str:
    """The key that is kept in the folder. A new one is made if there is none."""
    path = path_in(folder)
    if not path.exists() or not path.read_text("utf-8"):
        store(folder, secrets.token_urlsafe(_KEY_BYTES))
    return path.read_text("utf-8")


def store(folder: Path, key: str) -> None:
    path = path_in(folder)
    # The file is created first, so that only its owner can ever read the key.
    path.touch(mode=0o600)
    path.write_text(key, "utf-8")
