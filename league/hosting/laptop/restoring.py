"""Restoring a backup from a page. A running site cannot be restored, so the file waits for the next start."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from games.messages import Message, Wording
from league.core.errors import RefusedError
from league.core.reasons import reason_for
from league.hosting.backups import reading
from league.hosting.backups.writing import replacing

# A restore happens as the site starts, before the host's language is known.
_RESTORED = Wording(
    "backup_restored", "The backup is restored. What it replaced is kept as a backup too, for 28 days."
)
# Translators: The reason is a whole sentence.
_NOT_RESTORED = Wording("backup_not_restored", "The backup was not restored. %(reason)s")
_DAMAGED = Wording(
    "backup_copy_damaged", "The file is damaged, or is no backup (%(reason)s). Nothing was changed."
)


class Outcome(NamedTuple):
    is_restored: bool
    words: Message


def _waiting_file() -> Path:
    return Path(settings.DATA_DIR, "backup-to-restore.zip")


def restore_at_next_start(backup: Path) -> None:
    """Keep a copy, since its drive may be pulled out, or the site's last backup may push it out of its folder."""
    try:
        with backup.open("rb") as source, replacing(_waiting_file()) as copy:
            shutil.copyfileobj(source, copy)
    except OSError as error:
        raise RefusedError(
            _("Cannot copy %(path)s: %(reason)s Nothing was changed.")
            % {"path": backup, "reason": reason_for(error)}
        ) from None


def restore_if_waiting() -> Outcome | None:
    """Call this before the site starts."""
    if not _waiting_file().exists():
        return None
    try:
        restored = reading.restore(_waiting_file(), replace=True)
    except (RefusedError, OSError) as error:
        reason = reason_for(error)
        if reason.code == reading.DAMAGED.code:
            # The host has never heard of the copy that it names.
            reason = _DAMAGED(reason=reason.values["reason"])
        return Outcome(False, _NOT_RESTORED(reason=reason))
    finally:
        _waiting_file().unlink()
    if not os.environ.get("GARBAGE_SECRET_KEY"):
        settings.SECRET_KEY = restored.secret_key
    return Outcome(True, _RESTORED())
