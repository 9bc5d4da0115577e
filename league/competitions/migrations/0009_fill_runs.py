"""Work out each stored seat's longest run of clears."""

from collections import defaultdict
from itertools import groupby

from django.db import migrations


def fill_runs(apps, schema_editor):
    seats = apps.get_model("competitions", "Seat").objects
    rounds = apps.get_model("competitions", "Round").objects.order_by("table", "deal")
    seats_by_table = defaultdict(list)
    for table, *seat in seats.values_list(
        "table", "pk", "number", "table__options", "entry__partner"
    ).iterator():
        seats_by_table[table].append(seat)
    by_length = defaultdict(list)
    for table, rows in groupby(rounds.values_list("table", "cleared").iterator(), key=lambda row: row[0]):
        played = [cleared for _, cleared in rows if cleared]
        for pk, number, options, partner in seats_by_table[table]:
            count = len(seats_by_table[table])
            # At a night each partner has a seat. In a bracket a pair shares one.
            sides = count // 2 if options["teams"] and not partner else count
            did_clear = [any(each % sides == number % sides for each in cleared) for cleared in played]
            runs = [len(list(run)) for is_a_run, run in groupby(did_clear) if is_a_run]
            by_length[max(runs, default=0)].append(pk)
    for length, ids in by_length.items():
        for start in range(0, len(ids), 900):
            seats.filter(pk__in=ids[start : start + 900]).update(longest_run=length)


class Migration(migrations.Migration):
    dependencies = [("competitions", "0008_players_half")]

    operations = [migrations.RunPython(fill_runs, migrations.RunPython.noop)]
