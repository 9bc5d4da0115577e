from typing import Any

from django.db import migrations

_SENTENCE = "Reported by the players."
_CODE = "reported_by_the_players"


def _replace_reason(apps: Any, old: str, new: str) -> None:
    for entry in apps.get_model("clubs", "AuditEntry").objects.filter(details__reason=old):
        entry.details["reason"] = new
        entry.save(update_fields=["details"])


def store_the_code(apps: Any, schema_editor: Any) -> None:
    _replace_reason(apps, _SENTENCE, _CODE)


def store_the_sentence(apps: Any, schema_editor: Any) -> None:
    _replace_reason(apps, _CODE, _SENTENCE)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0017_language")]

    operations = [migrations.RunPython(store_the_code, store_the_sentence)]
