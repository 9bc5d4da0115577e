from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.rules import PRESETS, Rules
from games.seeds import new_seed
from games.series.plan import DEFAULT_GAMES, MAX_GAMES
from league.bots.models import Version
from league.clubs.models import Club, Player, User

#: A share of 1 to 5 opponents, in halves, is always a whole number of these parts.
SHARE_PARTS = 120


class Competition(models.Model):
    class Format(models.TextChoices):
        SEASON = "season"
        KNOCKOUT = "knockout", "Knock-out"

    class Status(models.TextChoices):
        OPEN = "open", "Taking entries"
        RUNNING = "running", "Under way"
        FINISHED = "finished"

    class Ranking(models.TextChoices):
        TOURNAMENT_POINTS = "tournament_points", "Tournament points"
        LEAGUE_POINTS = "league_points", "League points"

    CLUB_PATH = "club"

    club = models.ForeignKey(Club, models.CASCADE, related_name="competitions")
    name = models.CharField(max_length=80)
    format = models.CharField(max_length=20, choices=Format)
    has_bots = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status)
    preset = models.CharField(max_length=20)
    options = models.JSONField(
        help_text="Every option's value, so that a preset could never change under it."
    )
    table_size = models.PositiveSmallIntegerField(validators=[MinValueValidator(2), MaxValueValidator(6)])
    ranking = models.CharField(max_length=20, choices=Ranking, default=Ranking.TOURNAMENT_POINTS)
    series_games = models.PositiveIntegerField(
        default=DEFAULT_GAMES, validators=[MinValueValidator(2), MaxValueValidator(MAX_GAMES)]
    )
    early_stop = models.BooleanField(default=True)
    join_code = models.CharField(max_length=8, blank=True)
    entries_per_owner = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(20)]
    )
    registration_closes = models.DateTimeField(null=True, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="When it starts by itself.")
    start_refusal = models.CharField(max_length=300, blank=True, help_text="Why it could not.")
    seed = models.CharField(max_length=64, default=new_seed)
    revision = models.PositiveBigIntegerField(default=0, help_text="Goes up with every change.")

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["join_code"], condition=~Q(join_code=""), name="join_codes")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("competition", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return Rules(**self.options)

    @property
    def rules_name(self) -> str:
        return self.preset if self.rules == PRESETS[self.preset] else f"{self.preset} with changes"

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def takes_registrations(self) -> bool:
        deadlines = filter(None, [self.registration_closes, self.starts_at])
        return self.status == self.Status.OPEN and all(timezone.now() < deadline for deadline in deadlines)


class Entrant(models.Model):
    """An account that has joined a competition of bots by its code."""

    CLUB_PATH = "competition__club"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(User, models.CASCADE, related_name="entrants")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["competition", "user"], name="an_entrant_joins_once")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def club(self) -> Club:
        return self.competition.club


class Entry(models.Model):
    CLUB_PATH = "competition__club"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="entries")
    version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="entries")
    copy = models.PositiveSmallIntegerField(default=1, help_text="Tells apart bots of the same name.")
    seeding = models.PositiveSmallIntegerField(
        null=True, help_text="1 for the top seed, once a bracket starts."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "player"], name="a_player_enters_once"),
            models.UniqueConstraint(fields=["competition", "version", "copy"], name="copies_are_numbered"),
            models.CheckConstraint(
                condition=Q(player__isnull=True, version__isnull=False)
                | Q(player__isnull=False, version__isnull=True),
                name="a_player_or_a_bot",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.player:
            return self.player.name
        return f"{self.version} #{self.copy}" if self.copy > 1 else str(self.version)

    @property
    def club(self) -> Club:
        return self.competition.club


class Night(models.Model):
    CLUB_PATH = "competition__club"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="nights")
    # The club's wall clock, so that 19:30 stays 19:30 across a clock change.
    date = models.DateField()
    time = models.TimeField()
    attendance = models.ManyToManyField(Player, related_name="nights")

    class Meta:
        ordering = ["date", "time", "pk"]

    def __str__(self) -> str:
        return f"{self.date:%A} {self.date.day} {self.date:%B %Y}"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.pk])

    @property
    def club(self) -> Club:
        return self.competition.club


class Sitting(models.Model):
    CLUB_PATH = "competition__club"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="sittings")
    night = models.ForeignKey(Night, models.CASCADE, null=True, related_name="sittings")
    number = models.PositiveSmallIntegerField(help_text="From 1, within its night or its bracket.")
    sitting_out = models.ManyToManyField(Entry, related_name="sit_outs")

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
        return f"Sitting {self.number}"

    @property
    def club(self) -> Club:
        return self.competition.club


class Table(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"

    CLUB_PATH = "sitting__competition__club"

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING, db_index=True)
    preset = models.CharField(max_length=20)
    options = models.JSONField(help_text="The rules that it was seated under.")
    rounds_played = models.PositiveSmallIntegerField(default=0)
    stopped_early = models.BooleanField(default=False)
    # Only where the engine played a people's table. A series keeps its games in chunks.
    seed = models.CharField(max_length=64, blank=True)
    choices = models.BinaryField(default=b"", blank=True)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["sitting", "number"], name="tables_of_a_sitting")]

    def __str__(self) -> str:
        return f"Table {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return Rules(**self.options)

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def competition(self) -> Competition:
        return self.sitting.competition

    @property
    def club(self) -> Club:
        return self.competition.club


class Seat(models.Model):
    """A place at a table, with totals that are saved with each round and can be rebuilt from the rounds."""

    CLUB_PATH = "entry__competition__club"

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="seats")
    points = models.PositiveIntegerField(default=0)
    place = models.PositiveSmallIntegerField(null=True, help_text="Once the table has finished.")
    share = models.PositiveSmallIntegerField(default=0, help_text="Of opponents beaten, in 120ths.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_entry_a_seat"),
            models.UniqueConstraint(fields=["table", "entry"], name="one_seat_an_entry"),
            models.CheckConstraint(condition=Q(number__range=(1, 6)), name="six_seats_at_most"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"

    @property
    def league_points(self) -> float:
        return 100 * self.share / SHARE_PARTS


class Round(models.Model):
    """The fact from which all scores follow: who cleared, in what order. Nobody, if the deal blocked."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="rounds", db_index=False)
    deal = models.PositiveSmallIntegerField(help_text="From 1, counting blocked deals too.")
    cleared = models.JSONField(help_text="Seat numbers.")

    class Meta:
        ordering = ["deal"]
        constraints = [models.UniqueConstraint(fields=["table", "deal"], name="one_result_a_deal")]

    def __str__(self) -> str:
        return f"Deal {self.deal}"
