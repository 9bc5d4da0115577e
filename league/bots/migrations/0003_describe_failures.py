from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0002_house_bots"),
    ]

    operations = [
        migrations.AlterField(
            model_name="trial",
            name="failures",
            field=models.PositiveIntegerField(
                default=0, help_text="Failures of the site itself. A bot's faults are counted separately."
            ),
        ),
    ]
