"""A large night online, and a ladder to keep the workers busy meanwhile."""

import datetime as dt

from django.db import transaction

from league.bots.services import create_bot
from league.clubs.models import Club, User
from league.clubs.services import add_players, create_club
from league.competitions.brackets.starting import start_bracket
from league.competitions.nights import drafts, publishing
from league.competitions.nights.guests import possible_guests, seat_guest
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.creating import create_competition
from league.online.loading import load
from league.online.organising import put_night_online
from league.online.saving import change_game
from tests.support.bots import GREEDY, do_all_work, entrant
from tests.support.servers import wait_for

# The tables start at different rounds, as they would soon be, and early enough not to finish.
_LATEST_STARTING_ROUND = 3


def online_night(tables, guest_tables):
    """For each table, its seats' keys and its watch key. The last few have three people and an uploaded bot."""
    owner = User.objects.create(username="owner")
    club = create_club(owner, name="The Crown", visibility="listed", name_order="first_name_first")
    sizes = [4] * tables + [3] * guest_tables
    ids = iter(player.pk for player in add_players(owner, club, [f"Player{n}" for n in range(sum(sizes))]))
    season = create_competition(owner, club, name="Winter", format="season")
    night = schedule_night(owner, season, club.today(), dt.time(19, 30))
    put_night_online(owner, night, move_seconds=600)
    drafts.set_draft(owner, night, [[next(ids) for _ in range(size)] for size in sizes])
    published = list(publishing.publish(owner, night).tables.all())
    guest = create_bot(owner, "guest", source=GREEDY)
    do_all_work()
    # On the production stack, a worker that is already running may have taken the trial.
    wait_for(possible_guests(owner).filter(pk=guest.pk).exists)
    for table in published[tables:]:
        seat_guest(owner, table, guest)
    with transaction.atomic():
        for table in published[:tables]:
            _play_rounds(table, table.number % _LATEST_STARTING_ROUND)
    contexts = [load(table=table)[1] for table in published]
    return [(context.keys, context.watch_key) for context in contexts]


def _play_rounds(table, rounds):
    def act(play):
        while len(play.stepped.cleared_by_deal()) < rounds:
            play.move_in_person(play.stepped.turn.moves[-1])
            play.run()
        return True

    change_game(load(table=table)[0], act)


def start_ladder():
    owner, club = User.objects.get(username="owner"), Club.objects.get()
    ladder = create_competition(
        owner, club, name="Ladder", format="ladder", has_bots=True, daily_games=1_000_000
    )
    start_bracket(owner, ladder)
    for number in range(8):
        entrant(owner, ladder, f"{number}author", source=f"{GREEDY}# {number}\n")
