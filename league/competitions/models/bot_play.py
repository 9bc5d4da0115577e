"""What a contest of bots stores: each table's series, and a ladder's ratings."""

from django.db import models
from django.utils import timezone

from games.series.judging import Tally, Verdict
from games.series.plan import Plan
from league.bots.models import Version
from league.competitions.limits import MAX_FORFEITS
from league.competitions.models.competitions import Competition, Entry
from league.competitions.models.tables import Table
from league.core.work import Work
from league.planning.ladder import PROVISIONAL_GAMES


class Series(models.Model):
    """What a table of bots plays. `tallies` is derived from the workers' chunks, and can be rebuilt from them."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="series")
    entries = models.JSONField(help_text="Entry ids, best seed first: the order of every list by bot.")
    fillers = models.PositiveSmallIntegerField(
        default=0, help_text="How many of the last entries only fill seats."
    )
    fresh_deals = models.BooleanField(default=False)
    tallies = models.JSONField(default=list, help_text="The tally after each chunk judged.")
    is_imported = models.BooleanField(
        default=False,
        help_text="It came in a club file, which anyone can edit, so the leaderboard leaves it out.",
    )

    class Meta:
        # Ratings and seeding read a series, so it is defined here. Its table was made by the arena's migrations.
        app_label = "arena"

    def __str__(self) -> str:
        return f"Series at {self.table}"

    @property
    def plan(self) -> Plan:
        table = self.table
        # Where every place scores, it is not enough for the first to be clear.
        one_cut_decides = table.advancing > 0 or len(self.entries) == 2
        return Plan(
            table.rules,
            len(self.entries),
            table.series_seed,
            table.competition.series_games,
            early_stop=table.competition.early_stop and one_cut_decides,
            fresh_deals=self.fresh_deals,
            advancing=table.advancing or 1,
            fillers=self.fillers,
        )

    @property
    def tally(self) -> Tally | None:
        if not self.tallies:
            return None
        latest = dict(self.tallies[-1])
        if latest["verdict"]:
            latest["verdict"] = Verdict(latest["verdict"])
        return Tally(**latest)


class Ladder(models.Model):
    """What a ladder has played, and the ratings that follow. It keeps sums and no games, so its size is bounded."""

    competition = models.OneToOneField(Competition, models.CASCADE, related_name="ladder")
    games = models.PositiveBigIntegerField(default=0)
    tables_drawn = models.PositiveIntegerField(default=0)
    day = models.DateField(null=True, help_text="The day on which the next three were spent.")
    games_that_day = models.PositiveIntegerField(default=0)
    seconds_that_day = models.FloatField(default=0)
    kept_tables_that_day = models.JSONField(
        default=dict,
        help_text="By owner, how many of the tables that are kept for new uploads they have had.",
    )
    rests_until = models.DateTimeField(
        default=timezone.now, help_text="When to look again for a table to draw."
    )
    rested_at_revision = models.BigIntegerField(
        null=True,
        help_text="Its competition's revision when it began to rest. Any change since ends the rest.",
    )
    ratings = models.JSONField(default=dict, help_text="By contestant: its share, error and own error.")
    rated_games = models.PositiveBigIntegerField(default=0, help_text="How many games the ratings have seen.")
    history = models.JSONField(default=list, help_text="The entries' ratings at some earlier moments.")
    added_entries = models.JSONField(default=list, help_text="The ids of the yardsticks that nobody entered.")
    is_paused = models.BooleanField(
        default=False, help_text="It takes entries and versions, but draws no tables."
    )
    is_imported = models.BooleanField(
        default=False,
        help_text="It came in a club file, which anyone can edit, so the leaderboard leaves it out.",
    )
    closed_at = models.DateTimeField(
        null=True, help_text="From then it takes nothing new, and finishes once every entry has settled."
    )

    def __str__(self) -> str:
        return str(self.competition)


class Contestant(models.Model):
    """One owner's code in a ladder. Results belong to it, so submitting the same code again changes nothing."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="contestants")
    key = models.CharField(
        max_length=100, help_text="“OWNER DIGEST” for uploaded code, “remote VERSION”, or “house NAME COPY”."
    )
    games = models.PositiveIntegerField(default=0)
    against = models.JSONField(default=dict, help_text="By rival: games together, and half wins in them.")
    meetings = models.PositiveBigIntegerField(default=0)
    variance = models.FloatField(default=0)
    forfeits = models.PositiveSmallIntegerField(
        default=0, help_text="How many of its latest tables, in a row."
    )
    faults = models.JSONField(default=list, help_text="Those of the last table at which it made any.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "key"], name="contestants_of_a_ladder")]

    def __str__(self) -> str:
        return self.key

    @property
    def is_settled(self) -> bool:
        return self.games >= PROVISIONAL_GAMES

    @property
    def is_left_out(self) -> bool:
        return self.forfeits >= MAX_FORFEITS


class Successor(models.Model):
    """A newer version of a settled entry. It plays beside the entry, and takes its place when it has settled too."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="successor")
    version = models.ForeignKey(Version, models.CASCADE, related_name="successors")
    contestant = models.ForeignKey(Contestant, models.CASCADE, related_name="successors")

    def __str__(self) -> str:
        return str(self.version)


class Leaderboard(Work):
    """The site's one leaderboard, as a worker last worked it out."""

    made_from = models.CharField(
        max_length=64, blank=True, help_text="A digest of the series that it counts."
    )
    competitions = models.JSONField(default=list, help_text="The ids of those that it counts.")
    rows = models.JSONField(default=list)

    def __str__(self) -> str:
        return "The leaderboard"
