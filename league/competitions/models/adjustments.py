from django.db import models
from django.utils.translation import gettext, pgettext_lazy

from league.clubs.models import Club
from league.competitions.limits import MAX_REASON
from league.competitions.models.competitions import Entry


class Adjustment(models.Model):
    """Points in a season that were not scored at its tables. Only organisers see the reason."""

    class Kind(models.TextChoices):
        BROUGHT_FORWARD = "brought_forward", pgettext_lazy("kind of extra points", "Brought forward")
        BONUS = "bonus", pgettext_lazy("kind of extra points", "Bonus")
        PENALTY = "penalty", pgettext_lazy("kind of extra points", "Penalty")

    #: This code is the reason for points that were brought forward with none typed.
    SCORED_EARLIER = "scored_earlier"
    CLUB_PATH = "entry__competition__club"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adjustments")
    kind = models.CharField(max_length=20, choices=Kind)
    points = models.DecimalField(
        max_digits=7,
        decimal_places=1,
        help_text="Of the kind that the season ranks on. A penalty's are taken away.",
    )
    nights = models.PositiveSmallIntegerField(
        default=0, help_text="Brought forward, towards the minimum attendance."
    )
    counts_from = models.DateField(
        null=True,
        blank=True,
        help_text="The date of the latest night played when it was given. If empty, it counts from the start.",
    )
    reason = models.CharField(max_length=MAX_REASON)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def club(self) -> Club:
        return self.entry.club

    @property
    def reason_in_words(self) -> str:
        if self.reason == self.SCORED_EARLIER:
            return gettext("Scored before the season was kept here")
        return self.reason
