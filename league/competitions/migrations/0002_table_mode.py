from django.db import migrations, models


def mark_series(apps, schema_editor):
    tables = apps.get_model("competitions", "Table").objects
    tables.filter(sitting__competition__has_bots=True).update(mode="series")


class Migration(migrations.Migration):
    dependencies = [("competitions", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="table",
            name="mode",
            field=models.CharField(
                choices=[("cards", "Cards"), ("series", "Series")], default="cards", max_length=10
            ),
        ),
        migrations.RunPython(mark_series, migrations.RunPython.noop),
    ]
