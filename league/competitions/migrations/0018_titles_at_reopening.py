from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0017_house_bots_are_yardsticks"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="titles_at_reopening",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="The ids of the entries that held each title when this season was last reopened.",
            ),
        ),
    ]
