"""The folder that holds a site's data: finding it, the demo's folder inside it, and the file with the secret key."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from league.core import environment

DATABASE_NAME = "league.sqlite3"
_KEY_BYTES = 50


def prepare() -> Path:
    """Return the data folder, which is made if it is not there."""
    folder = environment.folder("GARBAGE_DATA_DIR") or user_data_path("garbage-league", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        environment.refuse(f"Cannot make {folder}: {error.strerror}. Set GARBAGE_DATA_DIR to another folder.")
    return folder.resolve()


def keep_private(database: Path) -> None:
    """Let only its owner read an SQLite database. The folder is left alone, since it may hold other things."""
    try:
        if not database.exists():
            database.touch(mode=0o600)
    except OSError as error:
        environment.refuse(f"Cannot make {database}: {error.strerror}. Check GARBAGE_DATA_DIR.")
    # SQLite gives a new log the database's own mode, but one may be left from an earlier run.
    for suffix in ("", "-wal", "-shm"):
        # A log may not exist, and a memory stick's file system has no modes to set.
        with suppress(OSError):
            Path(f"{database}{suffix}").chmod(0o600)


def switch_to_demo() -> None:
    """Change the environment, before the settings are read, so that the demo shares nothing with a real club."""
    os.environ["GARBAGE_DATA_DIR"] = str(prepare() / "demo")
    for name in ("DATABASE_URL", "REDIS_URL", "GARBAGE_BACKUP_DIR"):
        os.environ.pop(name, None)
    os.environ.setdefault("GARBAGE_SIGNUPS", "open")


def secret_key_path(folder: Path) -> Path:
    return folder / "secret-key"


def stored_secret_key(folder: Path) -> str:
    """Return the key that signs sessions and links when GARBAGE_SECRET_KEY is not set. Make one if there is none."""
    path = secret_key_path(folder)
    if not path.exists() or not path.read_text("utf-8"):
        store_secret_key(folder, secrets.token_urlsafe(_KEY_BYTES))
    return path.read_text("utf-8")


def store_secret_key(folder: Path, key: str) -> None:
    path = secret_key_path(folder)
    # The file is created first, so that only its owner can ever read the key.
    path.touch(mode=0o600)
    path.write_text(key, "utf-8")
