"""Scoring tables of people, and reading them back."""

from league.competitions.models import Seat, Table
from league.competitions.nights.seat_changes import leave
from league.competitions.scoring.endings import stop_game
from league.competitions.scoring.table_pad import TablePad
from league.competitions.standings.competitions import champions, standings
from league.competitions.standings.fields import field_of
from tests.support.api import call


def score(owner, table, *rounds, stop=False):
    for cleared in rounds:
        TablePad(owner, table).record_round(cleared, blocked=not cleared)
    if stop:
        stop_game(owner, table)


def seats(table):
    return list(table.seats.values_list("entry__player__name", flat=True))


def totals(table):
    return list(table.seats.values_list("points", "place"))


def at(bracket, sitting, number):
    return Table.objects.get(sitting__competition=bracket, sitting__number=sitting, number=number)


def play_all(api, owner, bracket):
    """The highest seed wins every game and every play-off."""
    tables = Table.objects.filter(sitting__competition=bracket)
    while table := tables.filter(status="playing").first():
        by_seed = list(table.seats.order_by("entry__seeding").values_list("number", flat=True))
        if level := call(api, "post", f"tables/{table.pk}/rounds/", 201, cleared=by_seed[:1])["level"]:
            call(api, "post", f"tables/{table.pk}/play-off/", through=level[:1])
    bracket.refresh_from_db()


def champion_at(table):
    return ", ".join(champion_names(table.competition)) or "None"


def champion_names(bracket):
    bracket.refresh_from_db()
    return [entry.name for entry in champions(standings(bracket))]


def by_name(competition):
    """The standings' rows."""
    competition.refresh_from_db()
    return {row.entry.name: row for row in standings(competition)}


def ranks(competition):
    return {name: row.rank for name, row in by_name(competition).items()}


def scores(competition):
    return {name: row.score for name, row in by_name(competition).items()}


def outcomes(table):
    return list(table.seats.values_list("outcome", flat=True))


def seat_of(table, name):
    return seats(table).index(name) + 1


def entry_of(competition, name):
    return competition.entries.get(player__name=name)


def playing(competition):
    return list(Table.objects.filter(sitting__competition=competition, status="playing"))


def table_of(competition, *names):
    """The first table in play that has all of these."""
    return next(table for table in playing(competition) if set(names) <= set(seats(table)))


def never_comes(owner, table, *names):
    for name in names:
        leave(owner, table, seat_of(table, name), after_round=0)


def wins(owner, table, name, rounds=1):
    """One player clears in every round, and the game is stopped if that does not end it."""
    score(owner, table, *[[seat_of(table, name)]] * rounds)
    if table.is_playing:
        stop_game(owner, table)


def everything_but(*tables):
    return list(Seat.objects.exclude(table__in=tables).order_by("pk").values())


def candidates(final):
    return [each for places in field_of(final) for each in places.candidates]


def qualifiers(final):
    return [each.name for places in field_of(final) for each in places.qualifiers]
