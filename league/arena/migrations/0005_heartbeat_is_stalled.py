from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0004_series_fillers"),
    ]

    operations = [
        migrations.AddField(
            model_name="heartbeat",
            name="is_stalled",
            field=models.BooleanField(
                default=False, help_text="Work is waiting, and this worker takes none."
            ),
        ),
    ]
