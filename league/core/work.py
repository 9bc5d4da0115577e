from django.db import models
from django.utils import timezone


class Work(models.Model):
    """A row that a worker takes on a lease, and that stays to hold the result."""

    done = models.BooleanField(default=False)
    free_at = models.DateTimeField(default=timezone.now, help_text="When a worker may next take it.")
    failures = models.PositiveIntegerField(default=0, help_text="Ours, never a bot's.")
    error = models.CharField(max_length=300, blank=True)

    class Meta:
        abstract = True
