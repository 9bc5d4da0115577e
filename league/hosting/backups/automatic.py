"""The backups that the site makes by itself, since it may hold a club's only copy."""

import datetime as dt
import logging
import shutil
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Count, Max
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock

from games.messages import Message, Wording
from league.clubs.audit import Action
from league.clubs.models import AuditEntry, User
from league.competitions.models import Competition
from league.core.errors import RefusedError
from league.core.json_files import JsonFile
from league.core.reasons import quoted, reason_for
from league.core.words import date_in_words
from league.hosting.backups import copies, writing
from league.hosting.backups.copies import Copy, Occasion
from league.hosting.laptop.records import Choices

logger = logging.getLogger(__name__)

_A_DAY = dt.timedelta(days=1)
# Translators: The reason is a whole sentence.
_NEEDED_FIRST = Wording(
    "backup_needed_first",
    "Cannot make a backup in %(path)s: %(reason)s One is needed first, so nothing was changed.",
)
_NO_SECOND_FOLDER = Wording(
    "backup_no_second_folder", "The folder is not there. Plug in its drive, or make it."
)


@dataclass
class Notes(JsonFile):
    """What the automatic backups remember between runs. It is in a file, since pages may run in another process."""

    FILE_NAME = "backup-notes.json"

    #: This stands for the nights and competitions that had ended when the last backup was begun.
    endings: str = ""
    #: Why the last backup failed, as a message's code and values. It is empty once one has succeeded.
    failure: dict[str, Any] = field(default_factory=dict)
    #: Why the last copy to the second folder failed.
    second_failure: dict[str, Any] = field(default_factory=dict)
    #: When each backup that is dated in the future was first seen, by its file's name, in ISO 8601.
    first_seen: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.failure = _as_a_code(self.failure)
        self.second_failure = _as_a_code(self.second_failure)

    @property
    def why_it_fails(self) -> Message | None:
        return Message.from_json(self.failure) if self.failure else None

    @property
    def why_copying_fails(self) -> Message | None:
        return Message.from_json(self.second_failure) if self.second_failure else None


def _as_a_code(failure: dict[str, Any] | str) -> dict[str, Any]:
    """Read a failure that an earlier release noted in English. The next try replaces it."""
    if isinstance(failure, dict):
        return failure
    return quoted(failure).as_json() if failure else {}


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def second_folder() -> Path | None:
    """Return the folder that gets a copy of every backup. GARBAGE_BACKUP_DIR overrules one chosen on This laptop."""
    chosen = Choices.load(settings.DATA_DIR).backup_folder
    return settings.SECOND_BACKUP_DIR or (Path(chosen) if chosen else None)


def latest() -> Copy | None:
    """Return the newest backup, passing over any that is dated in the future."""
    past = [copy for copy in copies.in_folder(folder()) if not copy.is_from_the_future]
    return past[-1] if past else None


def last_copy_expires() -> dt.datetime | None:
    """Return when all of the present backups will have expired, or None if there are none."""
    present = copies.in_folder(folder())
    if not present:
        return None
    return min(present[-1].made_at, timezone.now()) + copies.LONGEST_KEPT


def back_up_before_migrating() -> None:
    executor = MigrationExecutor(connection)
    has_data = bool(executor.loader.applied_migrations)
    if has_data and executor.migration_plan(executor.loader.graph.leaf_nodes()):
        back_up_before(Occasion.UPGRADE)


def back_up_before(occasion: Occasion) -> Path:
    """Keep a copy of what is about to be changed, or refuse the change."""
    try:
        with _lock():
            return _make_copy(occasion)
    except OSError as error:
        raise RefusedError(_NEEDED_FIRST(path=str(folder()), reason=reason_for(error))) from None


def catch_up(*, is_stopping: bool = False) -> None:
    """Make a backup if one is due, and bring the second folder up to date. Failures are noted for the host."""
    with _lock():
        noted = Notes.load(settings.DATA_DIR)
        try:
            _back_up_if_due(noted, is_stopping=is_stopping)
            noted.failure = {}
        except Exception as error:
            reason = reason_for(error)
            if reason != noted.why_it_fails:
                logger.exception("The automatic backup failed, and will be tried again.")
            noted.failure = reason.as_json()
        try:
            _fill_second_folder(noted)
            noted.second_failure = {}
        except (OSError, RefusedError) as error:
            reason = reason_for(error)
            if reason != noted.why_copying_fails or is_stopping:
                logger.error("Cannot copy backups to %s: %s", second_folder(), reason)
            noted.second_failure = reason.as_json()
        noted.save(settings.DATA_DIR)


def _lock() -> FileLock:
    """Return the lock on the backups. Several schedulers may share the data folder, and only one may work on them."""
    return FileLock(Path(settings.DATA_DIR, "backup.lock"))


def _back_up_if_due(noted: Notes, *, is_stopping: bool) -> None:
    if not User.objects.exists():
        return
    # This is read before the backup begins, so that a night which ends meanwhile gets another.
    endings = _endings()
    newest = latest()
    is_stale = newest is None or timezone.now() - newest.made_at >= _A_DAY
    if is_stopping or is_stale or endings != noted.endings:
        _make_copy(Occasion.ROUTINE)
        noted.endings = endings
    present = copies.in_folder(folder())
    now = timezone.now().isoformat()
    future = [copy.path.name for copy in present if copy.is_from_the_future]
    noted.first_seen = {name: noted.first_seen.get(name, now) for name in future}
    for copy in _surplus(present, noted):
        copy.path.unlink()


def _endings() -> str:
    """Return text that changes whenever a night is closed or a competition finishes."""
    closings = AuditEntry.objects.filter(action=Action.NIGHT_CLOSED).order_by("-pk")
    finished = Competition.objects.aggregate(count=Count("finished_at"), last=Max("finished_at"))
    return f"{closings.values_list('pk', flat=True).first()} {finished['count']} {finished['last']}"


def _surplus(present: list[Copy], noted: Notes) -> list[Copy]:
    first_seen = {name: dt.datetime.fromisoformat(moment) for name, moment in noted.first_seen.items()}
    return copies.surplus(present, first_seen)


def _make_copy(occasion: Occasion) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    writing.remove_drafts(folder())
    # A name tells the time only to the second.
    while (path := copies.new_path(folder(), occasion)).exists():
        time.sleep(0.2)
    writing.back_up(path)
    return path


def _fill_second_folder(noted: Notes) -> None:
    second = second_folder()
    if second is None:
        return
    # Making the folder could put it on the machine's own disk, in the place where the drive should be.
    if not second.is_dir():
        raise RefusedError(_NO_SECOND_FOLDER())
    wanted = copies.in_folder(folder())
    wanted_names = {copy.path.name for copy in wanted}
    # Deleting comes first, or a drive that is full would never get room again.
    for copy in _surplus(copies.in_folder(second), noted):
        # The drive may also hold the backups of another site, such as the one on a laptop that was lost.
        if copy.path.name not in wanted_names and writing.is_of_this_site(copy.path):
            copy.path.unlink()
    for copy in reversed(wanted):
        target = second / copy.path.name
        if not target.exists() or target.stat().st_size != copy.path.stat().st_size:
            writing.remove_drafts(second)
            with copy.path.open("rb") as source, writing.replacing(target) as file:
                shutil.copyfileobj(source, file)


def about_backups() -> str:
    expires = last_copy_expires()
    if expires is None:
        return ""
    return _(
        "The site's automatic backups still have a copy. The last of them expires on "
        "%(date)s, and is deleted once the site has run on two days after that."
    ) % {"date": date_in_words(expires, "d MMMM y")}
