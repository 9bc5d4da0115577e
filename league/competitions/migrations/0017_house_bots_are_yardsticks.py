from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_yardsticks(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Make every house bot on a running ladder a yardstick. A finished ladder keeps its result."""
    for ladder in apps.get_model("competitions", "Ladder").objects.select_related("competition"):
        entries = ladder.competition.entries
        ladder.added_entries = list(entries.filter(is_yardstick=True).values_list("pk", flat=True))
        ladder.closed_at = ladder.competition.finished_at
        ladder.save(update_fields=["added_entries", "closed_at"])
        if ladder.competition.status == "running":
            entries.filter(version__bot__owner=None).update(is_yardstick=True)


class Migration(migrations.Migration):
    dependencies = [("competitions", "0016_ladder_places")]

    operations = [migrations.RunPython(mark_yardsticks, migrations.RunPython.noop)]
