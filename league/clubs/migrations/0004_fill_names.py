"""Give every name its sort key, and keep each player's public name as it is."""

import re
from itertools import count

from django.db import migrations

from league.clubs.names import sort_key

_ERASED = "Erased player"
_NUMBER = re.compile(r" \(\d+\)$")


def finish_erasures(apps, schema_editor):
    """A rename that raced with an erasure could put the name back."""
    players = apps.get_model("clubs", "Player").objects
    for player in players.filter(is_erased=True).exclude(name=_ERASED, alias="", email=""):
        taken = set(players.filter(club=player.club_id).values_list("public_name", flat=True))
        numbered = (f"{_ERASED} ({number})" for number in count(2))
        player.public_name = (
            next(name for name in numbered if name not in taken) if _ERASED in taken else _ERASED
        )
        player.name, player.alias, player.email, player.is_active = _ERASED, "", "", False
        player.save()


def fill_names(apps, schema_editor):
    player_model = apps.get_model("clubs", "Player")
    for club in apps.get_model("clubs", "Club").objects.all():
        club.sort_key = sort_key(club.name)
        club.save(update_fields=["sort_key"])
        players = list(club.players.all())
        for player in players:
            player.sort_key = sort_key(player.name)
            player.public_sort_key = sort_key(player.public_name)
            if not (club.full_names or player.alias or player.is_erased):
                player.kept_short_name = _NUMBER.sub("", player.public_name)
        fields = ["sort_key", "public_sort_key", "kept_short_name"]
        player_model.objects.bulk_create(
            players, update_conflicts=True, unique_fields=["pk"], update_fields=fields
        )


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_name_parts")]

    operations = [
        migrations.RunPython(finish_erasures, migrations.RunPython.noop),
        migrations.RunPython(fill_names, migrations.RunPython.noop),
    ]
