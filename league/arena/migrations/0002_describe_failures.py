from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="chunk",
            name="failures",
            field=models.PositiveIntegerField(
                default=0, help_text="Failures of the site itself. A bot's faults are counted separately."
            ),
        ),
    ]
