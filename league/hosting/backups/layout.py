"""The layout of a backup's zip file, shared by the code that writes it and the code that reads it.

Every later release must go on reading each version of the layout.
"""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any
from zipfile import BadZipFile

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Field, Model

FORMAT = "garbage-league backup"
VERSION = 1
MANIFEST = "manifest.json"
#: A migration's app label and name, as Django's migration graph keys it.
MigrationKey = tuple[str, str]
# Any of these can be raised by unzipping, parsing or inserting the contents of a damaged file.
DAMAGED_FILE_ERRORS = (
    BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,  # zipfile's error for a password, or for a method of compression that it lacks
    LookupError,
    TypeError,
    ValueError,
    ValidationError,
    DataError,
    IntegrityError,
)


def member_name(table: str) -> str:
    """Return the name of the file in the archive that holds a database table's rows."""
    return f"tables/{table}.jsonl"


def models_after(migrations: Iterable[MigrationKey]) -> dict[str, type[Model]]:
    """Return the models as these migrations leave them, by table name.

    The model classes in the code cannot be used, because they may be newer than the data.
    """
    apps = MigrationLoader(None).project_state(list(migrations)).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def fields_by_column(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {str(field.column): field for field in model._meta.local_fields}


def applied_migrations() -> list[MigrationKey]:
    """Return the migrations that the database has applied, leaving out any that this release does not know."""
    loader = MigrationLoader(connection)
    return sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())


def last_id(model: type[Model]) -> int | None:
    """Return the last id that a database table gave out.

    A backup keeps these because a table's link is made from its id. If the id of a deleted row were given out again
    after a restore, the old link would open the new table.
    """
    if not isinstance(model._meta.pk, AutoField):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(sql, [model._meta.db_table, model._meta.pk.column])
        last: int | None = cursor.fetchone()[0]
    return last


def set_last_id(model: type[Model], last: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
        else:
            sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(sql, [table, model._meta.pk.column, last])


def reserve_ids(model: type[Model], count: int) -> Sequence[int]:
    """Take the next ids of a database table, in rising order, for rows that are yet to be inserted."""
    if count == 0:
        return []
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            last = last_id(model) or 0
            set_last_id(model, last + count)
            return range(last + 1, last + count + 1)
        sql = "SELECT nextval(pg_get_serial_sequence(%s, %s)) FROM generate_series(1, %s)"
        cursor.execute(sql, [model._meta.db_table, model._meta.pk.column, count])
        return sorted(pk for (pk,) in cursor.fetchall())
