"""What a score pad stores. The abstract models let a friendly's pad store the same things as a table's."""

from django.db import models

from league.competitions.models.tables import Table


class AbstractRound(models.Model):
    """The fact from which all scores follow: who cleared, in what order. Nobody, if the deal blocked."""

    deal = models.PositiveSmallIntegerField(help_text="From 1, counting blocked deals too.")
    cleared = models.JSONField(help_text="Seat numbers.")
    reports = models.PositiveIntegerField(default=1, help_text="How many phones have sent this same result.")
    inserted_key = models.CharField(
        max_length=40, blank=True, help_text="Its phone's id for it, if it was put in before saved rounds."
    )

    class Meta:
        abstract = True
        ordering = ["deal"]

    def __str__(self) -> str:
        return f"Deal {self.deal}"


class AbstractReceipt(models.Model):
    """A phone's own id for something that it sent, so that sending it again changes nothing, even after an undo."""

    key = models.CharField(max_length=40)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.key


class AbstractConflict(models.Model):
    """Another account of a deal that is already saved. It waits beside the saved one until someone chooses."""

    deal = models.PositiveSmallIntegerField()
    cleared = models.JSONField()
    key = models.CharField(max_length=40, blank=True, help_text="Its phone's id for it.")
    agreeing_deals = models.PositiveSmallIntegerField(
        default=0, help_text="How many deals just before it its phone sent unseen, and found saved alike."
    )

    class Meta:
        abstract = True
        ordering = ["deal", "pk"]

    def __str__(self) -> str:
        return f"Conflict over deal {self.deal}"


class Round(AbstractRound):
    table = models.ForeignKey(Table, models.CASCADE, related_name="rounds", db_index=False)

    class Meta(AbstractRound.Meta):
        constraints = [models.UniqueConstraint(fields=["table", "deal"], name="one_result_a_deal")]


class Receipt(AbstractReceipt):
    table = models.ForeignKey(Table, models.CASCADE, related_name="receipts", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="a_key_is_used_once")]


class Conflict(AbstractConflict):
    table = models.ForeignKey(Table, models.CASCADE, related_name="conflicts")
