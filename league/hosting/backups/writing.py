"""Writing a backup, which can be done while the site is running."""

import datetime as dt
import json
import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from league.core.errors import RefusedError
from league.hosting.backups import counters, layout

# These tables describe only running processes and the last minute, so they are not worth restoring.
# The cache table is left out too, because it has no model.
_TRANSIENT_TABLES = {"clubs_ratecount", "arena_heartbeat"}
_ROWS_PER_FETCH = 500


def back_up(path: Path) -> int:
    """Write the site as it was at one moment, and return how many rows that took."""
    if path.exists() and not _may_overwrite(path):
        raise RefusedError(f"{path} is there already, and is no backup. Choose another name.")
    # Writing to a draft keeps an earlier backup of the same name until the new one is complete.
    with TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            row_count = write_backup(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return row_count


def write_backup(file: IO[bytes]) -> int:
    with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        return _write_archive(archive)


def _may_overwrite(path: Path) -> bool:
    """Whether an existing path is an empty file, or looks like an earlier backup."""
    if not path.is_file():
        return False
    return is_zipfile(path) or path.stat().st_size == 0


@contextmanager
def _snapshot() -> Iterator[None]:
    """A read-only transaction that sees the database as it was at one moment, and blocks no writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # `atomic` cannot be used, because the settings make it take SQLite's write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield


def _write_archive(archive: ZipFile) -> int:
    """Write every table and the manifest, and return the number of rows."""
    migrations = layout.applied_migrations()
    if not migrations:
        raise RefusedError("There is no site here to back up. Check GARBAGE_DATA_DIR and DATABASE_URL.")
    unknown_migrations = MigrationRecorder(connection).applied_migrations().keys() - set(migrations)
    if unknown_migrations:
        raise RefusedError("A later release has changed this database. Back it up with that release.")
    models = layout.models_after(migrations)
    descriptions = {}
    for table in sorted(models.keys() - _TRANSIENT_TABLES):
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
    return {"columns": list(fields_by_column), "rows": row_count, "last_id": counters.last_id(model)}


def _as_text(value: bytes | Decimal | dt.date | dt.time) -> str:
    """Encode a value that JSON has no type for, in the form that `Field.to_python` reads back.

    Django's own encoder is not used, because it would drop the microseconds.
    """
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, Decimal):
        return str(value)
    return value.isoformat()
