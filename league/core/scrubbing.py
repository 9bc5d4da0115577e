"""Making SQLite forget what has been deleted."""

from django.db import connection, transaction


def scrub_after_commit() -> None:
    """PostgreSQL cannot be made to do the same. It reuses the space in its own time."""
    if connection.vendor == "sqlite":
        # The deletion is already saved, so a failure here is logged and not shown as a refusal.
        transaction.on_commit(_scrub, robust=True)


def _scrub() -> None:
    with connection.cursor() as cursor:
        # `secure_delete` misses the stale copies of a row that SQLite leaves when it rearranges a page.
        cursor.execute("VACUUM")
        # The log holds earlier versions of pages until it is emptied.
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
