"""Statements that are compiled once, for the few that run many times a second.

The ORM takes about ten times as long to compile a simple statement as the database takes to run it. So a select is
compiled for one made-up id, and the real ids are put in its place each time that it runs.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

_PLACEHOLDER_ID = -1


class PreparedSelect:
    """Reads some values of the rows with given ids. `values` returns a `values_list` of all the rows."""

    def __init__(self, values: Callable[[], QuerySet[Any, Any]]) -> None:
        self._values = values

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[Any], Any, Any]:
        query = self._values().filter(pk__in=[_PLACEHOLDER_ID]).order_by().query
        compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        return sql, [each for each in parameters if each != _PLACEHOLDER_ID], compiler, converters

    def rows(self, ids: Collection[int]) -> list[Sequence[Any]]:
        sql, parameters, compiler, converters = self._compiled
        if len(ids) == 1 and not parameters:
            # The text then never changes, so SQLite need not parse it again.
            parameters = list(ids)
        else:
            # The ids are whole numbers, so they can be written into the SQL. psycopg is slow with many parameters.
            sql = sql.replace(" IN (%s)", f" IN ({', '.join(f'{pk:d}' for pk in ids)})")
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, parameters or None)
            rows = cursor.fetchall()
        return list(compiler.apply_converters(rows, converters)) if converters else rows


class PreparedUpdate:
    """Writes some fields of one row, provided that its `revision` is the one that was read."""

    def __init__(self, model: type[Model], field_names: Collection[str]) -> None:
        self._fields = [field for field in model._meta.concrete_fields if field.name in field_names]
        assignments = ", ".join(f'"{field.column}" = %s' for field in self._fields)
        self._sql = f'UPDATE "{model._meta.db_table}" SET {assignments} WHERE "id" = %s AND "revision" = %s'

    def save(self, row: Model, revision_read: int) -> bool:
        """Return whether the row was written."""
        connection = connections[DEFAULT_DB_ALIAS]
        values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in self._fields]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, [*values, row.pk, revision_read])
            return bool(cursor.rowcount)
