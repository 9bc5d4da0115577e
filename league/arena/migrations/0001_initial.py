import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Chunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "forfeited",
                    models.JSONField(default=list, help_text="The bots for which the table moves."),
                ),
                (
                    "free_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When a worker may next take it."
                    ),
                ),
                ("done", models.BooleanField(default=False)),
                ("packed", models.BinaryField(default=b"")),
                ("moves", models.JSONField(default=list)),
                ("faults", models.JSONField(default=list)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entries",
                    models.JSONField(help_text="Entry ids, best seed first: the order of every list by bot."),
                ),
                ("fresh_deals", models.BooleanField(default=False)),
                ("tallies", models.JSONField(default=list, help_text="The tally after each chunk judged.")),
            ],
        ),
    ]
