"""What players, and people who want to be, send in for themselves. None of it counts or is public by itself."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse

from league.clubs.models import Club, Player, new_share_key
from league.clubs.names import MAX_NAME, Name, from_parts
from league.competitions.limits import MAX_SIGN_UP_PLACES
from league.competitions.models.competitions import Competition
from league.competitions.models.nights import Night
from league.competitions.models.tables import Table


class Answer(models.Model):
    """Whether a player says that they are coming to a night. It is never taken as attendance."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="answers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="answers")
    is_coming = models.BooleanField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_answer_a_night")]

    def __str__(self) -> str:
        return "Coming" if self.is_coming else "Not coming"


class Report(models.Model):
    """A result that one player has sent in. It goes once it is confirmed, or once its table changes in any way."""

    CLUB_PATH = f"table__{Table.CLUB_PATH}"

    table = models.OneToOneField(Table, models.CASCADE, related_name="report")
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    # It has rounds or totals, in the forms that a table keeps them.
    rounds = models.JSONField(default=list)
    totals = models.JSONField(default=list)
    finished_first = models.PositiveSmallIntegerField(null=True)
    is_changed = models.BooleanField(default=False, help_text="It replaced an earlier report.")
    is_disputed = models.BooleanField(default=False)
    is_for_the_organiser = models.BooleanField(
        default=False, help_text="Two sides have disputed this game, so no player can settle it."
    )
    objector = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        related_name="objections",
        help_text="Who disputed this report or an earlier one. Only their side can then confirm it.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Report of {self.table}"

    @property
    def club(self) -> Club:
        return self.table.club


class SignUpLink(models.Model):
    """With it, anyone can ask to join a club, or one of its competitions."""

    CLUB_PATH = "club"

    club = models.ForeignKey(Club, models.CASCADE, related_name="sign_up_links")
    competition = models.OneToOneField(
        Competition, models.CASCADE, null=True, blank=True, related_name="sign_up_link"
    )
    secret = models.CharField(max_length=32, default=new_share_key, unique=True)
    limit = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_SIGN_UP_PLACES)],
        help_text="Anyone who signs up after that goes on a waiting list.",
    )
    is_open = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=Q(competition=None), name="one_sign_up_link_a_club"
            )
        ]

    def __str__(self) -> str:
        return str(self.competition or self.club)

    def get_absolute_url(self) -> str:
        return reverse("sign_up", args=[self.key])

    @property
    def key(self) -> str:
        return f"signup-{self.secret}"


class SignUp(models.Model):
    """One person's request. Once it is accepted it has their player, and no name or email of its own."""

    CLUB_PATH = "link__club"

    link = models.ForeignKey(SignUpLink, models.CASCADE, related_name="sign_ups")
    first_name = models.CharField(max_length=MAX_NAME, blank=True)
    family_name = models.CharField(max_length=MAX_NAME, blank=True)
    email = models.EmailField(blank=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="sign_ups")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Sign-up for {self.link}"

    @property
    def name_parts(self) -> Name:
        return from_parts(self.first_name, self.family_name)

    @property
    def club(self) -> Club:
        return self.link.club
