"""Store as codes the names, and one reason, that the site made up in English. Each reads in English exactly as it did."""

import re

from django.db import migrations
from django.db.models import F

_MONTHS = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
]  # fmt: skip
_MONTH = f"({'|'.join(_MONTHS)})"
_YEAR = r"([12]\d{3})"


def _in_figures(month, year):
    return f"{year}-{_MONTHS.index(month) + 1:02}"


def _of_an_event(name):
    if found := re.fullmatch(r"(.+), tier (\d+)", name):
        return found[1], {"code": "tier", "number": found[2]}
    if found := re.fullmatch(r"(.+), group ([A-Z])", name):
        return found[1], {"code": "group", "letter": found[2]}
    return None


def _of_an_import(name):
    found = re.fullmatch(f"(?:{_MONTH}(?: {_YEAR})? to )?{_MONTH} {_YEAR}", name)
    if not found or found[2] == found[4] or (found[1] == found[3] and not found[2]):
        return None
    last = _in_figures(found[3], found[4])
    first = _in_figures(found[1], found[2] or found[4]) if found[1] else last
    return f"{first}/{last}", {"code": "months", "first": first, "last": last}


def _of_a_first_night(name):
    if found := re.fullmatch(f"League from {_MONTH} {_YEAR}", name):
        month = _in_figures(found[1], found[2])
        return month, {"code": "league_from", "month": month}
    return None


def _finals_named_by_the_site(apps):
    feeds = apps.get_model("competitions", "Feed").objects.filter(source__club=F("competition__club"))
    rows = feeds.values_list("competition", "competition__name", "source", "source__name")
    return [
        (final, source)
        for final, name, source, earlier in rows
        if name == f"{earlier} final" and not earlier.endswith(" final")
    ]


def store_codes(apps, schema_editor):
    competitions = apps.get_model("competitions", "Competition").objects
    imports = apps.get_model("competitions", "ResultsImport").objects
    imported = set(imports.filter(made_the_season=True).values_list("competition", flat=True))
    finals = _finals_named_by_the_site(apps)
    for pk, name, event in list(competitions.filter(made_up_name={}).values_list("pk", "name", "event")):
        recognise = _of_an_event if event else _of_an_import if pk in imported else _of_a_first_night
        if found := recognise(name):
            competitions.filter(pk=pk).update(name=found[0], made_up_name=found[1])
    for final, source in finals:
        earlier = competitions.get(pk=source)
        made_up = {**earlier.made_up_name, "is_final": "yes"}
        competitions.filter(pk=final).update(name=earlier.name, made_up_name=made_up)
    reasons = apps.get_model("competitions", "Adjustment").objects
    reasons.filter(reason="Scored before the season was kept here").update(reason="scored_earlier")


class Migration(migrations.Migration):
    dependencies = [("competitions", "0031_made_up_names")]

    operations = [migrations.RunPython(store_codes, migrations.RunPython.noop)]
