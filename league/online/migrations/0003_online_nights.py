from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("online", "0002_one_pad_and_one_lease"),
    ]

    operations = [
        migrations.CreateModel(
            name="Uptime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="onlinegame",
            name="clock_starts_at",
            field=models.DateTimeField(help_text="When the grace period ends.", null=True),
        ),
        migrations.AddField(
            model_name="onlinegame",
            name="clock_set_at",
            field=models.DateTimeField(help_text="When its clock last started or went on again.", null=True),
        ),
        migrations.AddField(
            model_name="onlinegame",
            name="is_deserted",
            field=models.BooleanField(
                default=False, help_text="No person holds a seat, so it waits for one to come back."
            ),
        ),
        migrations.AddField(
            model_name="onlinegame",
            name="paused_at",
            field=models.DateTimeField(help_text="When an organiser paused it.", null=True),
        ),
        migrations.AddField(
            model_name="onlinegame",
            name="to_move",
            field=models.PositiveSmallIntegerField(
                help_text="The chair whose turn it is, from 0.", null=True
            ),
        ),
        migrations.AddField(
            model_name="onlinegame",
            name="waiting_since",
            field=models.DateTimeField(help_text="When the turn of the person to move began.", null=True),
        ),
    ]
