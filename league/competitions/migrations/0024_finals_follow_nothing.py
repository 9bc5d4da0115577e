"""Feeds now hold these. PostgreSQL cannot alter a table in the transaction that changed its rows, so this is apart."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("competitions", "0023_finals_have_feeds")]

    operations = [
        migrations.RemoveField(model_name="competition", name=name)
        for name in ("absent", "follows", "qualifiers", "reserves")
    ]
