"""Bringing a place up to date: sending the files that have changed, and removing ours that should have gone.

A list of what was written is kept in the place itself. So it still holds after a restore, or a move to another site.
"""

import json
import posixpath
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from league.clubs.models import Club
from league.core.errors import RefusedError
from league.publishing import troubles
from league.publishing.places import Place
from league.publishing.rendering import File
from league.publishing.routes import FRONT_PAGE, could_be_ours

LIST = ".garbage-league.json"
_DRAFT = ".garbage-league.draft"
_PROBE = ".garbage-league.test"
_MOST_BYTES_IN_A_LIST = 30_000_000
# A connection that breaks loses the record of this many files at most, and they are sent again.
_FILES_BETWEEN_SAVES = 500
#: In place of a digest, this says that a file is ours, but may be missing or half written.
_UNSENT = ""


class Sent(NamedTuple):
    written: int
    removed: int
    unchanged: int


class Sync:
    def __init__(self, place: Place, club: Club) -> None:
        self._place = place
        self._club = sha256(club.uid.bytes).hexdigest()[:24]
        self._contents: dict[str, set[str]] = {}
        self._claim = ""
        self._digests = self._read_list()

    def claim(self, claim: str, *, may_take_over: bool) -> None:
        """A club that has moved is on two sites for a while, and only one of them may keep its pages."""
        if self._claim not in ("", claim) and not may_take_over:
            raise RefusedError(troubles.TAKEN_OVER())
        if self._claim != claim:
            self._claim = claim
            if self._digests:
                self._save_list()

    def check(self) -> None:
        """Refuse now a place that publishing would soon refuse."""
        self._refuse_to_overwrite([FRONT_PAGE])
        self._place.write(_PROBE, b"")
        self._place.remove(_PROBE)

    def send(self, files: Iterable[File]) -> Sent:
        # Nothing is sent until every page has been made. They wait on the disk, as there can be many thousands.
        with TemporaryDirectory(prefix="garbage-league-") as waiting:
            wanted, changed = self._set_aside_changed(files, Path(waiting))
            self._refuse_to_overwrite(changed)
            if changed:
                self._digests |= dict.fromkeys(changed, _UNSENT)
                self._save_list()
            # In reverse, most files arrive before the pages that link to them.
            for count, name in enumerate(reversed(changed), 1):
                self._write(name, Path(waiting, name).read_bytes())
                self._digests[name] = wanted[name]
                if count % _FILES_BETWEEN_SAVES == 0:
                    self._save_list()
        stale = self._digests.keys() - wanted.keys()
        self._remove(stale)
        if changed or stale:
            self._save_list()
        return Sent(len(changed), len(stale), len(wanted) - len(changed))

    def take_down(self) -> None:
        self._remove(set(self._digests))
        for name in filter(self._exists, (LIST, _DRAFT)):
            self._place.remove(name)

    def _set_aside_changed(self, files: Iterable[File], folder: Path) -> tuple[dict[str, str], list[str]]:
        wanted = {}
        changed = []
        for file in files:
            wanted[file.name] = file.digest
            if self._digests.get(file.name) != file.digest or not self._exists(file.name):
                changed.append(file.name)
                (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / file.name).write_bytes(file.content)
        return wanted, changed

    def _refuse_to_overwrite(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self._digests and self._exists(name):
                raise RefusedError(troubles.FILE_IN_THE_WAY(name=name))

    def _names_in(self, folder: str) -> set[str]:
        """Names are folded, since Windows and macOS take Index.html and index.html for one file."""
        if folder not in self._contents:
            self._contents[folder] = {name.lower() for name in self._place.names_in(folder)}
        return self._contents[folder]

    def _exists(self, name: str) -> bool:
        folder, file = posixpath.split(name.lower())
        return file in self._names_in(folder)

    def _note(self, name: str, *, exists: bool) -> None:
        folder, file = posixpath.split(name.lower())
        if exists:
            self._names_in(folder).add(file)
        else:
            self._names_in(folder).discard(file)

    def _write(self, name: str, content: bytes) -> None:
        self._make_folder(posixpath.dirname(name))
        self._place.write(name, content)
        self._note(name, exists=True)

    def _make_folder(self, folder: str) -> None:
        if folder and not self._exists(folder):
            self._make_folder(posixpath.dirname(folder))
            self._place.make_folder(folder)
            self._note(folder, exists=True)

    def _remove(self, names: set[str]) -> None:
        for name in names:
            if self._exists(name):
                self._place.remove(name)
                self._note(name, exists=False)
            del self._digests[name]
        for folder in sorted({posixpath.dirname(name) for name in names} - {""}, reverse=True):
            if self._exists(folder) and not self._place.names_in(folder):
                self._place.remove_folder(folder)
                self._note(folder, exists=False)

    def _read_list(self) -> dict[str, str]:
        name = next(filter(self._exists, (LIST, _DRAFT)), None)
        if name is None:
            return {}
        try:
            listed = json.loads(self._place.read(name, _MOST_BYTES_IN_A_LIST))
            club, digests = listed["club"], dict(listed["files"].items())
            self._claim = listed["claim"]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            # A draft with no list beside it was cut short before any page was sent.
            if name == _DRAFT:
                return {}
            raise RefusedError(troubles.LIST_DAMAGED(name=LIST)) from None
        if club != self._club:
            raise RefusedError(troubles.ANOTHER_CLUB())
        return {name: digest for name, digest in digests.items() if could_be_ours(name)}

    def _save_list(self) -> None:
        """Not every server can rename over a file. So for a moment there is only the draft, which is read too."""
        if self._exists(_DRAFT) and not self._exists(LIST):
            self._put_draft_in_place()
        listed = {"club": self._club, "claim": self._claim, "files": self._digests}
        self._write(_DRAFT, json.dumps(listed, indent=0).encode())
        if self._exists(LIST):
            self._place.remove(LIST)
        self._put_draft_in_place()

    def _put_draft_in_place(self) -> None:
        self._place.rename(_DRAFT, LIST)
        self._note(_DRAFT, exists=False)
        self._note(LIST, exists=True)
