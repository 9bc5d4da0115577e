"""What the automatic backups remember between runs. It is in a file, since the pages may run in another process."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from django.conf import settings


@dataclass
class Notes:
    #: Stands for the nights and competitions that had ended when the last backup was begun.
    endings: str = ""
    #: Why the last backup failed. It is empty once one has succeeded.
    failure: str = ""
    #: The same, for copying to the second folder.
    second_failure: str = ""
    #: When each backup that is dated in the future was first seen, by its file's name, in ISO 8601.
    first_seen: dict[str, str] = field(default_factory=dict)

    def save(self) -> None:
        if self != load():
            # The draft keeps a page from reading half of the file.
            draft = _path().with_suffix(".draft")
            draft.write_text(json.dumps(asdict(self)), "utf-8")
            draft.replace(_path())


def load() -> Notes:
    try:
        return Notes(**json.loads(_path().read_text("utf-8")))
    except (OSError, ValueError):
        return Notes()


def _path() -> Path:
    return Path(settings.DATA_DIR, "backup-notes.json")
