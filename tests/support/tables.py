"""Scoring tables of people, and reading them back."""

from league.competitions.models import Seat, Table
from league.competitions.scoring.endings import stop_game
from league.competitions.scoring.rounds import record_round
from league.competitions.standings.competitions import champion, standings
from tests.support.api import call


def score(owner, table, *rounds, stop=False):
    for cleared in rounds:
        record_round(owner, table, cleared, blocked=not cleared)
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
    table.competition.refresh_from_db()
    return str(champion(table.competition, standings(table.competition)))


def everything_but(*tables):
    return list(Seat.objects.exclude(table__in=tables).order_by("pk").values())
