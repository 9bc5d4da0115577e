"""What an organiser should know about a draft before publishing it."""

from django.db.models import QuerySet

from games.errors import RulesError
from league.clubs.models import Player
from league.competitions.models import Draft, Seat
from league.competitions.nights.attendance import players_here
from league.competitions.seating.history import past_players
from league.competitions.seating.rooms import room_of_players, unmet_wishes
from league.competitions.seating.tables import open_tables
from league.planning.seating import Seating, repeats


def problems_in(draft: Draft) -> list[str]:
    """What stands in the way of publishing."""
    night = draft.night
    problems = [] if draft.tables else ["Nobody is seated."]
    for number, table in enumerate(draft.tables, 1):
        try:
            night.competition.rules.sides(len(table))
        except RulesError as error:
            problems.append(f"Table {number}: {error}")
    drafted = set(draft.players)
    in_play = Seat.objects.filter(table__in=open_tables(night), outcome=Seat.Outcome.PLAYING)
    busy = {
        number
        for number, player in in_play.values_list("table__number", "entry__player")
        if player in drafted
    }
    if busy:
        numbers = ", ".join(map(str, sorted(busy)))
        problems.append(f"Finish or end the games in play first. Still playing: table {numbers}.")
    return problems


def ticked_since(draft: Draft) -> QuerySet[Player]:
    """Those who have been ticked off since the draft was made, and are not in it."""
    ids = players_here(draft.night).difference(draft.players, draft.left_out)
    return Player.objects.filter(pk__in=ids)


def decks_needed(draft: Draft) -> int:
    rules = draft.night.competition.rules
    return sum(rules.decks(len(table)) for table in draft.tables)


def repeats_in(draft: Draft) -> int:
    season = draft.night.competition
    past = past_players(season.sittings.all())
    return repeats(Seating(draft.tables, draft.sitting_out), past, room_of_players(season))


def unmet_in(draft: Draft) -> list[str]:
    season = draft.night.competition
    unmet = unmet_wishes(season, Seating(draft.tables, draft.sitting_out))
    if season.max_tables and len(draft.tables) > season.max_tables:
        unmet.append(f"No more than {season.max_tables} tables")
    return unmet
