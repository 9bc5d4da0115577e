"""Errors that a person can fix. Each message names the cause."""


class GarbageError(ValueError):
    """The base of every error that bad input can cause."""


class RulesError(GarbageError):
    """Options, or a table size, that the rules refuse."""


class ImpossibleRoundError(GarbageError):
    """A result that could not have happened under the rules."""


class IllegalMoveError(GarbageError):
    """A move that was not on offer."""
