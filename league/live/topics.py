"""Topics, which are the models that a live page can watch, and reading their rows' revisions.

Changes are noticed by reading the database, so it makes no difference which process made them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model

from league.core.prepared import PreparedSelect

_M = TypeVar("_M", bound=type[Model])


class Topic(NamedTuple):
    model: type[Model]
    #: The fields or expressions that make up a row's revision. One of them changes whenever the row's pages do,
    #: or the right to see those pages does.
    revision_fields: tuple[Any, ...]
    #: Whether people wait for each change before they can act. Such a topic is sent at once, and the first of its
    #: revision's fields is read more often.
    is_urgent: bool
    #: It reads the id and the revision of some rows.
    select: PreparedSelect
    #: It reads the id and the first field alone, which needs no join.
    select_first: PreparedSelect


TOPICS: dict[type[Model], Topic] = {}


def topic(*revision_fields: Any, is_urgent: bool = False) -> Callable[[_M], _M]:
    """Return a decorator that registers a model as a topic."""

    def register(model: _M) -> _M:
        select = PreparedSelect(lambda: model._default_manager.values_list("pk", *revision_fields))
        select_first = PreparedSelect(lambda: model._default_manager.values_list("pk", revision_fields[0]))
        TOPICS[model] = Topic(model, revision_fields, is_urgent, select, select_first)
        return model

    return register


class Row(NamedTuple):
    """One row of a topic."""

    model: type[Model]
    pk: int


def read_revisions(
    rows: Iterable[Row], *, first_only: bool = False
) -> dict[tuple[type[Model], int], list[object]]:
    """Return the revision of each row that still exists, or just its first field, with one query for each topic."""
    ids_by_model = defaultdict(set)
    for model, pk in rows:
        ids_by_model[model].add(pk)
    revisions = {}
    for model, ids in ids_by_model.items():
        select = TOPICS[model].select_first if first_only else TOPICS[model].select
        for pk, *revision in select.rows(ids):
            revisions[model, pk] = revision
    return revisions
