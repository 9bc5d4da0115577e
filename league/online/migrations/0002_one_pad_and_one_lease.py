import django.utils.timezone
from django.db import migrations, models


def _pad_rows(name, related_name, fields, **options):
    identity = models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")
    sheet = models.ForeignKey("online.FriendlySheet", models.CASCADE, related_name=related_name)
    return migrations.CreateModel(name, [("id", identity), ("sheet", sheet), *fields.items()], options)


def _small_number(help_text="", **options):
    return models.PositiveSmallIntegerField(help_text=help_text, **options)


def move_lists_into_rows(apps, schema_editor):
    for sheet in apps.get_model("online", "FriendlySheet").objects.all():
        for deal, cleared in enumerate(sheet.listed_rounds, 1):
            sheet.rounds.create(deal=deal, cleared=cleared)
        for key in dict.fromkeys(sheet.listed_receipts):
            sheet.receipts.create(key=key)


def move_rows_into_lists(apps, schema_editor):
    for sheet in apps.get_model("online", "FriendlySheet").objects.all():
        sheet.listed_rounds = [each.cleared for each in sheet.rounds.all()]
        sheet.listed_receipts = [receipt.key for receipt in sheet.receipts.order_by("pk")]
        sheet.save()


class Migration(migrations.Migration):
    dependencies = [("online", "0001_initial")]

    operations = [
        migrations.RenameField("OnlineGame", "leased_until", "free_at"),
        migrations.AlterField(
            "OnlineGame",
            "free_at",
            models.DateTimeField(
                default=django.utils.timezone.now, help_text="When a worker may next take it."
            ),
        ),
        migrations.AddField(
            "OnlineGame",
            "failures",
            models.PositiveIntegerField(
                default=0, help_text="Failures of the site itself. A bot's faults are counted separately."
            ),
        ),
        migrations.AddField("OnlineGame", "error", models.CharField(blank=True, max_length=300)),
        migrations.AlterField(
            "OnlineGame",
            "moved_for",
            models.JSONField(
                default=list, help_text="The indexes in `choices` of those that a bot made for a person."
            ),
        ),
        migrations.AlterField(
            "OnlineGame",
            "has_begun",
            models.BooleanField(
                default=False,
                help_text="The time limit applies once someone has moved or the clock is started.",
            ),
        ),
        migrations.AlterModelTable("FriendlyPad", "online_friendlypad"),
        migrations.RenameModel("FriendlyPad", "FriendlySheet"),
        migrations.RenameField("FriendlySheet", "rounds", "listed_rounds"),
        migrations.RenameField("FriendlySheet", "receipts", "listed_receipts"),
        _pad_rows(
            "FriendlyRound",
            "rounds",
            {
                "deal": _small_number("From 1, counting blocked deals too."),
                "cleared": models.JSONField(help_text="Seat numbers."),
                "reports": models.PositiveIntegerField(
                    default=1, help_text="How many phones have sent this same result."
                ),
                "inserted_key": models.CharField(
                    blank=True,
                    max_length=40,
                    help_text="Its phone's id for it, if it was put in before saved rounds.",
                ),
            },
            ordering=["deal"],
        ),
        migrations.AddConstraint(
            "FriendlyRound",
            models.UniqueConstraint(fields=["sheet", "deal"], name="one_result_a_friendly_deal"),
        ),
        _pad_rows("FriendlyReceipt", "receipts", {"key": models.CharField(max_length=40)}),
        _pad_rows(
            "FriendlyConflict",
            "conflicts",
            {
                "deal": _small_number(),
                "cleared": models.JSONField(),
                "key": models.CharField(blank=True, max_length=40, help_text="Its phone's id for it."),
                "agreeing_deals": _small_number(
                    "How many deals just before it its phone sent unseen, and found saved alike.", default=0
                ),
            },
            ordering=["deal", "pk"],
        ),
        migrations.RunPython(move_lists_into_rows, move_rows_into_lists),
        migrations.RemoveField("FriendlySheet", "listed_rounds"),
        migrations.RemoveField("FriendlySheet", "listed_receipts"),
    ]
