"""Rewrite each reason for not starting as JSON: a code and values if its sentence is known, or else its text."""

import json
import re

from django.db import migrations, models

_SENTENCES = [
    ("bracket_no_entries", "A bracket needs at least two entries, and this one has none."),
    ("bracket_one_entry", "A bracket needs at least two entries, and this one has 1."),
    ("start_too_many_entries", "A bracket can have {most} entries, and this one would have {entries}."),
    ("start_too_many_tables", "That would take {tables} tables, and the limit is {most}. Plan fewer stages."),
    (
        "start_too_many_tables",
        "That would take {tables} tables, and the limit is {most}. Plan fewer sittings.",
    ),
    ("start_closing_time_passed", "Its closing time has passed. Change that in the settings."),
    ("start_too_many_ladders", "One owner's clubs can have {most} ladders under way. Close one first."),
    (
        "start_too_many_games",
        "One owner's clubs can have {most} games under way. This bracket could take {games}, "
        "and others {queued}. Shorten its series, or wait for one to finish.",
    ),
    (
        "start_too_many_hours",
        "One owner's clubs can have {most} hours of work under way. At the pace of its bots' trials "
        "this bracket could take {hours}, and others {queued}. Shorten its series, or use a ladder.",
    ),
    ("seating_plan_length", "A plan for {players} players has 1 to {most} sittings, not {sittings}."),
    (
        "seating_too_many_at_tables_of_two",
        "A round robin at tables of two takes at most {most} entries, not {count}.",
    ),
    (
        "seating_too_many_at_larger_tables",
        "A round robin at tables of more than two takes at most {most} entries, not {count}.",
    ),
    (
        "seating_too_many_sittings",
        "With so few tables, this round robin needs {count} sittings or more, and the limit is {most}.",
    ),
    ("start_results_missing", "This depends on results that are missing from {name}: {table_list}"),
    ("start_results_missing", "This depends on {name}, which has not finished."),
    ("start_results_missing", "{name} has not closed yet. Close it first."),
    ("start_results_missing", "{name} has results still to come. Wait for those, or leave it out."),
]
# A name can hold a colon, and a list of tables cannot. Any other value is a number.
_PATTERNS = {"name": "(?P<name>.+)", "table_list": "[^:]*"}


def _pattern(sentence):
    return re.sub(
        r"\\\{(\w+)\\\}",
        lambda place: _PATTERNS.get(place[1], rf"(?P<{place[1]}>\d[\d,]*)"),
        re.escape(sentence),
    )


def recognised(text):
    for code, sentence in _SENTENCES:
        if match := re.fullmatch(_pattern(sentence), text):
            values = {
                name: value if name == "name" else int(value.replace(",", ""))
                for name, value in match.groupdict().items()
            }
            return {"code": code, "values": values}
    return text


def write_as_json(apps, schema_editor):
    competitions = apps.get_model("competitions", "Competition").objects
    for pk, text in list(competitions.values_list("pk", "start_refusal")):
        competitions.filter(pk=pk).update(start_refusal=json.dumps(recognised(text)))


def forget(apps, schema_editor):
    apps.get_model("competitions", "Competition").objects.update(start_refusal="")


class Migration(migrations.Migration):
    dependencies = [("competitions", "0027_classes")]

    operations = [
        migrations.AlterField(
            model_name="competition", name="start_refusal", field=models.TextField(blank=True)
        ),
        migrations.RunPython(write_as_json, forget),
    ]
