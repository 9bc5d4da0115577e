from django.db import migrations

HOUSE_BOTS = {
    "random": "Picks any legal move.",
    "greedy": "Takes every discard that fits, and puts a wild in the highest open position.",
    "counter": "Like greedy, but puts a wild on the rank with the fewest unseen copies.",
}


def add_house_bots(apps, schema_editor):
    for name, about in HOUSE_BOTS.items():
        apps.get_model("bots", "Bot").objects.create(name=name, about=about).versions.create(number=1)


class Migration(migrations.Migration):
    dependencies = [("bots", "0001_initial")]
    operations = [migrations.RunPython(add_house_bots)]
