from typing import TYPE_CHECKING, Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.presets import preset_name
from games.rules import PRESETS, Rules
from games.seeds import new_seed
from games.series.plan import DEFAULT_GAMES, MAX_GAMES
from games.series.trial import TrialTable
from league.bots.models import Version
from league.clubs.models import Club, Division, House, Player, User
from league.competitions.limits import MAX_DAILY_GAMES, MAX_NIGHTS, MAX_PLACES_PER_CLUB, MAX_SEATS, MAX_TABLES
from league.competitions.models import made_up_names
from league.competitions.models.events import Event
from league.live.topics import topic
from league.revisions import new_revision

if TYPE_CHECKING:
    from league.competitions.models import Sitting


def usual_tie_breaks() -> list[str]:
    return ["wins", "head_to_head", "other_points"]


@topic("revision", "club__revision")
class Competition(models.Model):
    class Format(models.TextChoices):
        SEASON = "season", gettext_lazy("Season")
        KNOCKOUT = "knockout", gettext_lazy("Knock-out")
        DOUBLE_ELIMINATION = "double_elimination", gettext_lazy("Double elimination")
        ROUND_ROBIN = "round_robin", gettext_lazy("Round robin")
        SWISS = "swiss", gettext_lazy("Swiss")
        LADDER = "ladder", gettext_lazy("Ladder")

    class Seeding(models.TextChoices):
        BY_HAND = "by_hand", gettext_lazy("By hand, starting from the order of entry")
        DRAW = "draw", gettext_lazy("By a draw")
        STANDINGS = "standings", gettext_lazy("From another competition's standings")
        RATINGS = "ratings", gettext_lazy("From the leaderboard's ratings")

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("status of a competition", "Taking entries")
        RUNNING = "running", pgettext_lazy("status of a competition", "Under way")
        FINISHED = "finished", pgettext_lazy("status of a competition", "Finished")

    class Ranking(models.TextChoices):
        TOURNAMENT_POINTS = "tournament_points", gettext_lazy("Tournament points")
        LEAGUE_POINTS = "league_points", gettext_lazy("League points")

    class HouseRanking(models.TextChoices):
        TOTAL = "total", gettext_lazy("Their total")
        AVERAGE = "average", gettext_lazy("Their average for each member who played")

    CLUB_PATH = "club"
    COMPETITION_PATH = "pk"

    club = models.ForeignKey(Club, models.CASCADE, related_name="competitions")
    # Show `str(competition)`, since this may be only a part of the name, or a month in figures.
    name = models.CharField(max_length=80)
    made_up_name = models.JSONField(
        default=dict, blank=True, help_text="The code and values of a name that nobody has typed over."
    )
    format = models.CharField(max_length=20, choices=Format)
    has_bots = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status)
    preset = models.CharField(max_length=20)
    options = models.JSONField(
        help_text="Every option's value, so that a preset could never change under it."
    )
    table_size = models.PositiveSmallIntegerField(
        validators=[MinValueValidator(2), MaxValueValidator(MAX_SEATS)]
    )
    ranking = models.CharField(max_length=20, choices=Ranking, default=Ranking.LEAGUE_POINTS)
    ranking_carries_over = models.BooleanField(
        default=True,
        help_text="To the club's next season. It does not if it may only have been an earlier release's default.",
    )
    best_nights = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_NIGHTS)],
        help_text="Count only each player's best nights.",
    )
    min_nights = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(MAX_NIGHTS)],
        help_text="The attendance needed to rank with the rest.",
    )
    house_ranking = models.CharField(max_length=10, choices=HouseRanking, default=HouseRanking.TOTAL)
    tie_breaks = models.JSONField(default=usual_tie_breaks, blank=True)
    max_tables = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_TABLES)],
        help_text="How many tables the room has.",
    )
    advancing = models.PositiveSmallIntegerField(
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_SEATS - 1)],
        help_text="From each table of a knock-out.",
    )
    third_place = models.BooleanField(
        default=False, help_text="In a knock-out, the beaten semi-finalists play for it."
    )
    plate = models.BooleanField(
        default=False, help_text="In a knock-out, those who go out first play a knock-out of their own."
    )
    planned_sittings = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(30)],
        help_text="For a Swiss, or a round robin that stops before everyone has met.",
    )
    first_due = models.DateField(
        null=True,
        blank=True,
        help_text="In a bracket that is played at home, the last day for its first stage.",
    )
    days_a_stage = models.PositiveSmallIntegerField(
        default=7,
        validators=[MinValueValidator(1), MaxValueValidator(90)],
        help_text="Each later stage is due this many days after the one before.",
    )
    seeding = models.CharField(max_length=10, choices=Seeding, default=Seeding.BY_HAND)
    seeded_from = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    event = models.ForeignKey(Event, models.SET_NULL, null=True, blank=True, related_name="competitions")
    invitation_key = models.CharField(
        max_length=32,
        blank=True,
        db_index=True,
        help_text="With it, other clubs can send players to this final.",
    )
    places_per_club = models.PositiveSmallIntegerField(
        default=2,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_PLACES_PER_CLUB)],
        help_text="For each club that accepts the invitation.",
    )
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
    closes_at = models.DateTimeField(null=True, blank=True, help_text="When a ladder finishes by itself.")
    daily_games = models.PositiveIntegerField(
        default=200_000,
        validators=[MinValueValidator(1000), MaxValueValidator(MAX_DAILY_GAMES)],
        help_text="The most that a ladder plays in a day.",
    )
    start_refusal = models.JSONField(default=str, blank=True, help_text="Why it could not start by itself.")
    finished_at = models.DateTimeField(null=True, blank=True)
    imported_until = models.DateField(
        null=True, blank=True, help_text="The last night of a past season, all of whose nights were imported."
    )
    named_champion = models.ForeignKey(
        "Entry",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="A champion who was named under earlier ranking rules, and stands until a result changes.",
    )
    keeps_earlier_titles = models.BooleanField(
        default=False,
        help_text="It finished when a withdrawn entry, or a bot that had forfeited or not settled, could be champion. "
        "That stands until a result changes.",
    )
    titles_at_reopening = models.JSONField(
        default=dict,
        blank=True,
        help_text="The ids of the entries that held each title when this season was last reopened.",
    )
    seed = models.CharField(max_length=64, default=new_seed)
    revision = models.BigIntegerField(default=new_revision)

    class Meta:
        # A past season is made later than the ones that followed it.
        ordering = [models.F("imported_until").desc(nulls_first=True), "-pk"]
        constraints = [
            models.UniqueConstraint(fields=["join_code"], condition=~Q(join_code=""), name="join_codes")
        ]

    def __str__(self) -> str:
        return made_up_names.in_words(self.name, self.made_up_name)

    def get_absolute_url(self) -> str:
        return reverse("competition", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return Rules(**self.options)

    @property
    def rules_name(self) -> str:
        preset = str(preset_name(self.preset))
        if self.rules == PRESETS[self.preset]:
            return preset
        return _("%(preset)s with changes") % {"preset": preset}

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_past_season(self) -> bool:
        """Whether it finished with only imported nights."""
        return self.is_finished and self.imported_until is not None

    @property
    def is_fed(self) -> bool:
        """Whether its field comes from other competitions, so that nobody is entered by hand."""
        return bool(self.invitation_key) or self.feeds.exists()

    @property
    def fed_competitions(self) -> "models.QuerySet[Competition]":
        """Those of its own club that take some of their field from it."""
        return Competition.objects.filter(club=self.club_id, feeds__source=self).distinct()

    @property
    def class_contest_id(self) -> int:
        """A final has the class and the mark sheet of the contest that feeds it. Any other has its own."""
        return (
            self.feeds.filter(source__club=self.club_id).values_list("source", flat=True).first() or self.pk
        )

    @property
    def is_tier(self) -> bool:
        return self.event_id is not None and self.format == self.Format.SEASON

    @property
    def is_group(self) -> bool:
        return self.event_id is not None and self.format == self.Format.ROUND_ROBIN

    @property
    def tiers(self) -> "list[Competition]":
        """The seasons that share its nights, from the top. For any other competition it is that one alone."""
        if not self.is_tier:
            return [self]
        tiers = Competition.objects.filter(event=self.event_id).select_related("club").order_by("pk")
        return [self if tier == self else tier for tier in tiers]

    @property
    def takes_entries(self) -> bool:
        """From an organiser. A ladder goes on taking them while it plays."""
        return self.is_open or (self.is_running and self.format == self.Format.LADDER)

    @property
    def takes_registrations(self) -> bool:
        last_moment = self.closes_at if self.format == self.Format.LADDER else self.starts_at
        deadlines = [moment for moment in (self.registration_closes, last_moment) if moment]
        is_in_time = all(timezone.now() < deadline for deadline in deadlines)
        return self.takes_entries and is_in_time and not self.is_closed_ladder

    @property
    def trial_table(self) -> TrialTable:
        """House bots fill every short table, so a contest's bots are tried only at its full one."""
        return TrialTable(self.rules, self.table_size)

    @property
    def is_closed_ladder(self) -> bool:
        """Whether it is a ladder that has closed. It may still be settling its entries."""
        closed = Competition.objects.filter(pk=self.pk, ladder__closed_at__isnull=False)
        return self.format == self.Format.LADDER and closed.exists()

    @property
    def ranks_on_league_points(self) -> bool:
        return self.ranking == self.Ranking.LEAGUE_POINTS

    @property
    def shows_both_points(self) -> bool:
        """Whether tournament points stand beside the league points. A series of bots has none."""
        return self.ranks_on_league_points and not self.has_bots

    @property
    def entries_at_a_table(self) -> int:
        """In a bracket, where a pair is one entry."""
        return self.rules.sides(self.table_size)


class Entrant(models.Model):
    """An account that has joined a competition of bots by its code."""

    CLUB_PATH = "competition__club"
    COMPETITION_PATH = "competition"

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


class Removal(models.Model):
    """An account that an organiser removed from a competition. It cannot join again until the code is replaced."""

    CLUB_PATH = "competition__club"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="removals")
    user = models.ForeignKey(User, models.CASCADE, related_name="removals")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "user"], name="an_entrant_is_removed_once")
        ]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def club(self) -> Club:
        return self.competition.club


