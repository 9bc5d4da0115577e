"""Errors that a person can fix. Each message names the cause."""

from games.messages import Message


class GarbageError(ValueError):
    """The base of every error that bad input can cause."""

    @property
    def message(self) -> Message | None:
        """Its code and values. Every error of this package has them, but a program's own subclass may not."""
        cause = self.args[0] if self.args else None
        return cause if isinstance(cause, Message) else None


class RulesError(GarbageError):
    """Options, or a table size, that the rules refuse."""


class ImpossibleRoundError(GarbageError):
    """A result that could not have happened under the rules."""


class IllegalMoveError(GarbageError):
    """A move that was not on offer."""


class RecordError(GarbageError):
    """A record that does not check out."""


class MalformedRecordError(RecordError):
    """A record that is incomplete, or is not in the format."""


class IllegalRecordError(RecordError):
    """A record that tells of something the rules do not allow."""
