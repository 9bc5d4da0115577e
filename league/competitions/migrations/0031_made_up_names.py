from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("competitions", "0030_titles_are_codes")]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="made_up_name",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="The code and values of a name that nobody has typed over.",
            ),
        ),
    ]
