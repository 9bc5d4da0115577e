"""The base model of everything that waits for a worker."""

from django.db import models
from django.utils import timezone

MAX_ERROR = 300


class Work(models.Model):
    """A row that a worker takes on a lease, and that stays to hold the result."""

    done = models.BooleanField(default=False)
    free_at = models.DateTimeField(default=timezone.now, help_text="When a worker may next take it.")
    failures = models.PositiveIntegerField(
        default=0, help_text="Failures of the site itself. A bot's faults are counted separately."
    )
    error = models.CharField(max_length=MAX_ERROR, blank=True)

    class Meta:
        abstract = True
