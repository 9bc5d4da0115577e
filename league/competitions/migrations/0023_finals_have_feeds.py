"""Give each final one feed, from the top of the competition that it followed."""

from django.db import migrations


def make_feeds(apps, schema_editor):
    feeds = apps.get_model("competitions", "Feed").objects
    finals = apps.get_model("competitions", "Competition").objects.exclude(follows=None)
    for final in finals.order_by("pk"):
        feeds.create(
            competition=final,
            source_id=final.follows_id,
            to_rank=final.qualifiers,
            absent=final.absent,
            is_fixed=final.status != "open",
            entered=list(final.entries.filter(is_guest=False).order_by("pk").values_list("pk", flat=True)),
            reserves=final.reserves,
        )


class Migration(migrations.Migration):
    dependencies = [("competitions", "0022_feeds_and_events")]

    operations = [migrations.RunPython(make_feeds, migrations.RunPython.noop)]
