"""Refusals that a user can act on. Pages show the message, and the API returns it as `detail`."""

from games.errors import GarbageError


class RefusedError(GarbageError):
    """The action is not possible as things stand."""


class ConflictError(RefusedError):
    """Somebody else changed the same thing first."""
