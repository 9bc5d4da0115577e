from fractions import Fraction

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.bots.house_names import house_bot_name
from games.messages import Message
from games.rules import MAX_COLUMNS, Rules
from games.seeds import derive
from league.clubs.models import Club
from league.competitions.models import remarks
from league.competitions.models.competitions import Competition, Entry
from league.competitions.models.nights import Night, Sitting
from league.live.topics import topic

#: A share of 1 to 6 opponents, in halves, is always a whole number of these parts.
SHARE_PARTS = 120
#: The tables that have a round, or totals that were typed in.
HAS_SCORES = Q(rounds_played__gt=0) | ~Q(typed_totals=[])


def league_points(share: int | Fraction) -> float:
    """Out of 100 for each game, from a share in `SHARE_PARTS`."""
    return float(100 * share / SHARE_PARTS)


@topic(
    "revision",
    "sitting__night__is_closed",
    "sitting__competition__status",
    "sitting__competition__club__revision",
)
class Table(models.Model):
    class Mode(models.TextChoices):
        """How the table is played. Each has a module in `competitions.modes`."""

        CARDS = "cards"
        SERIES = "series"
        ONLINE = "online"

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("a game's status", "Waiting")
        PLAYING = "playing", pgettext_lazy("a game's status", "Playing")
        # The players have gone, and their sheet is yet to be typed in.
        ON_PAPER = "on_paper", pgettext_lazy("a game's status", "Sheet to come")
        FINISHED = "finished", pgettext_lazy("a game's status", "Finished")
        VOID = "void", pgettext_lazy("a game's status", "Not counted")

    CLUB_PATH = "sitting__competition__club"
    COMPETITION_PATH = "sitting__competition"

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING, db_index=True)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.CARDS)
    preset = models.CharField(max_length=20)
    options = models.JSONField(help_text="The rules that it was seated under.")
    rounds_played = models.PositiveSmallIntegerField(default=0)
    stopped_early = models.BooleanField(default=False)
    last_round = models.PositiveSmallIntegerField(
        null=True, help_text="Where the organiser has cut the game short."
    )
    advancing = models.PositiveSmallIntegerField(
        default=0, help_text="How many go on from it, in a knock-out."
    )
    order = models.JSONField(
        default=list, help_text="Entry ids, best first, once a bracket's table is decided."
    )
    through = models.JSONField(
        null=True,
        default=None,
        help_text="The entries that advance, or are champions. Null until it is decided.",
    )
    is_bye = models.BooleanField(default=False, help_text="Fewer than two entries earned a place at it.")
    order_is_kept = models.BooleanField(default=False, help_text="A correction did not change who went on.")
    play_off = models.JSONField(default=list, help_text="The seats that won it.")
    last_call = models.BooleanField(default=False, help_text="The round being played is the last.")
    is_corrected = models.BooleanField(default=False)
    typed_totals = models.JSONField(
        default=list,
        help_text="If only totals were kept, each player's or pair's. Null for one who never came.",
    )
    finished_first = models.PositiveSmallIntegerField(
        null=True,
        help_text="If the totals of a race show several who cleared the last layout, the seat that did so first.",
    )
    link_number = models.PositiveIntegerField(default=1, help_text="Goes up to revoke the table's link.")
    # Only where the engine played a people's table. A series keeps its games in chunks.
    seed = models.CharField(max_length=64, blank=True)
    choices = models.BinaryField(default=b"", blank=True)
    revision = models.PositiveIntegerField(default=0)
    sheet_revision = models.PositiveIntegerField(
        default=0, help_text="The revision at which its rounds or its players last changed."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["sitting", "number"], name="tables_of_a_sitting")]

    def __str__(self) -> str:
        return _("Table %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return Rules(**self.options)

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def was_played_by_engine(self) -> bool:
        """Whether the engine filled in this sheet, as it does for the demo, so that the game has a replay."""
        return bool(self.seed)

    @property
    def series_seed(self) -> str:
        """Secret until the table has finished."""
        return derive(self.competition.seed, "table", self.sitting.number, self.number)

    @property
    def planned_rounds(self) -> int | None:
        limits = [limit for limit in (self.options["rounds"], self.last_round) if limit]
        return min(limits, default=None)

    @property
    def key(self) -> tuple[int, int]:
        """Where it is in a bracket: its sitting's number and its own."""
        return self.sitting.number, self.number

    @property
    def is_decided(self) -> bool:
        return self.through is not None

    @property
    def needs_play_off(self) -> bool:
        return bool(self.advancing) and self.is_finished and not self.is_decided

    def sends_through(self, entry_id: int) -> bool:
        return self.through is not None and entry_id in self.through

    def was_won_by(self, seat: "Seat") -> bool:
        """In a knock-out, one who shared first place and lost the tie has not won."""
        return seat.won and (not self.advancing or self.sends_through(seat.entry_id))

    @property
    def has_game(self) -> bool:
        return not self.is_waiting and not self.is_bye

    @property
    def is_online(self) -> bool:
        return self.mode == self.Mode.ONLINE

    @property
    def is_on_paper(self) -> bool:
        return self.status == self.Status.ON_PAPER

    @property
    def is_unfinished(self) -> bool:
        """Whether it has its players, and more rounds are expected."""
        return self.is_playing or self.is_on_paper

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def is_void(self) -> bool:
        return self.status == self.Status.VOID

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def competition(self) -> Competition:
        return self.sitting.competition

    @property
    def club(self) -> Club:
        return self.competition.club


class Seat(models.Model):
    """A place at a table, with totals that are saved with each round and can be rebuilt from the rounds."""

    class Outcome(models.TextChoices):
        """What became of the seat. `sheets.outcomes` works it out, and everything else reads it from here."""

        PLAYING = "playing", pgettext_lazy("a seat's outcome", "Playing")
        PLAYED = "played", pgettext_lazy("a seat's outcome", "Played")
        LEFT = "left", pgettext_lazy("a seat's outcome", "Left")
        ABSENT = "absent", pgettext_lazy("a seat's outcome", "Absent")
        # In a bracket, every opponent left or was absent.
        WALKOVER = "walkover", pgettext_lazy("a seat's outcome", "Walkover")
        # At a night, there was no opponent or no partner.
        SAT_OUT = "sat_out", pgettext_lazy("a seat's outcome", "Sat out")
        # The game is void, or ended before they played a round.
        NO_RESULT = "no_result", pgettext_lazy("a seat's outcome", "No result")

    CLUB_PATH = "entry__competition__club"
    COMPETITION_PATH = "entry__competition"

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="seats")
    first_round = models.PositiveSmallIntegerField(default=1, help_text="Later for a latecomer.")
    left_after = models.PositiveSmallIntegerField(
        null=True, help_text="A leaver's last round; 0 if they played none."
    )
    walked_out = models.BooleanField(
        default=False,
        help_text="Online, its player made a move and left before their first round ended, so they did come.",
    )
    has_withdrawn = models.BooleanField(
        default=False, help_text="Its entry withdrew while it was due to play here."
    )
    stand_in = models.CharField(
        max_length=30, blank=True, help_text="The house bot that last played for its player, online."
    )
    stand_in_rounds = models.PositiveSmallIntegerField(default=0, help_text="In how many rounds one did.")
    handed_over_after = models.PositiveSmallIntegerField(
        null=True, help_text="While a bot holds it for its player, the last round before the bot took it."
    )
    is_unattended = models.BooleanField(
        default=False, help_text="Online, moves were made for its player, who made none."
    )
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.PLAYING)
    won = models.BooleanField(default=False)
    points = models.PositiveIntegerField(default=0)
    place = models.PositiveSmallIntegerField(null=True, help_text="Once the table has finished.")
    share = models.PositiveSmallIntegerField(default=0, help_text="Of opponents beaten, in 120ths.")
    longest_run = models.PositiveSmallIntegerField(
        default=0, help_text="The most rounds running that it cleared."
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_entry_a_seat"),
            # A no-show can be merged with the latecomer at their table who was really them.
            models.UniqueConstraint(
                fields=["table", "entry"], condition=~Q(outcome="absent"), name="one_seat_an_entry"
            ),
            models.CheckConstraint(condition=Q(number__range=(1, MAX_COLUMNS)), name="seven_seats_at_most"),
        ]

    def __str__(self) -> str:
        return _("Seat %(number)s") % {"number": self.number}

    def give_to(self, entry_id: int) -> None:
        """Seat another entry here, in the database alone. It does not inherit the last player's absence."""
        Seat.objects.filter(pk=self.pk).update(entry=entry_id, is_unattended=False, handed_over_after=None)

    @property
    def has_left(self) -> bool:
        return self.left_after is not None

    @property
    def is_held_by_a_bot(self) -> bool:
        return self.handed_over_after is not None

    @property
    def is_away(self) -> bool:
        """Whether its player is missing from an online game, although nobody has said that they left."""
        return not self.has_left and (self.is_unattended or self.is_held_by_a_bot)

    @property
    def how_it_left(self) -> str:
        if self.walked_out:
            return _("left during round %(round)s") % {"round": self.first_round}
        if self.left_after is None:
            return _("left, since a bot had the seat at the end. What the bot scored does not count")
        return _("left after round %(round)s") % {"round": self.left_after}

    @property
    def is_absent(self) -> bool:
        return self.outcome == self.Outcome.ABSENT

    @property
    def is_due_to_leave(self) -> bool:
        """Its last round has been noted, and is not yet saved."""
        return self.has_left and self.outcome == self.Outcome.PLAYING

    @property
    def counts_as_game(self) -> bool:
        """In a bracket an absent player is placed too, but has not played."""
        return self.place is not None and not self.is_absent

    @property
    def remark(self) -> str:
        """A few words beside the name, for anything but playing to the end."""
        return ", ".join(str(remark) for remark in self.remarks)

    @property
    def remarks(self) -> list[Message]:
        is_bot_playing = self.is_held_by_a_bot and self.outcome == self.Outcome.PLAYING
        about_a_bot = remarks.BOT_PLAYING() if is_bot_playing else self.stand_in_remark
        return [remark for remark in (self._presence, about_a_bot) if remark]

    @property
    def stand_in_remark(self) -> Message | None:
        if not self.stand_in_rounds:
            return None
        return remarks.BOT_STOOD_IN(bot=house_bot_name(self.stand_in), count=self.stand_in_rounds)

    @property
    def _presence(self) -> Message | None:
        if self.has_withdrawn:
            return remarks.WITHDRAWN()
        if self.is_due_to_leave:
            return remarks.DUE_TO_LEAVE(round=self.left_after)
        if self.is_unattended and self.outcome == self.Outcome.PLAYING:
            return remarks.NOT_COME()
        return _REMARKS_ON_OUTCOMES.get(self.outcome)

    @property
    def league_points(self) -> float:
        return league_points(self.share)


_REMARKS_ON_OUTCOMES: dict[str, Message] = {
    Seat.Outcome.LEFT: remarks.LEFT(),
    Seat.Outcome.ABSENT: remarks.ABSENT(),
    Seat.Outcome.WALKOVER: remarks.WALKOVER(),
    Seat.Outcome.SAT_OUT: remarks.SAT_OUT(),
}


class TakenBackTable(models.Model):
    """A table whose seating was taken back. Its link leads to the table that its players are given next.

    A phone with no wifi may hold rounds for it, of which the organiser could not know.
    """

    id = models.BigIntegerField(primary_key=True, help_text="The table's id, which is in its link.")
    night = models.ForeignKey(Night, models.CASCADE, related_name="taken_back_tables")
    sitting_number = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    link_number = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()
    seats = models.JSONField(help_text="Each seat's id, with its entry's.")
    successor = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="predecessors")

    def __str__(self) -> str:
        return f"Table {self.number}, taken back"

    @property
    def competition(self) -> Competition:
        return self.night.competition
