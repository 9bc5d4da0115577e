"""Store the titles of a reopened season as codes, in place of their English."""

from django.db import migrations


def _code(english):
    if english == "Champion":
        return "champion"
    return f"division_champion:{english.removesuffix(' champion')}"


def store_codes(apps, schema_editor):
    competitions = apps.get_model("competitions", "Competition").objects
    for pk, titles in list(competitions.values_list("pk", "titles_at_reopening")):
        if titles:
            coded = {_code(title): holders for title, holders in titles.items()}
            competitions.filter(pk=pk).update(titles_at_reopening=coded)


class Migration(migrations.Migration):
    dependencies = [("competitions", "0029_start_refusals_are_json")]

    operations = [migrations.RunPython(store_codes, migrations.RunPython.noop)]
