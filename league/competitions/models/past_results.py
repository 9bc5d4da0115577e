from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone

from league.clubs.models import Club
from league.competitions.limits import MAX_IMPORTED_POINTS
from league.competitions.models.competitions import Competition, Entry
from league.competitions.models.nights import Sitting


class ResultsImport(models.Model):
    """One sheet of past results. It records what it added, so that it can be undone."""

    CLUB_PATH = "competition__club"
    COMPETITION_PATH = "competition"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="imports")
    at = models.DateTimeField(default=timezone.now)
    made_the_season = models.BooleanField(default=False)
    builds_on_earlier = models.BooleanField(
        default=False, help_text="Some of its sheet's scores had been imported before."
    )
    players = models.JSONField(default=list, blank=True, help_text="The ids of those that it added.")
    entries = models.JSONField(default=list, blank=True, help_text="The ids of those that it added.")
    fixed_entries = models.JSONField(
        default=list,
        blank=True,
        help_text="The ids of those that it gave another house or division than the roster's.",
    )
    groupings = models.JSONField(
        default=dict, blank=True, help_text="Under `house` and `division`, the ids of those that it added."
    )
    members = models.JSONField(
        default=dict,
        blank=True,
        help_text="Under `house` and `division`, each player that it put in one, with that one's id.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Import into {self.competition}"

    @property
    def club(self) -> Club:
        return self.competition.club


class ImportedScore(models.Model):
    """A player's tournament points for a whole night, whose only sitting has no tables."""

    CLUB_PATH = "entry__competition__club"

    source = models.ForeignKey(ResultsImport, models.CASCADE, related_name="scores")
    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="imported_scores")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="imported_scores")
    points = models.PositiveSmallIntegerField(validators=[MaxValueValidator(MAX_IMPORTED_POINTS)])

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["sitting", "entry"], name="one_imported_score_a_night")
        ]

    def __str__(self) -> str:
        return str(self.points)
