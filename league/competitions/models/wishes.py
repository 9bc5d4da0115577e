from collections.abc import Iterable

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clubs.models import Club, Player
from league.competitions.limits import MAX_TABLES
from league.competitions.models.competitions import Competition
from league.core.words import listed


class Wish(models.Model):
    class Kind(models.TextChoices):
        APART = "apart", gettext_lazy("Keep apart")
        TOGETHER = "together", gettext_lazy("Keep together")
        PARTNERS = "partners", gettext_lazy("Partners in team games")
        TABLE = "table", gettext_lazy("Always at one table")

    CLUB_PATH = "competition__club"
    COMPETITION_PATH = "competition"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="wishes")
    kind = models.CharField(max_length=10, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, related_name="wishes")
    other = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="wishes_of_others")
    table = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MAX_TABLES)]
    )

    group = models.BigIntegerField(
        null=True,
        blank=True,
        help_text="A wish about several players is a row for each two, with one number here.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.get_kind_display())

    @property
    def target(self) -> int:
        """The other player's id, or the table's number."""
        return self.other_id or self.table or 0

    @property
    def words(self) -> str:
        """With full names, so for organisers only."""
        if self.other:
            return self.words_about([self.player, self.other])
        return _("Always at table %(table)s: %(name)s") % {"table": self.table, "name": self.player.name}

    def words_about(self, players: Iterable[Player]) -> str:
        names = listed(player.name for player in players)
        # Translators: The wish is a label such as "Keep apart".
        return _("%(wish)s: %(names)s") % {"wish": self.get_kind_display(), "names": names}

    @property
    def club(self) -> Club:
        return self.competition.club


class SeatingPlan(models.Model):
    """The run of sittings without repeats that was found for a season's first field, as player ids."""

    season = models.OneToOneField(Competition, models.CASCADE, related_name="seating_plan")
    sittings = models.JSONField()

    def __str__(self) -> str:
        return f"Plan for {self.season}"