class EntryQuerySet(models.QuerySet["Entry"]):
    def with_names(self) -> Self:
        return self.select_related("player", "partner", "version__bot")

    def next_copy(self, bot_name: str) -> int:
        """Return the number that tells one more bot of this name from those among these entries."""
        namesakes = self.filter(version__bot__name=bot_name)
        last: int = namesakes.aggregate(last=models.Max("copy", default=0))["last"]
        return last + 1

    def without_results(self) -> Self:
        """Those that have never been seated, sat out or been given points."""
        return self.filter(seats=None, sit_outs=None, adjustments=None, imported_scores=None)

    def fix_groupings(self, *words: str) -> None:
        """Keep the division, or the house, that each player has now. Children move up, and old results must not."""
        player = Player.objects.filter(pk=OuterRef("player")).order_by()
        present = {word: Subquery(player.values(word)) for word in words}
        self.filter(groupings_are_fixed=False).update(**present, groupings_are_fixed=True)

    def of_erased_players(self) -> Self:
        return self.filter(Q(player__is_erased=True) | Q(partner__is_erased=True))


class Entry(models.Model):
    """What a competition ranks: a player, a pair or a bot's version."""

    CLUB_PATH = "competition__club"
    COMPETITION_PATH = "competition"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="entries")
    partner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="partner_entries")
    joined_late = models.BooleanField(default=False, help_text="It entered a Swiss after the start.")
    has_withdrawn = models.BooleanField(default=False)
    withdrew_in = models.PositiveSmallIntegerField(default=0, help_text="The number of a bracket's sitting.")
    later_rounds = models.PositiveIntegerField(
        default=0, help_text="How many rounds of later sittings had been played when it withdrew."
    )
    missed_sittings: "models.ManyToManyField[Sitting, Any]" = models.ManyToManyField(
        "Sitting",
        related_name="missed_by",
        help_text="Those that had no place for it while it was withdrawn, or before it joined.",
    )
    version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="entries")
    copy = models.PositiveSmallIntegerField(default=1, help_text="Tells apart bots of the same name.")
    takes_challenges = models.BooleanField(default=False, help_text="From the competition's other entrants.")
    is_yardstick = models.BooleanField(default=False, help_text="A house bot on a ladder. It has no rank.")
    is_guest = models.BooleanField(
        default=False,
        help_text="A bot that fills seats in a season or a knock-out, and is left out of its standings.",
    )
    link_number = models.PositiveIntegerField(
        default=1, help_text="Goes up to revoke its links to online tables."
    )
    contestant = models.ForeignKey(
        "Contestant",
        models.SET_NULL,
        null=True,
        related_name="entries",
        help_text="In a ladder, once it works.",
    )
    seeding = models.PositiveSmallIntegerField(null=True, help_text="1 for the top seed.")
    division = models.ForeignKey(
        Division,
        models.RESTRICT,
        null=True,
        related_name="entries",
        help_text="The player's, as it was when the season finished.",
    )
    house = models.ForeignKey(
        House,
        models.RESTRICT,
        null=True,
        related_name="entries",
        help_text="The player's, as it was when the competition finished.",
    )
    groupings_are_fixed = models.BooleanField(
        default=False,
        help_text="Whether `division` and `house` count, even if they are empty, and not the player's present ones.",
    )

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = [models.F("seeding").asc(nulls_last=True), "pk"]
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
    def players(self) -> list[Player]:
        return [player for player in (self.player, self.partner) if player]

    @property
    def is_erased(self) -> bool:
        """Whether its player, or either of its pair, has been erased."""
        return any(player.is_erased for player in self.players)

    @property
    def has_given_up_its_rank(self) -> bool:
        """Withdrawing from a bracket costs the title and the podium. In a season it costs neither."""
        is_in_a_season = self.competition.format == Competition.Format.SEASON
        return self.has_withdrawn and not is_in_a_season and not self.competition.keeps_earlier_titles

    @property
    def name(self) -> str:
        if self.player:
            return " & ".join(str(player) for player in self.players)
        assert self.version
        is_among_people = self.is_guest and not self.competition.has_bots
        bot = self.version.name_among_people if is_among_people else str(self.version)
        name = f"{bot} #{self.copy}" if self.copy > 1 else bot
        return _("%(name)s (bot)") % {"name": name} if self.is_guest else name

    @property
    def name_for_organisers(self) -> str:
        return " & ".join(player.name_for_organisers for player in self.players) or self.name

    @property
    def club(self) -> Club:
        return self.competition.club
