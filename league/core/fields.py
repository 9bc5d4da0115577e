"""Reading a limit from the model field that declares it."""

from django.db.models import Model


def max_length(model: type[Model], name: str) -> int:
    length: int = model._meta.get_field(name).max_length  # type: ignore[union-attr, assignment]
    return length
