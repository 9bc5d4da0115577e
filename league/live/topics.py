"""Topics, which are the models that a live page can watch, and reading their rows' revisions.

Changes are noticed by reading the database, so it makes no difference which process made them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model

_M = TypeVar("_M", bound=type[Model])


class Topic(NamedTuple):
    model: type[Model]
    #: The fields or expressions that make up a row's revision. One of them changes whenever the row's pages do,
    #: or the right to see those pages does.
    revision_fields: tuple[Any, ...]
    #: Whether people wait for each change before they can act. Such a topic is read more often, and sent at once.
    is_urgent: bool


TOPICS: dict[type[Model], Topic] = {}


def topic(*revision_fields: Any, is_urgent: bool = False) -> Callable[[_M], _M]:
    """Return a decorator that registers a model as a topic."""

    def register(model: _M) -> _M:
        TOPICS[model] = Topic(model, revision_fields, is_urgent)
        return model

    return register


class Row(NamedTuple):
    """One row of a topic."""

    model: type[Model]
    pk: int


def read_revisions(rows: Iterable[Row]) -> dict[Row, object]:
    """Return the revision of each row that still exists, with one query for each topic."""
    ids_by_model = defaultdict(set)
    for row in rows:
        ids_by_model[row.model].add(row.pk)
    revisions: dict[Row, object] = {}
    for model, ids in ids_by_model.items():
        found = model._default_manager.filter(pk__in=ids).order_by()
        for pk, *revision in found.values_list("pk", *TOPICS[model].revision_fields):
            revisions[Row(model, pk)] = revision
    return revisions
