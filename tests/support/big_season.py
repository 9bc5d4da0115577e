"""A large season, written straight into the database. Its sheets come from a pool of engine-played games."""

import datetime as dt
from random import Random

from games import PRESETS, house_bot, play
from league.clubs.services import add_players, create_club
from league.competitions.models import SHARE_PARTS, Round, Seat, Sitting, Table
from league.competitions.nights.attendance import entries_for
from league.competitions.nights.schedule import schedule_nights, weekly_dates
from league.competitions.seating.tables import create_tables
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import finish_season
from league.planning.seating import Seating

SITTINGS = 3


def big_season(owner, players=500, weeks=30, earlier_seasons=0):
    """Every sitting is finished but the last night's last, which has just been seated. Returns that night.

    The earlier seasons are as large, and have finished. Their tables have their seats' totals, but no rounds.
    """
    draw, rules = Random(players), PRESETS["tournament"]
    club = create_club(
        owner, name=f"Federation of {players}", visibility="listed", name_order="first_name_first"
    )
    roster = [
        player.pk for player in add_players(owner, club, [f"Player{n} Surname" for n in range(players)])
    ]
    pool = {
        size: [play(rules, [house_bot("greedy")] * size, str(n)).sheet for n in range(200)] for size in (2, 4)
    }
    for seasons_ago in range(earlier_seasons, -1, -1):
        season = create_competition(owner, club, name=f"Big {seasons_ago or ''}", format="season")
        entries = list(entries_for(season, roster).values())
        dates = weekly_dates(club.today() - dt.timedelta(weeks=(seasons_ago + 1) * weeks - 1), weeks)
        for night in schedule_nights(owner, season, dates, dt.time(19, 30)):
            night.attendance.set(roster)
            for number in range(1, SITTINGS + 1):
                draw.shuffle(entries)
                seating = [entries[start : start + 4] for start in range(0, players, 4)]
                sitting = Sitting.objects.create(competition=season, night=night, number=number)
                if (night.date, number) == (club.today(), SITTINGS):
                    create_tables(sitting, Seating(seating))
                else:
                    sheets = [draw.choice(pool[len(table)]) for table in seating]
                    _add_played(sitting, seating, sheets, with_rounds=not seasons_ago)
        if seasons_ago:
            season.nights.update(is_closed=True)
            finish_season(owner, season)
    return night


def _add_played(sitting, seating, sheets, *, with_rounds):
    played = {
        "preset": "tournament",
        "options": sitting.competition.options,
        "status": "finished",
        "rounds_played": 10,
    }
    tables = Table.objects.bulk_create(
        Table(sitting=sitting, number=n + 1, **played) for n in range(len(seating))
    )
    seats, rounds = [], []
    for table, entries, sheet in zip(tables, seating, sheets, strict=True):
        for n, (entry, points, place, share) in enumerate(
            zip(entries, sheet.points, sheet.places(), sheet.shares(), strict=True), 1
        ):
            seats.append(
                Seat(
                    table_id=table.pk,
                    number=n,
                    entry_id=entry,
                    points=points,
                    place=place,
                    outcome="played",
                    won=place == 1,
                    share=int(share * SHARE_PARTS),
                )
            )
        for deal, row in enumerate(sheet.rows if with_rounds else [], 1):
            rounds.append(Round(table_id=table.pk, deal=deal, cleared=[seat + 1 for seat in row.cleared]))
    Seat.objects.bulk_create(seats)
    Round.objects.bulk_create(rounds)
