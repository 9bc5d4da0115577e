"""Where SQLite and PostgreSQL have to be told apart."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.utils.translation import gettext as _

_POSTGRESQL_DISK_FULL = "53100"


def scrub_after_commit() -> None:
    """Make SQLite forget what has been deleted. PostgreSQL reuses the space in its own time."""
    if connection.vendor == "sqlite":
        # The deletion is already saved, so a failure here is logged and not shown as a refusal.
        transaction.on_commit(_scrub, robust=True)


def _scrub() -> None:
    with connection.cursor() as cursor:
        # `secure_delete` misses the stale copies of a row that SQLite leaves when it rearranges a page.
        cursor.execute("VACUUM")
        # The log holds earlier versions of pages until it is emptied.
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def use_real_limit_on_values(connection: Any, **details: object) -> None:
    """Tell Django how many values SQLite takes in a statement. It assumes 999, and so splits bulk writes."""
    if connection.vendor == "sqlite":
        connection.features.max_query_params = connection.connection.getlimit(
            sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER
        )


def is_damaged(error: DatabaseError) -> bool:
    """Say whether an error means that SQLite's file is broken."""
    return getattr(error.__cause__, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def report_disk_full(error: BaseException) -> str:
    """Log a full disk for the host, and return the words for the user."""
    logging.getLogger(__name__).error("The disk is full: %s", error)
    return _("The site's disk is full, so nothing can be saved until its host makes room.")


def is_disk_full(error: BaseException) -> bool:
    cause = error.__cause__ if isinstance(error, DatabaseError) else error
    if isinstance(cause, OSError):
        return cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    in_sqlite = getattr(cause, "sqlite_errorname", "") in (
        "SQLITE_FULL",
        "SQLITE_IOERR_WRITE",
        "SQLITE_IOERR_SHMSIZE",
    )
    return in_sqlite or getattr(cause, "sqlstate", "") == _POSTGRESQL_DISK_FULL


@contextmanager
def snapshot() -> Iterator[None]:
    """Open a read-only transaction that sees the database as it was at one moment, and blocks no writer.

    Inside another transaction it does nothing.
    """
    with connection.cursor() as cursor:
        if connection.in_atomic_block:
            yield
        elif connection.vendor == "sqlite":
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


def insert_statement(table: str, columns: list[str]) -> str:
    quote = connection.ops.quote_name
    column_names = ", ".join(quote(column) for column in columns)
    placeholders = ", ".join(["%s"] * len(columns))
    return f"INSERT INTO {quote(table)} ({column_names}) VALUES ({placeholders})"
