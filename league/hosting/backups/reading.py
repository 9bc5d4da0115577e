"""Restoring a backup.

The tables are rebuilt as they were when the backup was made, filled, and then migrated as an upgrade would do it.
"""

import datetime as dt
import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model
from django.utils.translation import ngettext

from games.errors import GarbageError
from games.messages import Message, Wording
from league.arena.models import Heartbeat
from league.arena.queue import heartbeats
from league.core import data_folder
from league.core.database import insert_statement
from league.core.errors import RefusedError
from league.core.words import listed, number
from league.hosting.backups import automatic, layout
from league.hosting.backups.copies import Occasion
from league.publishing.changes import hold_after_a_restore

_MAX_REASON_LENGTH = 150
_ROWS_PER_INSERT = 500

DAMAGED = Wording("backup_damaged", "%(path)s is damaged, or is no backup (%(reason)s). Nothing was changed.")
# These five are reasons for that.
_BROKEN_ZIP = Wording("backup_broken_zip", "it cannot be unzipped")
_NO_MANIFEST = Wording("backup_no_manifest", "it has no %(name)s")
_OTHER_FORMAT = Wording("backup_other_format", "it is a %(format)s file")
_NO_MIGRATIONS = Wording("backup_no_migrations", "no migrations")
_ROWS_MISSING = Wording(
    "backup_rows_missing",
    "%(table)s has %(found)s of its %(count)s row",
    "%(table)s has %(found)s of its %(count)s rows",
)

_LATER_RELEASE = Wording(
    "backup_later_release", "A later release made this backup. Upgrade, and then restore it."
)
_RUNNING = Wording(
    "restore_while_running", "This site is running, or was a moment ago. Stop it, and try again."
)
_NOT_EMPTY = Wording(
    "restore_over_a_site", "This site already has accounts or clubs. To overwrite them, add --replace."
)


class Restored(NamedTuple):
    secret_key: str
    #: The backup of the site that was replaced, if there was one.
    replaced: Path | None


class Summary(NamedTuple):
    made_at: dt.datetime
    clubs: int
    players: int
    rounds: int

    @property
    def in_words(self) -> str:
        clubs = ngettext("%(count)s club", "%(count)s clubs", self.clubs)
        players = ngettext("%(count)s player", "%(count)s players", self.players)
        rounds = ngettext("%(count)s round", "%(count)s rounds", self.rounds)
        counts = [(clubs, self.clubs), (players, self.players), (rounds, self.rounds)]
        return listed(words % {"count": number(count)} for words, count in counts)


def summary(path: Path) -> Summary:
    """Say what a backup holds, without reading its rows."""
    with _blaming(path), ZipFile(path) as archive:
        manifest = _read_manifest(archive)
        tables = ("clubs_club", "clubs_player", "competitions_round")
        counts = [int(manifest["tables"][table]["rows"]) for table in tables]
        return Summary(dt.datetime.fromisoformat(manifest["made_at"]), *counts)


