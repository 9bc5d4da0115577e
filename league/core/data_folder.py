"""The folder that holds a site's data, and the demo's folder inside it."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from platformdirs import user_data_path

from league.core import environment

DATABASE_NAME = "league.sqlite3"
_HOLDS_A_REAL_SITE = """
    SELECT EXISTS (SELECT 1 FROM clubs_user) AND NOT EXISTS (SELECT 1 FROM clubs_club WHERE is_demo)
"""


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
    """Change the environment, before the settings are read, so that the demo stays out of a real club's data."""
    os.environ.setdefault("GARBAGE_SIGNUPS", "open")
    folder = prepare()
    is_named = bool(environment.text("GARBAGE_DATA_DIR"))
    if is_named and not _holds_a_real_site(folder / DATABASE_NAME):
        return
    os.environ["GARBAGE_DATA_DIR"] = str(folder / "demo")
    os.environ.pop("GARBAGE_BACKUP_DIR", None)


def _holds_a_real_site(database: Path) -> bool:
    if not database.exists() or database.stat().st_size == 0:
        return False
    try:
        with closing(sqlite3.connect(database)) as connection:
            [is_real] = connection.execute(_HOLDS_A_REAL_SITE).fetchone()
    except sqlite3.Error:
        # A database that cannot be read may still be somebody's.
        return True
    return bool(is_real)
