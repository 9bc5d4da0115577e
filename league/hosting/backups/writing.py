"""Writing a backup, which can be done while the site is running."""

import datetime as dt
import json
import os
import shutil
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from games.messages import Wording
from league.core.database import snapshot
from league.core.errors import RefusedError
from league.hosting.backups import layout

# These tables describe only running processes and the last few minutes, so they are not worth restoring.
# The cache table is left out too, because it has no model.
_TRANSIENT_TABLES = {"clubs_ratecount", "clubs_passwordtry", "arena_heartbeat"}
# A backup is copied to memory sticks, and holds the key that would decrypt these.
_SECRET_TABLES = {"publishing_credentials"}
_ROWS_PER_FETCH = 500
_DRAFT_PREFIX = ".backup-"
_NAME_TAKEN = Wording(
    "backup_name_taken", "%(path)s is there already, and is no backup. Choose another name."
)
_NO_SITE = Wording(
    "backup_no_site", "There is no site here to back up. Check GARBAGE_DATA_DIR and DATABASE_URL."
)
_LATER_DATABASE = Wording(
    "backup_later_database", "A later release has changed this database. Back it up with that release."
)


def back_up(path: Path) -> int:
    """Write the site as it was at one moment, and return how many rows that took."""
    if path.exists() and not _may_overwrite(path):
        raise RefusedError(_NAME_TAKEN(path=str(path)))
    with replacing(path) as file:
        return write_backup(file)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Give a private file to write, which takes the path's place only once it is complete and on the disk."""
    with TemporaryDirectory(prefix=_DRAFT_PREFIX, dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def remove_drafts(folder: Path) -> None:
    """Remove what a power cut, or a drive that was pulled out, left half written."""
    for draft in folder.glob(f"{_DRAFT_PREFIX}*"):
        shutil.rmtree(draft)


def write_backup(file: IO[bytes]) -> int:
    with snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        return _write_archive(archive)


def is_of_this_site(path: Path) -> bool:
    return bool(manifest_of(path).get("secret_key") == settings.SECRET_KEY)


def _may_overwrite(path: Path) -> bool:
    return path.is_file() and (path.stat().st_size == 0 or manifest_of(path).get("format") == layout.FORMAT)


def manifest_of(path: Path) -> dict[str, Any]:
    """Return the manifest of a backup or a club file. It is empty for a file that has none."""
    try:
        with ZipFile(path) as archive:
            return dict(json.loads(archive.read(layout.MANIFEST)))
    except layout.DAMAGED_FILE_ERRORS:
        return {}


def _write_archive(archive: ZipFile) -> int:
    """Write every table and the manifest, and return the number of rows."""
    migrations = layout.applied_migrations()
    if not migrations:
        raise RefusedError(_NO_SITE())
    unknown_migrations = MigrationRecorder(connection).applied_migrations().keys() - set(migrations)
    if unknown_migrations:
        raise RefusedError(_LATER_DATABASE())
    models = layout.models_after(migrations)
    descriptions = {}
    for table in sorted(models.keys() - _TRANSIENT_TABLES - _SECRET_TABLES):
        descriptions[table] = _write_table(archive, models[table])
    manifest = {
        "format": layout.FORMAT,
        "version": layout.VERSION,
        "made_at": timezone.now().isoformat(),
        "secret_key": settings.SECRET_KEY,
        "migrations": migrations,
        "tables": descriptions,
    }
    archive.writestr(layout.MANIFEST, json.dumps(manifest, indent=1))
    return sum(description["rows"] for description in descriptions.values())


def _write_table(archive: ZipFile, model: type[Model]) -> dict[str, Any]:
    """Write one table's rows as lines of JSON, and return the table's entry for the manifest."""
    fields_by_column = layout.fields_by_column(model)
    attribute_names = [field.attname for field in fields_by_column.values()]
    rows = model._base_manager.order_by("pk").values_list(*attribute_names)
    encoder = json.JSONEncoder(default=_as_text, separators=(",", ":"))
    row_count = 0
    with archive.open(layout.member_name(model._meta.db_table), "w", force_zip64=True) as member:
        for row in rows.iterator(chunk_size=_ROWS_PER_FETCH):
            member.write(encoder.encode(row).encode() + b"\n")
            row_count += 1
    return {"columns": list(fields_by_column), "rows": row_count, "last_id": layout.last_id(model)}


def _as_text(value: bytes | Decimal | UUID | dt.date | dt.time) -> str:
    """Encode a value that JSON has no type for, in the form that `Field.to_python` reads back.

    Django's own encoder is not used, because it would drop the microseconds.
    """
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, Decimal | UUID):
        return str(value)
    return value.isoformat()
