import uuid
from typing import Any

from django.db import migrations


def fill_uids(apps: Any, schema_editor: Any) -> None:
    """Adding the column gave every club the same value."""
    for club in apps.get_model("clubs", "Club").objects.all():
        club.uid = uuid.uuid4()
        club.save(update_fields=["uid"])


class Migration(migrations.Migration):
    dependencies = [("clubs", "0010_club_uid")]

    operations = [migrations.RunPython(fill_uids, migrations.RunPython.noop)]
