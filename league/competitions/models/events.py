from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy

from league.clubs.models import Club
from league.competitions.limits import MAX_EVENT_NAME, MAX_MOVING
from league.live.topics import topic
from league.revisions import new_revision


@topic("revision", "club__revision")
class Event(models.Model):
    """Competitions that are run and shown together. Its groups, or its tiers, are in the order of their ids."""

    class Kind(models.TextChoices):
        GROUPS = "groups", gettext_lazy("Groups and a knock-out")
        TIERS = "tiers", gettext_lazy("Seasons in tiers")

    CLUB_PATH = "club"

    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    name = models.CharField(max_length=MAX_EVENT_NAME)
    kind = models.CharField(max_length=10, choices=Kind)
    moving = models.PositiveSmallIntegerField(
        default=2,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_MOVING)],
        help_text="How many go up, and how many go down, between each two tiers.",
    )
    revision = models.BigIntegerField(default=new_revision, help_text="Changes with any of its competitions.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @property
    def has_tiers(self) -> bool:
        return self.kind == self.Kind.TIERS
