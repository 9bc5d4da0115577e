"""The automatic backups in a folder: how they are named, and which of them are kept."""

import datetime as dt
import re
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone

LONGEST_KEPT = dt.timedelta(days=28)
_LATEST_KEPT = 5
_TIME_FORMAT = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"league-(?P<time>[0-9-]{17})(?P<occasion>.*)\.zip")


class Occasion(StrEnum):
    """Why a backup was made. The value ends the file's name."""

    ROUTINE = ""
    UPGRADE = "-before-upgrade"
    RESTORE = "-before-restore"


class Copy(NamedTuple):
    made_at: dt.datetime
    occasion: Occasion
    path: Path

    @property
    def is_from_the_future(self) -> bool:
        """The clock was wrong when this copy was made, or it is wrong now."""
        return self.made_at > timezone.now()


def in_folder(folder: Path) -> list[Copy]:
    """Return a folder's automatic backups, oldest first. Any other file in it is the host's own."""
    found = []
    for path in sorted(folder.glob("league-*.zip")):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made_at = dt.datetime.strptime(name["time"], _TIME_FORMAT).replace(tzinfo=dt.UTC)
                found.append(Copy(made_at, Occasion(name["occasion"]), path))
    return found


def new_path(folder: Path, occasion: Occasion) -> Path:
    return folder / f"league-{timezone.now():{_TIME_FORMAT}}{occasion}.zip"


def surplus(copies: list[Copy], first_seen: Mapping[str, dt.datetime]) -> list[Copy]:
    """Return the copies to delete. Keep the latest few, each day's last, and all that an upgrade or a restore made.

    None is kept for long, so that erased names do not stay for ever. The age of one that is dated in the future
    counts from when it was `first_seen`, by its file's name.
    """
    future = [copy for copy in copies if copy.is_from_the_future]
    past = [copy for copy in copies if copy not in future]
    last_of_each_day = list({copy.made_at.date(): copy for copy in past}.values())
    kept = {*future, *past[-_LATEST_KEPT:], *last_of_each_day}
    kept |= {copy for copy in past if copy.occasion != Occasion.ROUTINE}
    if len(last_of_each_day) > 1:
        # Ages are counted up to the previous day with a backup, since today's date may come from a wrong clock.
        cutoff = last_of_each_day[-2].made_at - LONGEST_KEPT
        kept = {copy for copy in kept if first_seen.get(copy.path.name, copy.made_at) > cutoff}
    return [copy for copy in copies if copy not in kept]
