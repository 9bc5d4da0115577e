"""The base models of everything that a worker takes from the queue."""

from django.db import models
from django.utils import timezone

MAX_ERROR = 300


class Leased(models.Model):
    """A row that one worker at a time can hold, and that is tried again later if the worker fails at it."""

    #: The rows that may yet need a worker. The queue takes no others.
    UNFINISHED = models.Q()

    free_at = models.DateTimeField(default=timezone.now, help_text="When a worker may next take it.")
    failures = models.PositiveIntegerField(
        default=0, help_text="Failures of the site itself. A bot's faults are counted separately."
    )
    error = models.CharField(max_length=MAX_ERROR, blank=True)

    class Meta:
        abstract = True


class Work(Leased):
    """A leased row that is worked on until it is done, and then stays to hold the result."""

    UNFINISHED = models.Q(done=False)

    done = models.BooleanField(default=False)

    class Meta:
        abstract = True