def restore(path: Path, *, replace: bool) -> Restored:
    """Restore the whole backup and store its secret key, or change nothing."""
    with _blaming(path):
        archive = ZipFile(path)
    with archive:
        with _blaming(path):
            manifest = _read_manifest(archive)
            key = str(manifest["secret_key"])
            migrations = [(app, name) for app, name in manifest["migrations"]]
        replaced = _keep_present_site(replace=replace)
        # SQLite can change tables inside a transaction only if these checks were off before it began.
        with connection.constraint_checks_disabled(), transaction.atomic():
            _drop_site_tables()
            models = _rebuild_empty(migrations)
            with _blaming(path):
                for table, description in manifest["tables"].items():
                    _load_table(archive, models[table], description)
                connection.check_constraints()
            _upgrade()
            hold_after_a_restore()
    data_folder.store_secret_key(settings.DATA_DIR, key)
    return Restored(key, replaced)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Report any error in the block as damage to the file. So only the reading of the file may go in the block."""
    try:
        yield
    except RefusedError:
        # A RefusedError is also a ValueError, so the next clause would report it as damage.
        raise
    except layout.DAMAGED_FILE_ERRORS as error:
        raise RefusedError(DAMAGED(path=str(path), reason=_damage(error))) from None


def _damage(error: Exception) -> Message | str:
    if isinstance(error, GarbageError) and error.message:
        return error.message
    if isinstance(error, BadZipFile):
        return _BROKEN_ZIP()
    return " ".join(str(error).split())[:_MAX_REASON_LENGTH]


def _read_manifest(archive: ZipFile) -> Any:
    if layout.MANIFEST not in archive.namelist():
        raise GarbageError(_NO_MANIFEST(name=layout.MANIFEST))
    manifest = json.loads(archive.read(layout.MANIFEST))
    if manifest["format"] != layout.FORMAT:
        raise GarbageError(_OTHER_FORMAT(format=str(manifest["format"])[:_MAX_REASON_LENGTH]))
    if _is_from_later_release(manifest):
        raise RefusedError(_LATER_RELEASE())
    if not manifest["migrations"]:
        raise GarbageError(_NO_MIGRATIONS())
    return manifest


def _is_from_later_release(manifest: Any) -> bool:
    if manifest["version"] > layout.VERSION:
        return True
    known_migrations = MigrationLoader(None).graph.nodes
    return any(tuple(migration) not in known_migrations for migration in manifest["migrations"])


def _keep_present_site(*, replace: bool) -> Path | None:
    """Back up the site that is about to be overwritten, if there is one."""
    models = layout.models_after(layout.applied_migrations())
    # A running site would keep its old secret key, and a worker could save its games into a restored row.
    if _is_running(models):
        raise RefusedError(_RUNNING())
    if not _has_accounts_or_clubs(models):
        return None
    if not replace:
        raise RefusedError(_NOT_EMPTY())
    return automatic.back_up_before(Occasion.RESTORE)


def _drop_site_tables() -> None:
    """Drop the site's own tables. Any others in the same database are left alone."""
    models = layout.models_after(layout.applied_migrations())
    cache_table = str(settings.CACHES["default"]["LOCATION"])
    site_tables = {*models, "django_migrations", cache_table}
    with connection.schema_editor() as editor:
        for table in site_tables.intersection(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _has_accounts_or_clubs(models: dict[str, type[Model]]) -> bool:
    tables = models.keys() & {"clubs_user", "clubs_club"}
    return any(models[table]._base_manager.exists() for table in tables)


def _is_running(models: dict[str, type[Model]]) -> bool:
    if "arena_heartbeat" not in models:
        return False
    return any(heartbeats.alive(role).exists() for role in Heartbeat.Role)


def _rebuild_empty(migrations: list[layout.MigrationKey]) -> dict[str, type[Model]]:
    _migrate_to(migrations)
    models = layout.models_after(migrations)
    with connection.cursor() as cursor:
        # Some migrations insert rows, such as the house bots. The backup has its own copies of those.
        for table in models:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
    return models


def _upgrade() -> None:
    latest_migrations = MigrationLoader(None).graph.leaf_nodes()
    _migrate_to(latest_migrations)
    # Nothing is left to migrate, but the command also adds content types and permissions for any new models.
    call_command("migrate", verbosity=0, interactive=False)


def _migrate_to(targets: list[layout.MigrationKey]) -> None:
    """Apply the target migrations, and those that they depend on, unless they are applied already."""
    executor = MigrationExecutor(connection, progress_callback=_run_deferred_checks)
    graph = executor.loader.graph
    needed = []
    for target in targets:
        needed.extend(graph.forwards_plan(target))
    needed_once_each = dict.fromkeys(needed)
    unapplied = [key for key in needed_once_each if key not in executor.loader.applied_migrations]
    backwards = False
    executor.migrate(targets, plan=[(graph.nodes[key], backwards) for key in unapplied])


def _run_deferred_checks(action: str, *details: object) -> None:
    # PostgreSQL will not alter a table while checks on its rows are waiting for the commit,
    # so they are run after each migration.
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def _load_table(archive: ZipFile, model: type[Model], description: Any) -> None:
    """Insert one table's rows. `description` is the table's entry in the manifest."""
    table = model._meta.db_table
    fields_by_column = layout.fields_by_column(model)
    fields = [fields_by_column[column] for column in description["columns"]]
    # This uses plain SQL because `bulk_create` would stamp rows with the time of the restore.
    insert = insert_statement(table, description["columns"])
    row_count = 0
    with archive.open(layout.member_name(table)) as member, connection.cursor() as cursor:
        while lines := list(islice(member, _ROWS_PER_INSERT)):
            rows = [_database_values(line, fields, cursor.db) for line in lines]
            cursor.executemany(insert, rows)
            row_count += len(rows)
    if row_count != description["rows"]:
        raise GarbageError(_ROWS_MISSING(table=table, found=row_count, count=int(description["rows"])))
    if description["last_id"]:
        layout.set_last_id(model, description["last_id"])


def _database_values(
    line: bytes, fields: list["Field[Any, Any]"], database: BaseDatabaseWrapper
) -> list[Any]:
    """Convert one line of a backup into the values that the database stores for that row."""
    return [
        field.get_db_prep_save(field.to_python(value), database)
        for field, value in zip(fields, json.loads(line), strict=True)
    ]
