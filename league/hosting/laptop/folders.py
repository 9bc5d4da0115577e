"""Finding a folder or a file on the laptop. A browser's own picker never tells a page where something is."""

import os
import stat
import sys
from pathlib import Path
from typing import NamedTuple

import platformdirs
import psutil
from django.utils.translation import gettext as _

from league.core.errors import RefusedError
from league.core.reasons import reason_for

# Linux and macOS put memory sticks and other added drives under these.
_DRIVE_FOLDERS = ("/media/", "/run/media/", "/mnt/", "/Volumes/")
_MOST_LISTED = 500


class Listing(NamedTuple):
    folders: list[Path]
    files: list[Path]
    #: How many more there are than are listed.
    left_out: int


def places() -> list[Path]:
    """Return where to start looking: the user's own folders, and the drives that are plugged in."""
    own = [
        Path.home(),
        platformdirs.user_desktop_path(),
        platformdirs.user_documents_path(),
        platformdirs.user_downloads_path(),
    ]
    mounts = [partition.mountpoint for partition in psutil.disk_partitions()]
    drives = [Path(each) for each in mounts if sys.platform == "win32" or each.startswith(_DRIVE_FOLDERS)]
    # `Path.is_dir` would raise an error on a drive that cannot be read at the moment.
    return [path for path in dict.fromkeys([*own, *drives]) if os.path.isdir(path)]  # noqa: PTH112


def typed_path(text: str) -> Path:
    """Read a path as people paste it. Windows' Copy as path puts quotation marks around it."""
    path = Path(os.path.expanduser(text.strip().strip('"')))  # noqa: PTH111
    if not path.is_absolute() or "\0" in text:
        raise RefusedError(_("Give the whole path, such as %(path)s") % {"path": Path.home() / "Documents"})
    return Path(os.path.normpath(path))


def listing(folder: Path, file_ending: str = "") -> Listing:
    """List a folder's folders, and any files whose names have this ending."""
    try:
        with os.scandir(folder) as found:
            entries = sorted(filter(_is_shown, found), key=lambda entry: entry.name.casefold())
    except OSError as error:
        raise RefusedError(
            _("Cannot open %(path)s: %(reason)s") % {"path": folder, "reason": reason_for(error)}
        ) from None
    folders = [Path(entry) for entry in entries if os.path.isdir(entry)]  # noqa: PTH112
    files = [Path(entry) for entry in entries if file_ending and entry.name.lower().endswith(file_ending)]
    left_out = len(folders[_MOST_LISTED:]) + len(files[_MOST_LISTED:])
    return Listing(folders[:_MOST_LISTED], files[:_MOST_LISTED], left_out)


def _is_shown(entry: "os.DirEntry[str]") -> bool:
    if (
        sys.platform == "win32"
        and entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN
    ):
        return False
    # A name that is not valid text cannot be put in a page.
    return not entry.name.startswith(".") and entry.name.isprintable()


def make_folder(parent: Path, name: str) -> Path:
    if not name or name.startswith(".") or Path(name).name != name or not name.isprintable():
        raise RefusedError(_("A folder's name cannot be empty, start with a dot or have a slash in it."))
    try:
        (parent / name).mkdir(exist_ok=True)
    except OSError as error:
        raise RefusedError(
            _("Cannot make %(path)s: %(reason)s") % {"path": parent / name, "reason": reason_for(error)}
        ) from None
    return parent / name


def require_writable(folder: Path) -> None:
    probe = folder / f".garbage-league-{os.getpid()}"
    try:
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise RefusedError(
            _("Cannot write to %(path)s: %(reason)s") % {"path": folder, "reason": reason_for(error)}
        ) from None
