from django.db import models
from django.utils import timezone

from games.changes import Changes
from games.rules import Rules
from games.seeds import new_seed
from games.stepping import SteppedGame
from league.competitions.models import Table
from league.core.work import Work
from league.online.chairs import Chair
from league.revisions import new_revision


class OnlineGame(models.Model):
    """A game as its seed, its choices and the step reached. A friendly has no table."""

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
    moved_for = models.JSONField(default=list, help_text="The choices that were made for a person, from 0.")

    step = models.PositiveIntegerField(default=0)
    previous_step = models.PositiveIntegerField(default=0, help_text="The step before the latest move.")
    steps_undone = models.PositiveIntegerField(
        default=0, help_text="It is added to every step that is published, so that none is ever used twice."
    )
    redealt_at = models.PositiveIntegerField(null=True, help_text="The step of the latest fresh deal.")

    has_begun = models.BooleanField(default=False, help_text="The time limit applies only once it has.")
    move_seconds = models.PositiveSmallIntegerField(null=True)
    move_by = models.DateTimeField(null=True, help_text="When the time of the person to move runs out.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When a worker should look at it.")
    bot_owner = models.PositiveBigIntegerField(null=True, help_text="Whose bot is to move, if anyone's is.")
    leased_until = models.DateTimeField(default=timezone.now)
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
    def published_step(self) -> int:
        return self.step + self.steps_undone

    def load_chairs(self) -> list[Chair]:
        return [Chair(**fields) for fields in self.chairs]

    def load_steps(self) -> SteppedGame:
        changes = Changes(**self.changes) if self.changes else None
        return SteppedGame(self.rules, len(self.chairs), self.seed, bytes(self.choices), self.step, changes)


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


class FriendlyPad(models.Model):
    """The score of a friendly that is played with real cards."""

    secret = models.CharField(max_length=64, default=new_seed)
    preset = models.CharField(max_length=20)
    options = models.JSONField()
    names = models.JSONField()
    rounds = models.JSONField(default=list, help_text="For each deal, the seat numbers that cleared.")
    receipts = models.JSONField(
        default=list, help_text="Phones' own ids for the latest things that they sent."
    )
    revision = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Friendly pad {self.pk}"

    @property
    def rules(self) -> Rules:
        return Rules(**self.options)
