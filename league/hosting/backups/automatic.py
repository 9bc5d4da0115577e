"""The backups that `serve` makes by itself, since a laptop may hold a club's only copy."""

import datetime as dt
import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from league.clubs.models import User
from league.core.errors import RefusedError
from league.hosting.backups.writing import back_up

_MOST_KEPT = 7
_LONGEST_KEPT = dt.timedelta(days=28)
_A_DAY = dt.timedelta(days=1)
_LOOK_EVERY_SECONDS = 600
_FILE_NAME = "league-%Y-%m-%d-%H%M%S.zip"


#: Why the daily backup failed, until one succeeds. The pages run in the same process.
failure: dict[str, str] = {}


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def copies() -> dict[dt.datetime, Path]:
    """By when they were made, oldest first. Any other file in the folder is the host's own."""
    found = {}
    for path in sorted(folder().glob("league-*.zip")):
        with suppress(ValueError):
            found[dt.datetime.strptime(path.name, _FILE_NAME).replace(tzinfo=dt.UTC)] = path
    return found


def last_copy_expires() -> dt.datetime | None:
    """When all of the present copies are due to be deleted. None if there are none."""
    newest = max(copies(), default=None)
    return newest + _LONGEST_KEPT if newest else None


def back_up_before_migrating() -> None:
    executor = MigrationExecutor(connection)
    has_data = bool(executor.loader.applied_migrations)
    if has_data and executor.migration_plan(executor.loader.graph.leaf_nodes()):
        try:
            _make_copy()
        except OSError as error:
            raise RefusedError(
                f"Cannot make a backup in {folder()}: {error.strerror}. The upgrade needs one, so nothing was changed."
            ) from None


def keep_backing_up() -> None:
    def for_ever() -> None:
        while True:
            try:
                back_up_if_due()
                failure.clear()
            except Exception as error:
                failure["reason"] = str(error)
                logging.getLogger(__name__).exception("The daily backup failed, and will be tried again.")
            connection.close()
            time.sleep(_LOOK_EVERY_SECONDS)

    Thread(target=for_ever, daemon=True).start()


def back_up_if_due() -> None:
    """Old copies are deleted only once there is a fresh one."""
    newest = max(copies(), default=None)
    if newest is None or timezone.now() - newest >= _A_DAY:
        if not User.objects.exists():
            return
        _make_copy()
    for rank, (made_at, path) in enumerate(reversed(copies().items())):
        if rank >= _MOST_KEPT or timezone.now() - made_at >= _LONGEST_KEPT:
            path.unlink()


def _make_copy() -> None:
    folder().mkdir(mode=0o700, exist_ok=True)
    # A backup that Ctrl-C interrupted has left its draft.
    for draft in folder().glob(".backup-*"):
        shutil.rmtree(draft)
    back_up(folder() / timezone.now().strftime(_FILE_NAME))
