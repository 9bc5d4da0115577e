"""Online games, their reviews, and the score sheets of friendlies that are played with real cards."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.changes import Changes
from games.rules import Rules
from games.seeds import new_seed
from games.stepping import SteppedGame
from league.competitions.models import Table
from league.competitions.models.rounds import AbstractConflict, AbstractReceipt, AbstractRound
from league.core.work import Leased, Work
from league.live.topics import topic
from league.online.chairs import Chair
from league.revisions import new_revision

#: A key that can only watch has this in place of a chair's holder.
WATCHER = 0


@topic(
    "revision",
    "table__revision",
    "table__sitting__competition__club__revision",
    "table__sitting__competition__status",
    is_urgent=True,
)
class OnlineGame(Leased):
    """A game, stored as its seed, the choices made and the step reached. A friendly has no table.

    A step is one thing that happens on screen, such as a card being drawn. Most steps need no choice.
    """

    table = models.OneToOneField(Table, models.CASCADE, null=True, related_name="online_game")
    preset = models.CharField(max_length=20)
    options = models.JSONField()
    secret = models.CharField(max_length=64, default=new_seed, help_text="It signs the seats' keys.")
    seed = models.CharField(max_length=64, default=new_seed)
    choices = models.BinaryField(default=b"")
    changes = models.JSONField(
        default=dict, help_text="Latecomers, leavers and rounds that were dealt again."
    )
    chairs = models.JSONField()
    moved_for = models.JSONField(
        default=list, help_text="The indexes in `choices` of those that a bot made for a person."
    )

    step = models.PositiveIntegerField(default=0)
    previous_step = models.PositiveIntegerField(default=0, help_text="The step before the latest move.")
    steps_undone = models.PositiveIntegerField(
        default=0, help_text="It is added to every step that is published, so that none is ever used twice."
    )
    redealt_at = models.PositiveIntegerField(null=True, help_text="The step of the latest fresh deal.")

    has_begun = models.BooleanField(
        default=False, help_text="The time limit applies once someone has moved or the clock is started."
    )
    move_seconds = models.PositiveSmallIntegerField(null=True)
    clock_starts_at = models.DateTimeField(null=True, help_text="When the grace period ends.")
    paused_at = models.DateTimeField(null=True, help_text="When an organiser paused it.")
    is_deserted = models.BooleanField(
        default=False, help_text="No person holds a seat, so it waits for one to come back."
    )
    to_move = models.PositiveSmallIntegerField(null=True, help_text="The chair whose turn it is, from 0.")
    waiting_since = models.DateTimeField(null=True, help_text="When the turn of the person to move began.")
    move_by = models.DateTimeField(null=True, help_text="When the time of the person to move runs out.")
    clock_set_at = models.DateTimeField(null=True, help_text="When its clock last started or went on again.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When a worker should look at it.")
    bot_owner = models.PositiveBigIntegerField(null=True, help_text="Whose bot is to move, if anyone's is.")
    moved_at = models.DateTimeField(default=timezone.now)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    revision = models.BigIntegerField(default=new_revision)

    def __str__(self) -> str:
        return f"Online game {self.pk}"

    @property
    def is_friendly(self) -> bool:
        return self.table_id is None

    @property
    def rules(self) -> Rules:
        return Rules(**self.options)

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None or self.is_deserted

    @property
    def published_step(self) -> int:
        """The step as clients know it. Unlike `step`, it does not go back when a round is dealt again."""
        return self.step + self.steps_undone

    def key_for(self, holder: int, *salts: object) -> str:
        """Return the key for a chair's holder. It stops working when any of the salts changes.

        It is derived rather than stored, so that an organiser can send it again.
        """
        signed = "/".join(str(part) for part in (self.secret, holder, *salts))
        signature = salted_hmac("seat link", signed, algorithm="sha256").hexdigest()
        return f"{self.pk}-{holder}-{signature[:24]}"

    @property
    def starter_key(self) -> str:
        """The key with which whoever started a friendly sees every seat's link."""
        return self.key_for(WATCHER, "links")

    def load_chairs(self) -> list[Chair]:
        return [Chair(**fields) for fields in self.chairs]

    def load_steps(self) -> SteppedGame:
        """Play the game again from its seed, up to the step that it has reached."""
        changes = Changes(**self.changes) if self.changes else None
        return SteppedGame(self.rules, len(self.chairs), self.seed, bytes(self.choices), self.step, changes)


class Uptime(models.Model):
    """The one row says when a web process was last running. Clocks count no time after that."""

    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Up at {self.seen_at}"


class GameReview(Work):
    """The choices that mattered most to one person in a game that is over."""

    game = models.ForeignKey(OnlineGame, models.CASCADE, related_name="reviews", db_index=False)
    chair = models.PositiveSmallIntegerField(help_text="From 0.")
    step = models.PositiveIntegerField(help_text="Where the game had ended, since one can be resumed.")
    points = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "chair", "step"], name="one_review_a_chair")]
        indexes = [models.Index(fields=["free_at"], condition=models.Q(done=False), name="reviews_to_make")]

    def __str__(self) -> str:
        return f"Review of {self.game}"


@topic("revision")
class FriendlySheet(models.Model):
    """A friendly that is played with real cards, and scored on a pad."""

    secret = models.CharField(max_length=64, default=new_seed)
    preset = models.CharField(max_length=20)
    options = models.JSONField()
    names = models.JSONField()
    revision = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "online_friendlypad"

    def __str__(self) -> str:
        return f"Friendly sheet {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("pad", fragment=self.key)

    @property
    def key(self) -> str:
        return f"friendly-{self.pk}-{self.secret[:24]}"

    @property
    def rules(self) -> Rules:
        return Rules(**self.options)


class FriendlyRound(AbstractRound):
    sheet = models.ForeignKey(FriendlySheet, models.CASCADE, related_name="rounds")

    class Meta(AbstractRound.Meta):
        constraints = [models.UniqueConstraint(fields=["sheet", "deal"], name="one_result_a_friendly_deal")]


class FriendlyReceipt(AbstractReceipt):
    sheet = models.ForeignKey(FriendlySheet, models.CASCADE, related_name="receipts")


class FriendlyConflict(AbstractConflict):
    sheet = models.ForeignKey(FriendlySheet, models.CASCADE, related_name="conflicts")
