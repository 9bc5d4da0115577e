"""Record the champion of every finished round robin and Swiss, before the ranking's rules change under them.

This is the ranking as the first release had it, reduced to finding who came first.
"""

from collections import defaultdict
from fractions import Fraction

from django.db import migrations


def name_champions(apps, schema_editor):
    competitions = apps.get_model("competitions", "Competition").objects
    seats = apps.get_model("competitions", "Seat").objects
    for bracket in competitions.filter(format__in=["round_robin", "swiss"], status="finished"):
        came = seats.filter(entry__competition=bracket).exclude(left_after=0).select_related("table")
        bracket.named_champion_id = _champion(bracket, list(came))
        bracket.save(update_fields=["named_champion"])


def _champion(bracket, seats):
    main, other = ("share", "points") if bracket.ranking == "league_points" else ("points", "share")
    scores = _scores_by_sitting(bracket, seats, main)
    own_seats = defaultdict(list)
    for seat in seats:
        own_seats[seat.entry_id].append(seat)
    keys = {
        "score": lambda entry: sum(scores[entry].values()),
        "wins": lambda entry: len([seat for seat in own_seats[entry] if seat.place == 1]),
        "head_to_head": lambda entry: _balance(own_seats, entry, level),
        "other_points": lambda entry: sum(getattr(seat, other) for seat in own_seats[entry]),
        "best_night": lambda entry: max(scores[entry].values()),
        "nights": lambda entry: len(scores[entry]),
    }
    level = list(scores)
    for name in ["score", *bracket.tie_breaks]:
        figures = {entry: keys[name](entry) for entry in level}
        level = [entry for entry in level if figures[entry] == max(figures.values())]
    return bracket.entries.filter(pk__in=level).order_by("seeding").values_list("pk", flat=True).first()


def _scores_by_sitting(bracket, seats, main):
    """Each entry's score in each sitting, with a sit-out worth its average game, or else everybody's."""
    scores = defaultdict(dict)
    games = defaultdict(list)
    sit_outs = list(bracket.sittings.filter(sitting_out__isnull=False).values_list("sitting_out", "pk"))
    for seat in seats:
        table = seat.table
        scores[seat.entry_id][table.sitting_id] = getattr(seat, main)
        if seat.place is not None:
            games[seat.entry_id].append(getattr(seat, main))
        elif table.status == "finished" and table.rounds_played == 0 and not table.stopped_early:
            sit_outs.append((seat.entry_id, table.sitting_id))
    all_games = [score for own in games.values() for score in own]
    for entry, sitting in sit_outs:
        typical = games[entry] or all_games
        scores[entry][sitting] = Fraction(sum(typical), len(typical)) if typical else 0
    return scores


def _balance(own_seats, entry, level):
    """Times ahead less times behind, against the others who are level."""
    places = {seat.table_id: seat.place for seat in own_seats[entry] if seat.place is not None}
    balance = 0
    for opponent in level:
        for seat in own_seats[opponent]:
            if seat.place is None or seat.table_id not in places:
                continue
            if places[seat.table_id] < seat.place:
                balance += 1
            elif places[seat.table_id] > seat.place:
                balance -= 1
    return balance


class Migration(migrations.Migration):
    dependencies = [("competitions", "0003_seat_outcomes")]

    operations = [migrations.RunPython(name_champions, migrations.RunPython.noop)]
