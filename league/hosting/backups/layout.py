"""The layout of a backup's zip file, shared by the code that writes it and the code that reads it.

Every later release must go on reading each version of the layout.
"""

import zlib
from collections.abc import Iterable
from typing import Any
from zipfile import BadZipFile

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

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
    """The name of the file in the archive that holds a database table's rows."""
    return f"tables/{table}.jsonl"


def models_after(migrations: Iterable[MigrationKey]) -> dict[str, type[Model]]:
    """The models as these migrations leave them, by table name.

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
    """The migrations that the database has applied, leaving out any that this release does not know."""
    loader = MigrationLoader(connection)
    return sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
