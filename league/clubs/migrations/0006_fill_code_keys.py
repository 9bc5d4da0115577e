from typing import Any

from django.db import migrations

from league.clubs.models import new_share_key


def fill_code_keys(apps: Any, schema_editor: Any) -> None:
    """Adding the column gave every club the same key, which would have opened them all."""
    for club in apps.get_model("clubs", "Club").objects.all():
        club.code_key = new_share_key()
        club.save(update_fields=["code_key"])


class Migration(migrations.Migration):
    dependencies = [("clubs", "0005_players_half")]

    operations = [migrations.RunPython(fill_code_keys, migrations.RunPython.noop)]
