from typing import Any

from django.db import migrations

ABOUT = {
    "random": "Picks any legal move.",
    "greedy": "Takes every discard that fits, and puts a wild in the highest open position.",
    "counter": "Like greedy, but puts a wild on the rank with the fewest unseen copies.",
    "expert": "Like counter, but weighs which ranks each rival needs, and where that rival sits.",
}


def forwards(apps: Any, schema_editor: Any) -> None:
    """A house bot's description now follows from its name, in the reader's language."""
    apps.get_model("bots", "Bot").objects.filter(owner=None).update(about="")


def backwards(apps: Any, schema_editor: Any) -> None:
    for name, about in ABOUT.items():
        apps.get_model("bots", "Bot").objects.filter(owner=None, name=name).update(about=about)


class Migration(migrations.Migration):
    dependencies = [("bots", "0008_javascript")]

    operations = [migrations.RunPython(forwards, backwards)]
