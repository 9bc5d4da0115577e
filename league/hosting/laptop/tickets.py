"""One-time links that sign the host in. Only someone who can write to the data folder can make one.

They are files, so that the launcher needs no database, and so that one outlives a restore.
"""

import secrets
import time
from hashlib import sha256
from pathlib import Path

_LIFE_SECONDS = 600


def new_ticket(data_folder: Path) -> str:
    secret = secrets.token_urlsafe(24)
    path = _path(data_folder, secret)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch()
    return secret


def use_ticket(data_folder: Path, secret: str) -> bool:
    """Use a ticket up, and say whether it was good."""
    path = _path(data_folder, secret)
    try:
        age = time.time() - path.stat().st_mtime
        path.unlink()
    except FileNotFoundError:
        return False
    return age < _LIFE_SECONDS


def _path(data_folder: Path, secret: str) -> Path:
    return data_folder / "tickets" / sha256(secret.encode()).hexdigest()
