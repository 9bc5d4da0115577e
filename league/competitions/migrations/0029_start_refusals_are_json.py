"""PostgreSQL cannot alter a table in the transaction that changed its rows, so this is apart."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("competitions", "0028_start_refusals_have_codes")]

    operations = [
        migrations.AlterField(
            model_name="competition",
            name="start_refusal",
            field=models.JSONField(blank=True, default=str, help_text="Why it could not start by itself."),
        ),
    ]
