from typing import Any

from django.db import migrations

ABOUT = "Like counter, but weighs which ranks each rival needs, and where that rival sits."


def add_expert(apps: Any, schema_editor: Any) -> None:
    apps.get_model("bots", "Bot").objects.create(name="expert", about=ABOUT).versions.create(number=1)


def remove_expert(apps: Any, schema_editor: Any) -> None:
    apps.get_model("bots", "Bot").objects.filter(name="expert", owner=None).delete()


class Migration(migrations.Migration):
    dependencies = [("bots", "0004_trial_fuel")]

    operations = [migrations.RunPython(add_expert, remove_expert)]
