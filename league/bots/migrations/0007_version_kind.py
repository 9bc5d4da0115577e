from django.db import migrations, models

KINDS = [("python", "Python"), ("remote", "Remote"), ("house", "House")]


def name_the_kinds(apps, schema_editor):
    versions = apps.get_model("bots", "Version").objects
    versions.exclude(url="").update(kind="remote")
    versions.exclude(source="").update(kind="python")


class Migration(migrations.Migration):
    dependencies = [("bots", "0006_trial_tables")]

    operations = [
        migrations.AddField(
            "Version",
            "kind",
            models.CharField(choices=KINDS, default="house", max_length=20),
            preserve_default=False,
        ),
        migrations.RunPython(name_the_kinds, migrations.RunPython.noop),
    ]
