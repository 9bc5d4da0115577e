"""Name what became of each stored seat. Whoever played a round keeps their points, place and share."""

from django.db import migrations
from django.db.models import Count, F, Max, Q

_FULL_SHARE = 120


def fill_outcomes(apps, schema_editor):
    seats = apps.get_model("competitions", "Seat").objects
    tables = apps.get_model("competitions", "Table").objects
    # Most seats simply played, so they are done at once, and only tables with a leaver are read.
    seats.filter(table__status__in=["finished", "void"]).update(outcome="no_result")
    seats.filter(place__isnull=False).update(outcome="played")
    seats.filter(place=1).update(won=True)
    firsts = (
        seats.filter(table__mode="series", place=1).order_by().values("table").annotate(count=Count("pk"))
    )
    seats.filter(table__in=firsts.filter(count__gt=1).values("table")).update(won=False)
    for table in tables.filter(seats__left_after__isnull=False).distinct().select_related("sitting"):
        _fill_table(table)

    tables.update(sheet_revision=F("revision"))
    for table in tables.filter(advancing__gt=0):
        if table.order:
            table.through = table.order[: table.advancing]
            table.save(update_fields=["through"])


def _fill_table(table):
    seats = list(table.seats.all())
    in_a_bracket = table.sitting.night_id is None
    stayed = [seat for seat in seats if seat.left_after is None or seat.left_after > table.rounds_played]
    sides_staying = len(stayed) // 2 if table.options["teams"] and not in_a_bracket else len(stayed)
    is_full_length = table.rounds_played in (table.options["rounds"], table.last_round)
    is_cut_short = not is_full_length and (sides_staying < 2 or table.stopped_early)
    # The first release kept every leaver out of a play-off, and the one that it asked for must still fit.
    awaits_play_off = table.advancing > 0 and not table.order
    # Otherwise, going home after the last round of a full game is not leaving it.
    last_round_to_leave_after = table.rounds_played
    if table.status == "finished" and not is_cut_short and not awaits_play_off:
        last_round_to_leave_after -= 1
    is_unopposed = table.status == "finished" and table.rounds_played == 0 and sides_staying < 2
    for seat in seats:
        if seat.left_after is not None and seat.left_after < seat.first_round:
            seat.outcome = "absent"
        elif is_unopposed and in_a_bracket:
            seat.outcome, seat.place, seat.share, seat.won = "walkover", 1, _FULL_SHARE, True
        elif is_unopposed:
            seat.outcome = "sat_out"
        elif seat.left_after is None or table.status == "void":
            continue
        elif seat.left_after <= last_round_to_leave_after:
            seat.outcome = "left"
    placed = len([seat for seat in seats if seat.place is not None])
    for seat in seats:
        if seat.outcome == "absent" and in_a_bracket and placed:
            seat.place = placed + 1
        seat.save()


def note_withdrawals(apps, schema_editor):
    sittings = apps.get_model("competitions", "Sitting").objects
    for entry in apps.get_model("competitions", "Entry").objects.filter(has_withdrawn=True):
        been_in = sittings.filter(Q(tables__seats__entry=entry) | Q(sitting_out=entry))
        entry.withdrew_in = been_in.aggregate(last=Max("number", default=0))["last"]
        entry.save(update_fields=["withdrew_in"])
        left = entry.seats.filter(table__sitting__number=entry.withdrew_in, left_after__isnull=False)
        left.update(has_withdrawn=True)


def forget_broken_replays(apps, schema_editor):
    """The engine's moves no longer fit a table that a latecomer was added to."""
    seated = apps.get_model("clubs", "AuditEntry").objects.filter(action="latecomer seated")
    joined = {details["table"] for details in seated.values_list("details", flat=True)}
    for table in apps.get_model("competitions", "Table").objects.exclude(seed=""):
        if table.pk in joined:
            table.seed = ""
            table.choices = b""
            table.save(update_fields=["seed", "choices"])


class Migration(migrations.Migration):
    dependencies = [("competitions", "0004_name_champions"), ("clubs", "0001_initial")]

    operations = [
        migrations.RunPython(fill_outcomes, migrations.RunPython.noop),
        migrations.RunPython(note_withdrawals, migrations.RunPython.noop),
        migrations.RunPython(forget_broken_replays, migrations.RunPython.noop),
    ]
