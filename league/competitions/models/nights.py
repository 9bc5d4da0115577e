import datetime as dt

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from league.clubs.models import Club, Player
from league.competitions.limits import MAX_DEALS
from league.competitions.models.competitions import Competition, Entry
from league.core.words import date_in_words
from league.revisions import new_revision


class Night(models.Model):
    CLUB_PATH = "competition__club"
    COMPETITION_PATH = "competition"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="nights")
    # The club's wall clock, so that 19:30 stays 19:30 across a clock change.
    date = models.DateField()
    time = models.TimeField()
    attendance = models.ManyToManyField(Player, related_name="nights")
    is_closed = models.BooleanField(default=False)
    is_imported = models.BooleanField(
        default=False, help_text="Its scores came from a spreadsheet, so it has no tables."
    )
    # When play ended. For a night that was closed only after it was over, this is when it started.
    closed_at = models.DateTimeField(null=True, blank=True)
    times_moved = models.PositiveIntegerField(
        default=0, help_text="A calendar app takes a change only if this is higher."
    )
    last_round = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_DEALS)],
        help_text="Where tonight's games are cut short.",
    )
    is_online = models.BooleanField(default=False, help_text="Its new tables are played in the browser.")
    move_seconds = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The time limit for a move that its new online tables get."
    )
    planned_games = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        help_text="If it is set, the site seats each next game by itself until this many have been played.",
    )
    next_game_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="When the site will seat it."
    )
    is_paused = models.BooleanField(
        default=False, help_text="Its new online tables start paused, and the site seats no game."
    )
    room_key_number = models.PositiveIntegerField(
        default=1, help_text="Goes up to revoke the night's room key."
    )

    class Meta:
        ordering = ["date", "time", "pk"]

    def __str__(self) -> str:
        """Return its date as it stands inside a sentence. A heading needs `capfirst`."""
        return date_in_words(self.date, "EEEE d MMMM y")

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.pk])

    @property
    def club(self) -> Club:
        return self.competition.club

    @property
    def starts_at(self) -> dt.datetime:
        return dt.datetime.combine(self.date, self.time, self.club.zone)

    @property
    def in_the_room(self) -> "list[Night]":
        """This night in each of the tiers that share it, from the top. Without tiers it is this night alone."""
        if not self.competition.is_tier:
            return [self]
        shared = Night.objects.filter(
            competition__event=self.competition.event_id, date=self.date, time=self.time
        )
        in_order = shared.select_related("competition__club").order_by("competition_id")
        return [self if night == self else night for night in in_order]

    @property
    def expects_more_games(self) -> bool:
        """Whether another game may yet be seated."""
        has_had_its_games = self.planned_games is not None and self.sittings.count() >= self.planned_games
        return not self.is_closed and not has_had_its_games

    def tick(self, entry: Entry) -> None:
        """Note that someone who has a seat is here after all."""
        if not entry.has_withdrawn:
            self.attendance.add(*[player for player in entry.players if not player.is_erased])


class Draft(models.Model):
    """A night's next seating, as player ids. Only organisers see it, and it counts for nothing until published."""

    night = models.OneToOneField(Night, models.CASCADE, related_name="draft")
    tables = models.JSONField(default=list)
    sitting_out = models.JSONField(default=list)
    left_out = models.JSONField(
        default=list, help_text="Those who were here when it was made, and are not in it."
    )
    revision = models.BigIntegerField(default=new_revision)

    def __str__(self) -> str:
        return f"Draft for {self.night}"

    @property
    def players(self) -> list[int]:
        return [player for group in (*self.tables, self.sitting_out) for player in group]

    def replace(self, player: int, by: int | None) -> None:
        """Put another player in one's place, or nobody."""
        for group in (*self.tables, self.sitting_out):
            if player not in group:
                continue
            if by is None:
                group.remove(player)
            else:
                group[group.index(player)] = by
        self.tables = [table for table in self.tables if table]


class Sitting(models.Model):
    CLUB_PATH = "competition__club"
    COMPETITION_PATH = "competition"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="sittings")
    night = models.ForeignKey(Night, models.CASCADE, null=True, related_name="sittings")
    number = models.PositiveSmallIntegerField(help_text="From 1, within its night or its bracket.")
    sitting_out = models.ManyToManyField(Entry, related_name="sit_outs")
    unticked = models.JSONField(
        default=list,
        help_text="The entries that lost their sit-out by being unticked, in case that was a slip.",
    )
    seated_at = models.DateTimeField(null=True, help_text="When a night's sitting was published.")
    revision = models.BigIntegerField(default=new_revision, help_text="Changes with any result in it.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["night", "number"], name="sittings_of_a_night"),
            models.UniqueConstraint(
                fields=["competition", "number"],
                condition=Q(night__isnull=True),
                name="sittings_of_a_bracket",
            ),
        ]

    def __str__(self) -> str:
        return _("Sitting %(number)s") % {"number": self.number}

    @property
    def due_on(self) -> dt.date | None:
        """The last day for its games, in a bracket that is played at home."""
        bracket = self.competition
        if bracket.first_due is None or self.night_id:
            return None
        return bracket.first_due + dt.timedelta(days=bracket.days_a_stage * (self.number - 1))

    @property
    def title(self) -> str:
        """In everyday words, for players' pages."""
        title = _("Game %(number)s") if self.night_id else _("Stage %(number)s")
        return title % {"number": self.number}

    @property
    def club(self) -> Club:
        return self.competition.club
