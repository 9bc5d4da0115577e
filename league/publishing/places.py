"""What publishing needs of the place that it writes to, and the kind that is a folder on this machine."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from league.core.errors import RefusedError
from league.core.reasons import reason_for
from league.publishing import troubles


class UnreachableError(RefusedError):
    """The place cannot be used just now, as when there is no internet. It is worth trying again."""


class Place(ABC):
    """Names are relative to the place, with forward slashes. The place itself is the folder ""."""

    @abstractmethod
    def names_in(self, folder: str) -> set[str]:
        """Return what is in a folder, which is nothing if it does not exist."""

    @abstractmethod
    def read(self, name: str, most_bytes: int) -> bytes: ...

    @abstractmethod
    def write(self, name: str, content: bytes) -> None: ...

    @abstractmethod
    def rename(self, name: str, new_name: str) -> None: ...

    @abstractmethod
    def remove(self, name: str) -> None: ...

    @abstractmethod
    def make_folder(self, folder: str) -> None: ...

    @abstractmethod
    def remove_folder(self, folder: str) -> None: ...


class _Folder(Place):
    def __init__(self, root: Path) -> None:
        self._root = root

    def names_in(self, folder: str) -> set[str]:
        with suppress(FileNotFoundError):
            return {path.name for path in (self._root / folder).iterdir()}
        return set()

    def read(self, name: str, most_bytes: int) -> bytes:
        with (self._root / name).open("rb") as file:
            return file.read(most_bytes)

    def write(self, name: str, content: bytes) -> None:
        (self._root / name).write_bytes(content)

    def rename(self, name: str, new_name: str) -> None:
        (self._root / name).rename(self._root / new_name)

    def remove(self, name: str) -> None:
        (self._root / name).unlink()

    def make_folder(self, folder: str) -> None:
        (self._root / folder).mkdir()

    def remove_folder(self, folder: str) -> None:
        (self._root / folder).rmdir()


@contextmanager
def open_folder(root: Path) -> Iterator[Place]:
    try:
        # Making the folder could put it on the machine's own disk, in the place where its drive should be.
        if not root.is_dir():
            raise UnreachableError(troubles.FOLDER_NOT_THERE(path=str(root)))
        yield _Folder(root)
    except OSError as error:
        path = str(error.filename or root)
        raise UnreachableError(troubles.CANNOT_USE(path=path, reason=reason_for(error))) from None
