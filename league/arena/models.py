from django.db import models

from games.series.judging import Tally, Verdict
from games.series.plan import Plan
from league.competitions.models import Competition, Table
from league.core.work import Work


class Series(models.Model):
    """What a table of bots plays. `tallies` is derived from the chunks, and can be rebuilt from them."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="series")
    entries = models.JSONField(help_text="Entry ids, best seed first: the order of every list by bot.")
    fresh_deals = models.BooleanField(default=False)
    tallies = models.JSONField(default=list, help_text="The tally after each chunk judged.")

    def __str__(self) -> str:
        return f"Series at {self.table}"

    @property
    def plan(self) -> Plan:
        table, bracket = self.table, self.table.competition
        # Where every place scores, it is not enough for the first to be clear.
        early_stop = bracket.early_stop and (table.advancing > 0 or len(self.entries) == 2)
        return Plan(
            table.rules,
            len(self.entries),
            table.series_seed,
            bracket.series_games,
            early_stop,
            self.fresh_deals,
            table.advancing or 1,
        )

    @property
    def tally(self) -> Tally | None:
        if not self.tallies:
            return None
        latest = self.tallies[-1]
        return Tally(**latest | {"verdict": latest["verdict"] and Verdict(latest["verdict"])})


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
    """A failure of ours to start a bracket or open its next series. It is left alone until `free_at`."""

    bracket = models.OneToOneField(Competition, models.CASCADE, related_name="setback")
    free_at = models.DateTimeField()
    failures = models.PositiveIntegerField(default=1)
    error = models.CharField(max_length=300)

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
