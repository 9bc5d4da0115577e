"""Keep what competitions already have as the ranking's rules change, and date each bonus and penalty."""

from collections import defaultdict

from django.db import migrations
from django.db.models import Q


def keep_results(apps, schema_editor):
    competitions = apps.get_model("competitions", "Competition").objects
    entries = apps.get_model("competitions", "Entry").objects
    competitions.filter(ranking="tournament_points").update(ranking_carries_over=False)
    competitions.filter(status="finished").exclude(format="season").update(keeps_earlier_titles=True)
    in_a_finished_season = Q(competition__status="finished", competition__format="season")
    entries.filter(in_a_finished_season | Q(division__isnull=False)).update(division_is_fixed=True)


def date_adjustments(apps, schema_editor):
    """Only the audit trail says when each was given. Its latest entries are matched with the rows that remain."""
    adjustments = apps.get_model("competitions", "Adjustment").objects
    nights = apps.get_model("competitions", "Night").objects
    audit_entries = apps.get_model("clubs", "AuditEntry").objects
    times = defaultdict(list)
    for given in audit_entries.filter(action="points given").order_by("pk"):
        for player in given.details["players"]:
            times[given.details["competition"], player, given.details["adjustment"]].append(given.at)
    for adjustment in adjustments.exclude(kind="brought_forward").select_related("entry").order_by("-pk"):
        entry = adjustment.entry
        if own_times := times[entry.competition_id, entry.player_id, adjustment.kind]:
            # The first release did not note when a sitting was seated.
            seated_by_then = Q(sittings__seated_at__lte=own_times.pop()) | Q(sittings__seated_at=None)
            played = nights.filter(seated_by_then, competition=entry.competition_id, sittings__isnull=False)
            adjustment.counts_from = played.order_by("date").values_list("date", flat=True).last()
            adjustment.save(update_fields=["counts_from"])


class Migration(migrations.Migration):
    dependencies = [("competitions", "0013_one_ranking")]

    operations = [
        migrations.RunPython(keep_results, migrations.RunPython.noop),
        migrations.RunPython(date_adjustments, migrations.RunPython.noop),
    ]
