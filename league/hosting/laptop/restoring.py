"""Restoring a backup from a page. A running site cannot be restored, so the file waits for the next start."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from league.core.errors import RefusedError
from league.hosting.backups import reading
from league.hosting.backups.writing import replacing


class Outcome(NamedTuple):
    is_restored: bool
    words: str


def _waiting_file() -> Path:
    return Path(settings.DATA_DIR, "backup-to-restore.zip")


def restore_at_next_start(backup: Path) -> None:
    """Keep a copy, since its drive may be pulled out, or the site's last backup may push it out of its folder."""
    try:
        with backup.open("rb") as source, replacing(_waiting_file()) as copy:
            shutil.copyfileobj(source, copy)
    except OSError as error:
        raise RefusedError(f"Cannot copy {backup}: {error.strerror}. Nothing was changed.") from None


def restore_if_waiting() -> Outcome | None:
    """Call this before the site starts."""
    if not _waiting_file().exists():
        return None
    try:
        restored = reading.restore(_waiting_file(), replace=True)
    except (RefusedError, OSError) as error:
        reason = str(error).replace(str(_waiting_file()), "The file")
        return Outcome(False, f"The backup was not restored. {reason}")
    finally:
        _waiting_file().unlink()
    if not os.environ.get("GARBAGE_SECRET_KEY"):
        settings.SECRET_KEY = restored.secret_key
    return Outcome(True, "The backup is restored. What it replaced is kept as a backup too, for 28 days.")
