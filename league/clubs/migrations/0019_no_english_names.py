"""Replace the English that the site stored in place of an erased name, an account, a bot or a first name."""

import re

from django.db import migrations

from league.clubs.names import sort_key

_REMOVED = "[…]"
_PLACEHOLDER = re.compile(r"\(name removed\)|\(Removed when a player was erased\.\)")
_TYPED_TEXT = {
    "clubs.Club": ["name", "description", "venue", "notice"],
    "clubs.Division": ["name"],
    "clubs.House": ["name"],
    "competitions.Competition": ["name"],
    "competitions.Event": ["name"],
    "competitions.Adjustment": ["reason"],
}


def name_players(apps, schema_editor):
    players = apps.get_model("clubs", "Player").objects
    for player in list(players.filter(is_erased=True, name="Erased player")):
        player.name = "erased_player"
        player.public_name = player.public_name.replace("Erased player", player.name)
        _save_with_sort_keys(player)
    unnamed = players.filter(public_name__regex=r"^Player( \(\d+\))?$", alias="").exclude(
        name__contains="Player"
    )
    for player in list(unnamed):
        player.public_name = player.public_name.replace("Player", "?")
        player.kept_short_name = player.kept_short_name.replace("Player", "?")
        _save_with_sort_keys(player)


def _save_with_sort_keys(player):
    player.sort_key = sort_key(player.name)
    player.public_sort_key = sort_key(player.public_name)
    player.save()


def name_accounts(apps, schema_editor):
    # No username that somebody chose has a space.
    for user in list(apps.get_model("clubs", "User").objects.filter(username__contains=" ")):
        user.username = user.username.replace("Deleted account", _REMOVED).replace(" (elsewhere, ", " (")
        user.save(update_fields=["username"])
    bots = apps.get_model("bots", "Bot").objects
    for bot in list(bots.filter(owner__is_active=False, name__regex=r"^Deleted bot \d+$")):
        bot.name = bot.name.replace("Deleted bot", _REMOVED)
        bot.save(update_fields=["name"])


def replace_placeholders(apps, schema_editor):
    for model, fields in _TYPED_TEXT.items():
        rows = apps.get_model(model).objects
        for field in fields:
            for pk, text in list(rows.filter(**{f"{field}__icontains": "removed"}).values_list("pk", field)):
                rows.filter(pk=pk).update(**{field: _PLACEHOLDER.sub(_REMOVED, text)})
    for club in list(apps.get_model("clubs", "Club").objects.filter(name__contains=_REMOVED)):
        club.sort_key = sort_key(club.name)
        club.save(update_fields=["sort_key"])
    for entry in list(apps.get_model("clubs", "AuditEntry").objects.filter(details__has_key="reason")):
        if _PLACEHOLDER.search(entry.details["reason"]):
            entry.details["reason"] = _PLACEHOLDER.sub(_REMOVED, entry.details["reason"])
            entry.save(update_fields=["details"])


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0009_describe_house_bots_in_code"),
        ("clubs", "0018_reason_codes"),
        ("competitions", "0032_fill_made_up_names"),
    ]

    operations = [
        migrations.RunPython(name_players, migrations.RunPython.noop),
        migrations.RunPython(name_accounts, migrations.RunPython.noop),
        migrations.RunPython(replace_placeholders, migrations.RunPython.noop),
    ]
