"""Ladders for the benchmarks, written straight into the database so that no bot has to be tried or played first."""

from django.db import transaction
from django.test import Client

from league.bots.models import Trial
from league.clubs.models import User
from league.clubs.services import create_club
from league.competitions.brackets.starting import start_bracket
from league.competitions.limits import MAX_LADDERS
from league.competitions.models.bot_play import Contestant
from league.competitions.setup.creating import create_competition
from league.planning.ladder import PROVISIONAL_GAMES
from tests.support.bots import GREEDY, entrant


def _ladder(owner, **settings):
    club = create_club(owner, name="School", visibility="listed")
    ladder = create_competition(owner, club, name="Ladder", format="ladder", has_bots=True, **settings)
    start_bracket(owner, ladder)
    return ladder


@transaction.atomic
def resting_ladders(count):
    """Each has only its yardsticks, which have settled."""
    for number in range(count):
        owner, _ = User.objects.get_or_create(username=f"teacher{number // MAX_LADDERS}")
        _ladder(owner)
    Contestant.objects.update(games=PROVISIONAL_GAMES)


@transaction.atomic
def class_ladder(pupils):
    """Return the id of a ladder that has much to play, and a session for each of its entrants."""
    teacher = User.objects.create(username="teacher")
    ladder = _ladder(teacher, daily_games=2_000_000)
    sessions = []
    for number in range(pupils):
        pupil, version = entrant(teacher, ladder, f"{number}pupil", source=f"{GREEDY}pupil = {number}\n")
        trial = Trial.objects.get(version=version)
        trial.set_results({ladder.trial_table: True})
        trial.save()
        client = Client()
        client.force_login(pupil)
        sessions.append(client.cookies["sessionid"].value)
    return ladder.pk, sessions
