import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("arena", "0005_heartbeat_is_stalled")]

    operations = [
        migrations.AlterModelTable("Setback", "arena_setback"),
        migrations.RenameModel("Setback", "CompetitionLease"),
        migrations.AlterField(
            "CompetitionLease",
            "bracket",
            models.OneToOneField(
                "competitions.Competition", models.CASCADE, related_name="lease", db_constraint=False
            ),
        ),
        migrations.AlterField(
            "CompetitionLease",
            "free_at",
            models.DateTimeField(
                default=django.utils.timezone.now, help_text="When a worker may next take it."
            ),
        ),
        migrations.AlterField(
            "CompetitionLease",
            "failures",
            models.PositiveIntegerField(
                default=0, help_text="Failures of the site itself. A bot's faults are counted separately."
            ),
        ),
        migrations.AlterField("CompetitionLease", "error", models.CharField(blank=True, max_length=300)),
    ]
