import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.bots.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Bot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=30)),
                ("about", models.CharField(blank=True, max_length=200)),
                ("secret", models.CharField(default=league.bots.models.new_secret, max_length=64)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bots",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("source", models.TextField(blank=True)),
                ("url", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "bot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="bots.bot"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Trial",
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
                ("games", models.PositiveIntegerField(default=0)),
                ("share", models.FloatField(null=True)),
                ("seconds_per_game", models.FloatField(null=True)),
                ("faults", models.JSONField(default=list)),
                ("output", models.TextField(blank=True)),
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="trial", to="bots.version"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="bot",
            constraint=models.UniqueConstraint(fields=("owner", "name"), name="an_owners_bots_differ"),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(fields=("bot", "number"), name="versions_of_a_bot"),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.CheckConstraint(
                condition=models.Q(("source", ""), ("url", ""), _connector="OR"), name="source_or_url"
            ),
        ),
        migrations.AddIndex(
            model_name="trial",
            index=models.Index(
                condition=models.Q(("done", False)), fields=["free_at"], name="trials_to_play"
            ),
        ),
    ]
