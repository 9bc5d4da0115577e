from django.db import models

from games.series.judging import Tally, Verdict
from games.series.plan import Plan
from league.competitions.models.tables import Table


class Series(models.Model):
    """What a table of bots plays. `tallies` is derived from the workers' chunks, and can be rebuilt from them."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="series")
    entries = models.JSONField(help_text="Entry ids, best seed first: the order of every list by bot.")
    fillers = models.PositiveSmallIntegerField(
        default=0, help_text="How many of the last entries only fill seats."
    )
    fresh_deals = models.BooleanField(default=False)
    tallies = models.JSONField(default=list, help_text="The tally after each chunk judged.")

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
