from django.db import migrations
from django.utils import timezone


def forwards(apps, schema_editor):
    """Games that are over keep their results. In those in play, a worker starts the clock afresh."""
    for game in apps.get_model("online", "OnlineGame").objects.select_related("table").iterator():
        for chair in game.chairs:
            chair["missed_moves"] = int(chair.pop("ran_out_of_time", False))
            chair["seen_at"] = None
        if game.table and game.table.status == "playing":
            game.move_by = None
            game.due_at = timezone.now()
            _note_stand_ins(game)
        game.save(update_fields=["chairs", "move_by", "due_at"])


def _note_stand_ins(game):
    seats = list(game.table.seats.order_by("number"))
    for index, seat in enumerate(seats):
        if any(chair.get("stand_in") for chair in game.chairs[index :: len(seats)]):
            seat.handed_over_after = max(0, game.table.rounds_played - seat.stand_in_rounds)
            seat.save(update_fields=["handed_over_after"])


def backwards(apps, schema_editor):
    for game in apps.get_model("online", "OnlineGame").objects.iterator():
        for chair in game.chairs:
            chair["ran_out_of_time"] = chair.pop("missed_moves") > 0
            del chair["seen_at"]
        game.save(update_fields=["chairs"])


class Migration(migrations.Migration):
    dependencies = [("online", "0003_online_nights"), ("competitions", "0019_online_nights")]

    operations = [migrations.RunPython(forwards, backwards)]
