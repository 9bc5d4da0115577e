"""What writing and reading a backup agree on. Every later release must go on reading each version."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

FORMAT = "garbage-league backup"
VERSION = 1
MANIFEST = "manifest.json"
#: A migration's app and name.
Step = tuple[str, str]


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def models_after(steps: Iterable[Step]) -> dict[str, type[Model]]:
    """The models as some migrations leave them, by table. The code's own may be newer than the data."""
    apps = MigrationLoader(None).project_state(list(steps)).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def columns_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {str(field.column): field for field in model._meta.local_fields}


def applied_steps() -> list[Step]:
    loader = MigrationLoader(connection)
    return sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
