"""Small records that are kept as JSON files in the data folder, and so stay out of the database and its backups."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import ClassVar, Self


@dataclass
class JsonFile:
    """A subclass names its file, and gives every field a default."""

    FILE_NAME: ClassVar[str]

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            return cls(**json.loads((folder / cls.FILE_NAME).read_text("utf-8")))
        except (OSError, ValueError, TypeError):
            return cls()

    def save(self, folder: Path) -> None:
        """Write the file, which only its owner can read."""
        if self == self.load(folder):
            return
        # The draft keeps another process from reading half of the file.
        with NamedTemporaryFile("w", encoding="utf-8", dir=folder, suffix=".draft", delete=False) as draft:
            json.dump(asdict(self), draft)
        Path(draft.name).replace(folder / self.FILE_NAME)
