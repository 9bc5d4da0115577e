import secrets
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from games.bots import faults
from games.bots.house import DESCRIPTIONS
from games.bots.house_names import house_bot_name
from games.bots.languages import Language
from games.rules import Rules
from games.series.trial import TrialTable
from league.clubs.models import User
from league.clubs.names import REMOVED
from league.core.work import Work
from league.live.topics import topic


def new_secret() -> str:
    return secrets.token_hex(24)


def fault_in_words(stored: dict[str, Any]) -> dict[str, Any]:
    """Return a stored fault with its message in the reader's language."""
    return stored | {"message": faults.in_words(stored["message"])}


class Bot(models.Model):
    """A house bot has no owner."""

    owner = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="bots")
    name = models.CharField(max_length=30)
    about = models.CharField(max_length=200, blank=True)
    # It cannot be stored as a hash, because the site signs requests with it.
    secret = models.CharField(max_length=64, default=new_secret)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="an_owners_bots_differ")]

    def __str__(self) -> str:
        if self.name.startswith(REMOVED) and self.owner and not self.owner.is_active:
            return gettext("Deleted bot %(number)s") % {"number": self.name.removeprefix(REMOVED).strip()}
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("bot", args=[self.pk])

    @property
    def is_house(self) -> bool:
        return self.owner_id is None

    @property
    def description(self) -> str:
        """What its author wrote about it or, for a house bot, what the site says in the reader's language."""
        return str(DESCRIPTIONS[self.name]()) if self.is_house else self.about


class Version(models.Model):
    """One upload of a bot, which never changes. By its kind, it has a source, a URL or neither."""

    class Kind(models.TextChoices):
        PYTHON = "python"
        JAVASCRIPT = "javascript", "JavaScript"
        REMOTE = "remote"
        HOUSE = "house"

    class Status(StrEnum):
        TESTING = "testing"
        WORKING = "working"
        FAULTY = "faulty"

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    source = models.TextField(blank=True)
    url = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["bot", "number"], name="versions_of_a_bot"),
            models.CheckConstraint(condition=models.Q(source="") | models.Q(url=""), name="source_or_url"),
        ]

    def __str__(self) -> str:
        return self.bot.name if self.bot.is_house else f"{self.bot} v{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("version", args=[self.pk])

    @property
    def name_among_people(self) -> str:
        """A house bot's name is code to those who write bots, and a word to those who play against it."""
        return house_bot_name(self.bot.name) if self.bot.is_house else str(self)

    @property
    def is_remote(self) -> bool:
        return self.kind == self.Kind.REMOTE

    @property
    def language(self) -> Language | None:
        return None if self.kind in (self.Kind.REMOTE, self.Kind.HOUSE) else Language(self.kind)

    @property
    def status(self) -> Status:
        if self.kind == self.Kind.HOUSE:
            return self.Status.WORKING
        if not self.trial.done:
            return self.Status.TESTING
        return self.Status.FAULTY if self.trial.faults else self.Status.WORKING

    def status_at(self, table: TrialTable) -> Status:
        """Return how it did at this table alone. It is testing until it has been tried there."""
        if self.bot.is_house:
            return self.Status.WORKING
        passed = self.trial.results.get(table)
        if passed is None:
            return self.Status.TESTING
        return self.Status.WORKING if passed else self.Status.FAULTY


@topic("done", "failures")
class Trial(Work):
    """A short series against `greedy` at each kind of table that a version will meet.

    The figures, faults and output are those of the first table at which it failed, or else of the first table.
    """

    version = models.OneToOneField(Version, models.CASCADE, related_name="trial")
    tables = models.JSONField(
        default=list,
        help_text="For each: its options, its players, and whether it passed, or null until then.",
    )
    games = models.PositiveIntegerField(default=0)
    share = models.FloatField(null=True)
    seconds_per_game = models.FloatField(null=True)
    fuel = models.BigIntegerField(null=True, help_text="The most that one decision used.")
    faults = models.JSONField(default=list)
    output = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["free_at"], condition=models.Q(done=False), name="trials_to_play")]

    def __str__(self) -> str:
        return f"Trial of {self.version}"

    @property
    def first_fault(self) -> dict[str, Any] | None:
        """Its first fault, with the message in words."""
        return fault_in_words(self.faults[0]) if self.faults else None

    @property
    def results(self) -> dict[TrialTable, bool | None]:
        """Whether it passed at each table. None means that the table is still to be played."""
        return {TrialTable(Rules(**each["options"]), each["players"]): each["passed"] for each in self.tables}

    def set_results(self, results: Mapping[TrialTable, bool | None]) -> None:
        self.tables = [
            {"options": table.rules.as_dict(), "players": table.players, "passed": passed}
            for table, passed in results.items()
        ]
        self.done = None not in results.values()
