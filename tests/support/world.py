"""One club with something of every kind, for the tests that walk every route."""

import datetime as dt
from types import SimpleNamespace

from games.rules import PRESETS
from league.arena.models import Practice
from league.arena.practices import start_practice
from league.bots import services as bots
from league.clubs import accounts, sharing
from league.clubs.groupings import create_grouping
from league.clubs.models import Division, House, User
from league.clubs.rosters.reading import Person
from league.clubs.services import add_players, create_club
from league.competitions.brackets.entrants import join, open_registration
from league.competitions.brackets.entries import enter_bots, enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.from_players.links import replace_link
from league.competitions.from_players.reports import report_result
from league.competitions.from_players.sign_ups import open_sign_ups, sign_up
from league.competitions.models import Seat, Table
from league.competitions.nights import drafts, publishing
from league.competitions.nights.schedule import schedule_night
from league.competitions.past_results.saving import Request, import_past_season
from league.competitions.scoring.links import make_cards
from league.competitions.scoring.totals_only import write_totals
from league.competitions.setup import wishes
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.between_clubs import invite_clubs
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.finishing import finish_season
from league.competitions.setup.groups import split_into_groups, start_groups
from league.competitions.setup.tiers import open_tiers
from league.keys.kinds import resolve
from league.online.friendlies import start_friendly
from league.online.friendly_pad import open_pad
from league.online.moves import make_move
from league.online.organising import put_online
from tests.support.bots import GREEDY, do_all_work, house
from tests.support.tables import at, score


def build(visibility, text="Crown"):
    """`text` goes into every field that takes any."""
    world = SimpleNamespace()
    for role in ("owner", "deputy", "entrant", "outsider"):
        setattr(world, role, User.objects.create_user(role, password="three blind mice"))
    owner = world.owner
    words = {"name": text, "description": text, "venue": text, "notice": text}
    world.club = club = create_club(owner, **words, visibility=visibility, full_names=True)
    world.role = sharing.accept_invitation(world.deputy, sharing.invite_deputy(owner, club)).organisers.last()
    world.invitation = sharing.invite_deputy(owner, club)
    world.players = add_players(owner, club, [f"{text} {number}" for number in range(8)])
    ids = [player.pk for player in world.players]

    world.division = create_grouping(owner, club, Division, text, ids[:2])
    world.house = create_grouping(owner, club, House, text, ids[1:3])
    make_cards(owner, club, 2)

    past_scores = {0: {dt.date(2019, 12, 3): 19, dt.date(2019, 12, 10): 0}, 1: {dt.date(2019, 12, 3): 10}}
    people = [Person(player.name_parts, "", row, house=text) for row, player in enumerate(world.players[:2])]
    world.imported = import_past_season(owner, club, text, Request(people, past_scores)).saved
    world.tiers = open_tiers(owner, club, name=text, tiers=2)
    world.finished = create_competition(owner, club, name=text, format="season")
    for day in (1, 8):
        past = schedule_night(owner, world.finished, dt.date(2020, 12, day), dt.time(19, 30))
        drafts.set_draft(owner, past, [ids[:3]])
        write_totals(owner, publishing.publish(owner, past).tables.get(), [19, 10, 0])
    finish_season(owner, world.finished)

    world.season = create_competition(owner, club, name=text, format="season")
    [world.adjustment] = adjust(owner, world.season, "bonus", text, {ids[0]: 5})
    world.night = schedule_night(owner, world.season, dt.date(2027, 1, 5), dt.time(19, 30))
    drafts.set_draft(owner, world.night, [ids[:3], ids[3:5]], ids[5:6])
    world.sitting = publishing.publish(owner, world.night)
    world.table = world.sitting.tables.first()
    score(owner, world.table, [1])
    drafts.set_draft(owner, world.night, [ids[6:]])
    world.wish = wishes.add_wish(owner, world.season, "apart", *world.players[:2])
    world.bracket = create_competition(owner, club, name=text, format="knockout", table_size=2)
    world.seeded = enter_players(owner, world.bracket, world.players[:3])[0]

    cup_with_groups = create_competition(owner, club, name=text, format="knockout", table_size=2)
    enter_players(owner, cup_with_groups, world.players[:4])
    world.groups = split_into_groups(owner, cup_with_groups, groups=2, qualifiers=1)
    world.final = create_competition(owner, club, name=text, format="knockout", feeds=[Ranks(world.finished)])
    invite_clubs(owner, world.final, places=2)

    start_groups(owner, world.groups)
    world.link = replace_link(owner, world.players[0])
    world.home_table = Table.objects.get(
        sitting__competition__event=world.groups, seats__entry__player=ids[3]
    )
    report_result(world.players[3], world.home_table, totals=[55, 0])
    world.night.answers.create(player=world.players[0], is_coming=True)
    world.sign_up_link = open_sign_ups(owner, club, world.bracket, limit=4)
    for name in ("One", "Two"):
        sign_up(world.sign_up_link, text, name)

    online_cup = create_competition(owner, club, name=text, format="knockout", table_size=2)
    enter_players(owner, online_cup, world.players[:2])
    start_bracket(owner, online_cup)
    world.online_table = at(online_cup, 1, 1)
    put_online(owner, world.online_table, move_seconds=30)
    world.seat_key, _ = start_friendly("kids", PRESETS["kids"], ["person", "person"])
    world.links_key = resolve(world.seat_key).viewer.game.starter_key
    world.finished_key, _ = start_friendly("trash", PRESETS["trash"], ["person", "greedy"])
    while not (visitor := resolve(world.finished_key).viewer).game.load_steps().is_over:
        make_move(visitor, visitor.game.step, visitor.game.load_steps().turn.moves[-1])
    world.friendly_pad = open_pad("classic", PRESETS["classic"], [text[:30], "Mum"])

    source = f"print({text!r})\n{GREEDY}"
    world.version = bots.create_bot(world.entrant, text[:30], text, source=source)
    for name in ("played", "cup"):
        cup = create_competition(owner, club, name=text, format="knockout", has_bots=True, series_games=2)
        open_registration(owner, cup)
        join(world.entrant, cup.join_code)
        [world.entry] = enter_bots(world.entrant, cup, [world.version])
        enter_bots(owner, cup, house("random"))
        setattr(world, name, cup)
    start_bracket(owner, world.played)
    world.ladder = create_competition(
        owner, club, name=text, format="ladder", has_bots=True, preset="trash", daily_games=1200
    )
    start_bracket(owner, world.ladder)
    open_registration(owner, world.ladder)
    join(world.entrant, world.ladder.join_code)
    enter_bots(world.entrant, world.ladder, [world.version])
    world.removal = world.ladder.removals.create(user=world.outsider)
    world.challenge, world.review = (
        start_practice(world.entrant, world.version, kind, *house("counter"), world.ladder)
        for kind in ("challenge", "review")
    )
    Practice.objects.update(games=200)
    do_all_work()
    world.seat = Seat.objects.get(entry__version=world.version)
    world.tokens = {
        role: accounts.create_token(getattr(world, role), "tests" if role == "outsider" else text)
        for role in ("owner", "deputy", "entrant", "outsider")
    }
    return world
