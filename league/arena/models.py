from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from games.review.reviewing import review_plan
from games.rules import Rules
from games.seeds import new_seed
from games.series.plan import Plan
from league.bots.models import Version
from league.competitions.models import Competition, Series
from league.competitions.models.bot_play import Ladder
from league.core.work import Leased, Work
from league.live.topics import topic


class Chunk(Work):
    """Some of the games of a series. The row is work for a worker until it is played, and then stores those games."""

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


class LadderTable(Work):
    """One chunk of games for a ladder. The row is deleted as its games are counted, so none can count twice."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    contestants = models.JSONField()
    versions = models.JSONField(help_text="The one that plays for each contestant.")
    is_remote = models.BooleanField(help_text="Whether any of its bots is.")

    def __str__(self) -> str:
        return f"Table {self.number} of {self.ladder}"


@topic("chunks_played", "done", "failures")
class Practice(Work):
    """A bot's unrated games against copies of one rival, which only its owner sees. It is played a chunk at a time."""

    class Kind(models.TextChoices):
        CHALLENGE = "challenge"
        REVIEW = "review"

    kind = models.CharField(max_length=10, choices=Kind)
    version = models.ForeignKey(Version, models.CASCADE, related_name="practices")
    rival = models.ForeignKey(
        Version,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="It is null once it has been deleted.",
    )
    preset = models.CharField(max_length=20)
    options = models.JSONField()
    table_size = models.PositiveSmallIntegerField()
    games = models.PositiveIntegerField()
    is_remote = models.BooleanField(help_text="Whether either bot is.")
    seed = models.CharField(max_length=64, default=new_seed)
    chunks_played = models.PositiveSmallIntegerField(default=0)
    chunks = models.JSONField(
        default=list, help_text="For each: its games, the bot's own conduct, and any review."
    )

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["free_at"], condition=models.Q(done=False), name="practices_to_play")]

    def __str__(self) -> str:
        title = _("Review against %(rival)s") if self.is_review else _("Challenge against %(rival)s")
        return title % {"rival": self.rival_name}

    def get_absolute_url(self) -> str:
        return reverse("practice", args=[self.pk])

    @property
    def rival_name(self) -> str:
        # Translators: This stands in for a bot's name, inside a sentence.
        return str(self.rival) if self.rival else _("a deleted bot")

    @property
    def is_review(self) -> bool:
        return self.kind == self.Kind.REVIEW

    @property
    def plan(self) -> Plan:
        rules = Rules(**self.options)
        if self.is_review:
            return review_plan(rules, self.table_size, self.games, self.seed)
        bots = rules.sides(self.table_size)
        return Plan(rules, bots, self.seed, self.games, early_stop=False, fresh_deals=self.is_remote)


class CompetitionLease(Leased):
    """The lease for work that has no row of its own, such as starting a bracket. Each competition has one."""

    # With no constraint, a worker that adds this row cannot make an organiser's deletion of the competition fail.
    bracket = models.OneToOneField(Competition, models.CASCADE, related_name="lease", db_constraint=False)

    class Meta:
        db_table = "arena_setback"

    def __str__(self) -> str:
        return f"Lease on competition {self.bracket_id}"


class Heartbeat(models.Model):
    """When a process last said that it was alive."""

    class Role(models.TextChoices):
        WORKER = "worker"
        SCHEDULER = "scheduler"

    name = models.CharField(max_length=300, primary_key=True)
    role = models.CharField(max_length=10, choices=Role)
    at = models.DateTimeField()
    is_stalled = models.BooleanField(default=False, help_text="Work is waiting, and this worker takes none.")

    def __str__(self) -> str:
        machine, colon, process = self.name.rpartition(":")
        if not colon:
            return self.name
        return _("%(machine)s, process %(process)s") % {"machine": machine, "process": process}
