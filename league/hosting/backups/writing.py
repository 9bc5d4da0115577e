import datetime as dt
import json
import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from league.core.errors import RefusedError
from league.hosting.backups import counters, layout

# These describe running processes and the last minute. The cache is no model, so it is left out too.
_PASSING = {"clubs_ratecount", "arena_heartbeat"}


def back_up(path: Path) -> int:
    """Write the site as it was at one moment, and return how many rows that took."""
    if path.exists() and not (path.is_file() and (is_zipfile(path) or not path.stat().st_size)):
        raise RefusedError(f"{path} is there already, and is no backup. Choose another name.")
    # An earlier backup of the same name stays until the new one is whole.
    with TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
                rows = _write(archive)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return rows


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees no later change, and holds none up."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # Not `atomic`, which here would take the write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield


def _write(archive: ZipFile) -> int:
    steps = layout.applied_steps()
    if not steps:
        raise RefusedError("There is no site here to back up. Check GARBAGE_DATA_DIR and DATABASE_URL.")
    if MigrationRecorder(connection).applied_migrations().keys() - set(steps):
        raise RefusedError("A later release has changed this database. Back it up with that release.")
    models = layout.models_after(steps)
    tables = {table: _write_table(archive, models[table]) for table in sorted(models.keys() - _PASSING)}
    manifest = {
        "format": layout.FORMAT,
        "version": layout.VERSION,
        "made_at": timezone.now().isoformat(),
        "secret_key": settings.SECRET_KEY,
        "migrations": steps,
        "tables": tables,
    }
    archive.writestr(layout.MANIFEST, json.dumps(manifest, indent=1))
    return sum(table["rows"] for table in tables.values())


def _write_table(archive: ZipFile, model: type[Model]) -> dict[str, Any]:
    columns, count = layout.columns_of(model), 0
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in columns.values()))
    encoder = json.JSONEncoder(default=_as_text, separators=(",", ":"))
    with archive.open(layout.member(model._meta.db_table), "w", force_zip64=True) as member:
        for row in rows.iterator(500):
            member.write(encoder.encode(row).encode() + b"\n")
            count += 1
    return {"columns": list(columns), "rows": count, "last_id": counters.last_id(model)}


def _as_text(value: bytes | dt.date | dt.time) -> str:
    """As `Field.to_python` reads it back. Django's own encoder would drop the microseconds."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else value.isoformat()
