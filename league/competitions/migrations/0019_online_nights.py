from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0018_titles_at_reopening"),
    ]

    operations = [
        migrations.AddField(
            model_name="ladder",
            name="rested_at_revision",
            field=models.BigIntegerField(
                help_text="Its competition's revision when it began to rest. Any change since ends the rest.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="is_paused",
            field=models.BooleanField(
                default=False, help_text="Its new online tables start paused, and the site seats no game."
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="next_game_at",
            field=models.DateTimeField(
                blank=True, db_index=True, help_text="When the site will seat it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="planned_games",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="If it is set, the site seats each next game by itself until this many have been played.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="handed_over_after",
            field=models.PositiveSmallIntegerField(
                help_text="While a bot holds it for its player, the last round before the bot took it.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="walked_out",
            field=models.BooleanField(
                default=False,
                help_text="Online, its player made a move and left before their first round ended, so they did come.",
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="left_after",
            field=models.PositiveSmallIntegerField(
                help_text="A leaver's last round; 0 if they played none.", null=True
            ),
        ),
    ]
