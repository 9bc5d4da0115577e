"""Restoring rebuilds the tables as they were at the backup, fills them, and then migrates as an upgrade would."""

import json
import zlib
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from league.arena.models import Heartbeat
from league.arena.queue import heartbeats
from league.core import secret_key
from league.core.errors import RefusedError
from league.hosting.backups import counters, layout

_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, TypeError, ValueError)


def restore(path: Path, *, replace: bool) -> str:
    """Bring a backup back whole, or change nothing. Returns its secret key, which is also stored."""
    try:
        with ZipFile(path) as archive:
            manifest = _read_manifest(archive)
            key = str(manifest["secret_key"])
            # SQLite can change tables inside a transaction only if these checks were off before it began.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _clear(replace)
                _load(archive, manifest)
    except RefusedError:  # a ValueError too
        raise
    except (*_DAMAGE, ValidationError, DataError, IntegrityError) as error:
        reason = " ".join(str(error).split())[:150]
        raise RefusedError(f"{path} is damaged, or is no backup ({reason}). Nothing was changed.") from None
    secret_key.store(settings.DATA_DIR, key)
    return key


def _read_manifest(archive: ZipFile) -> Any:
    manifest = json.loads(archive.read(layout.MANIFEST))
    if manifest["format"] != layout.FORMAT:
        raise ValueError("another format")
    known = MigrationLoader(None).graph.nodes
    if manifest["version"] > layout.VERSION or any(
        tuple(step) not in known for step in manifest["migrations"]
    ):
        raise RefusedError("A later release made this backup. Upgrade, and then restore it.")
    if not manifest["migrations"]:
        raise ValueError("no migrations")
    return manifest


def _clear(replace: bool) -> None:
    """Drop the site's own tables, and no others."""
    models = layout.models_after(layout.applied_steps())
    if any(models[table]._base_manager.exists() for table in models.keys() & {"clubs_user", "clubs_club"}):
        if not replace:
            raise RefusedError("This site already has accounts or clubs. To overwrite them, add --replace.")
        # A worker could save what it was playing into a restored row with the same id.
        if "arena_heartbeat" in models and any(heartbeats.alive(role).exists() for role in Heartbeat.Role):
            raise RefusedError("This site is running, or was a moment ago. Stop it, and try again.")
    ours = {*models, "django_migrations", str(settings.CACHES["default"]["LOCATION"])}
    with connection.schema_editor() as editor:
        for table in ours.intersection(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _load(archive: ZipFile, manifest: Any) -> None:
    steps = [(app, name) for app, name in manifest["migrations"]]
    _migrate(steps)
    models = layout.models_after(steps)
    with connection.cursor() as cursor:
        # Migrations make rows too, such as the house bots, and the backup has its own.
        for table in models:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
    for table, about in manifest["tables"].items():
        _load_table(archive, models[table], about)
    connection.check_constraints()
    _migrate(MigrationLoader(None).graph.leaf_nodes())
    # Nothing is left to migrate, but Django now adds its own rows for any new models.
    call_command("migrate", verbosity=0, interactive=False)


def _migrate(targets: list[layout.Step]) -> None:
    def settle(action: str, *details: object) -> None:
        # PostgreSQL will not alter a table while checks on its rows are waiting for the commit.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    graph, done = executor.loader.graph, executor.loader.applied_migrations
    steps = dict.fromkeys(step for target in targets for step in graph.forwards_plan(target))
    executor.migrate(targets, [(graph.nodes[step], False) for step in steps if step not in done])


def _load_table(archive: ZipFile, model: type[Model], about: Any) -> None:
    table, quote, count = model._meta.db_table, connection.ops.quote_name, 0
    fields = [layout.columns_of(model)[column] for column in about["columns"]]
    # Not `bulk_create`, which would stamp rows with the time of the restore.
    names, places = ", ".join(map(quote, about["columns"])), ", ".join(["%s"] * len(fields))
    with archive.open(layout.member(table)) as member, connection.cursor() as cursor:
        while lines := list(islice(member, 500)):
            rows = [
                [
                    field.get_db_prep_save(field.to_python(value), cursor.db)
                    for field, value in zip(fields, json.loads(line), strict=True)
                ]
                for line in lines
            ]
            cursor.executemany(f"INSERT INTO {quote(table)} ({names}) VALUES ({places})", rows)
            count += len(rows)
    if count != about["rows"]:
        raise ValueError(f"{table} has {count} of its {about['rows']} rows")
    if about["last_id"]:
        counters.set_last_id(model, about["last_id"])
