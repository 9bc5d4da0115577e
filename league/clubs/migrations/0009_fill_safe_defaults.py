import re

from django.db import migrations

_NUMBER = re.compile(r" \(\d+\)$")


def keep_public_names(apps, schema_editor):
    """A whole name is now shown as initials until its club gives an order. Those already shown stay as they are."""
    player_model = apps.get_model("clubs", "Player")
    shortened = player_model.objects.filter(club__full_names=False, alias="", is_erased=False)
    players = list(shortened.filter(first_name="", family_name="", kept_short_name=""))
    for player in players:
        player.kept_short_name = _NUMBER.sub("", player.public_name)
    player_model.objects.bulk_create(
        players, update_conflicts=True, unique_fields=["pk"], update_fields=["kept_short_name"]
    )


def note_erasures(apps, schema_editor):
    apps.get_model("clubs", "Club").objects.filter(players__is_erased=True).update(
        has_erased_since_import=True
    )


def mark_pupils(apps, schema_editor):
    """An account that has joined a contest and organises nothing is taken to have come by a join code."""
    entrants = apps.get_model("competitions", "Entrant").objects.values("user")
    organisers = apps.get_model("clubs", "Organiser").objects.values("user")
    pupils = apps.get_model("clubs", "User").objects.filter(pk__in=entrants, is_host=False)
    pupils.exclude(pk__in=organisers).update(can_make_clubs=False)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0008_safe_defaults"), ("competitions", "0001_initial")]

    operations = [
        migrations.RunPython(keep_public_names, migrations.RunPython.noop),
        migrations.RunPython(note_erasures, migrations.RunPython.noop),
        migrations.RunPython(mark_pupils, migrations.RunPython.noop),
    ]
