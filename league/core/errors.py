"""Refusals that a user can act on. Pages show the message, and the API returns it as `detail`."""

from games.errors import GarbageError


class RefusedError(GarbageError):
    """The action is not possible as things stand."""


class ConflictError(RefusedError):
    """Somebody else changed the same thing first."""


class DisagreementError(ConflictError):
    """A round was reported differently from how it is saved. The report has been kept, so need not be sent again."""


class TwoTablesError(RefusedError):
    """The action would put somebody at two tables in play."""


class NoFreeSeatError(RefusedError):
    """A latecomer has to wait for the next sitting."""


class QuestionError(RefusedError):
    """The action needs a decision first. `answers` holds the words for each that `field` can take."""

    def __init__(self, question: str, answers: dict[str, str], field: str) -> None:
        super().__init__(question)
        self.answers = answers
        self.field = field


class NotFoundError(Exception):
    """What was asked for does not exist. Pages and the API answer 404."""


class TooFastError(Exception):
    """A rate limit has been reached. `wait` is in seconds."""

    def __init__(self, message: str, wait: int) -> None:
        super().__init__(message)
        self.wait = wait
