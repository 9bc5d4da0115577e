import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("arena", "0001_initial"),
        ("competitions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="series",
            name="table",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="series", to="competitions.table"
            ),
        ),
        migrations.AddField(
            model_name="chunk",
            name="series",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="chunks", to="arena.series"
            ),
        ),
        migrations.AddIndex(
            model_name="chunk",
            index=models.Index(
                condition=models.Q(("done", False)), fields=["free_at"], name="chunks_to_play"
            ),
        ),
        migrations.AddConstraint(
            model_name="chunk",
            constraint=models.UniqueConstraint(fields=("series", "number"), name="chunks_of_a_series"),
        ),
    ]
