import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("competitions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("name", models.CharField(max_length=300, primary_key=True, serialize=False)),
                (
                    "role",
                    models.CharField(
                        choices=[("worker", "Worker"), ("scheduler", "Scheduler")], max_length=10
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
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
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="series",
                        to="competitions.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Setback",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("free_at", models.DateTimeField()),
                ("failures", models.PositiveIntegerField(default=1)),
                ("error", models.CharField(max_length=300)),
                (
                    "bracket",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="setback",
                        to="competitions.competition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Chunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("done", models.BooleanField(default=False)),
                (
                    "free_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When a worker may next take it."
                    ),
                ),
                ("failures", models.PositiveIntegerField(default=0, help_text="Ours, never a bot's.")),
                ("error", models.CharField(blank=True, max_length=300)),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "forfeited",
                    models.JSONField(default=list, help_text="The bots for which the table moves."),
                ),
                ("packed", models.BinaryField(default=b"")),
                ("moves", models.JSONField(default=list)),
                ("faults", models.JSONField(default=list)),
                (
                    "logs",
                    models.JSONField(
                        default=list, help_text="By bot: its faults in full, and what it printed."
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="chunks", to="arena.series"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("done", False)), fields=["free_at"], name="chunks_to_play"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("series", "number"), name="chunks_of_a_series")
                ],
            },
        ),
    ]
