from django.db import models

from league.competitions.models import Competition, Series
from league.core.work import MAX_ERROR, Work


class Chunk(Work):
    """A piece of work until it is played, and then a store of games."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="chunks")
    number = models.PositiveSmallIntegerField()
    forfeited = models.JSONField(default=list, help_text="The bots for which the table moves.")
    packed = models.BinaryField(default=b"")
    moves = models.JSONField(default=list)
    faults = models.JSONField(default=list)
    logs = models.JSONField(default=list, help_text="By bot: its faults in full, and what it printed.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["series", "number"], name="chunks_of_a_series")]
        indexes = [models.Index(fields=["free_at"], condition=models.Q(done=False), name="chunks_to_play")]

    def __str__(self) -> str:
        return f"Chunk {self.number}"


class Setback(models.Model):
    """The site failed to start a bracket or to open its next series. It is tried again at `free_at`."""

    bracket = models.OneToOneField(Competition, models.CASCADE, related_name="setback")
    free_at = models.DateTimeField()
    failures = models.PositiveIntegerField(default=1)
    error = models.CharField(max_length=MAX_ERROR)

    def __str__(self) -> str:
        return self.error


class Heartbeat(models.Model):
    """When a process last said that it was alive."""

    class Role(models.TextChoices):
        WORKER = "worker"
        SCHEDULER = "scheduler"

    name = models.CharField(max_length=300, primary_key=True)
    role = models.CharField(max_length=10, choices=Role)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
