"""Clause 35: the chart, the arrows and the table come from one ranking."""

import datetime as dt
import re
from decimal import Decimal
from random import Random

import pytest

from league.clubs.groupings import create_grouping
from league.clubs.models import Division
from league.competitions.nights import drafts, publishing
from league.competitions.nights.closing import close_night
from league.competitions.nights.schedule import schedule_nights, weekly_dates
from league.competitions.ranking.points import NightlyStandings
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.settings import update_competition
from league.competitions.standings.honours import division_standings
from league.planning.ranking import TIE_BREAKS
from tests.support.tables import by_name, score


def schedule(owner, season, count):
    return schedule_nights(owner, season, weekly_dates(dt.date(2090, 1, 3), count), dt.time(19, 30))


def play(owner, night, players, *rounds):
    drafts.set_draft(owner, night, [[player.pk for player in players]])
    score(owner, publishing.publish(owner, night).tables.get(), *rounds, stop=True)


def chart(season):
    season.refresh_from_db()
    rows = NightlyStandings(season)
    positions = rows.positions([row.entry.pk for row in rows])
    return {row.entry.name: positions[row.entry.pk] for row in rows}


def test_the_chart_breaks_an_earlier_tie_as_the_arrows_do(client, owner, season, players):
    ada, bao, carys, dev = players[:4]
    first, second = schedule(owner, season, 2)
    play(owner, first, [ada, carys], [1], [2], [2], [2])
    play(owner, first, [bao, dev], [1])
    play(owner, second, [ada, dev], [1])
    assert (chart(season)["Ada"], chart(season)["Bao"]) == ([3, 2], [2, 3])
    assert by_name(season)["Ada"].movement == 1
    drawn = re.search(
        rf'data-player="{ada.pk}">\s*<polyline points="(.*?)"', client.get(season.get_absolute_url()).text
    )
    assert drawn[1].split() == ["38.0,62", "284.0,38"]


def test_the_chart_follows_the_minimum_attendance(owner, season, players):
    ada, bao, carys = players[:3]
    update_competition(owner, season, min_nights=3)
    first, second, third = schedule(owner, season, 3)
    play(owner, first, [ada, bao, carys], [1], [1], [1], [2])
    play(owner, second, [bao, carys], [1])
    play(owner, third, [bao, carys], [1])
    assert chart(season)["Ada"] == [1, 3, 3]


def test_a_late_penalty_leaves_the_earlier_nights_alone(owner, season, players):
    ada, bao = players[:2]
    for night in schedule(owner, season, 3):
        play(owner, night, [ada, bao], [1])
    adjust(owner, season, "penalty", "Peeking", {ada.pk: Decimal(50)})
    assert (chart(season)["Ada"], by_name(season)["Ada"].movement) == ([1, 1, 2], -1)


def test_points_brought_forward_count_from_the_start_whenever_they_are_typed(owner, season, players):
    ada, bao = players[:2]
    for night in schedule(owner, season, 2):
        play(owner, night, [ada, bao], [1])
    adjust(owner, season, "brought_forward", "The old book", {bao.pk: Decimal(15)})
    assert chart(season)["Bao"] == [1, 2]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_the_charts_point_for_each_night_is_the_standings_of_that_night(owner, club, season, players, seed):
    draw = Random(seed)
    ids = [player.pk for player in players[:7]]
    update_competition(
        owner,
        season,
        ranking=draw.choice(["league_points", "tournament_points"]),
        best_nights=draw.choice([None, 2]),
        min_nights=draw.choice([0, 3, 4]),
        tie_breaks=draw.sample(TIE_BREAKS, 3),
    )
    juniors = create_grouping(owner, club, Division, "Juniors", ids[:4])
    adjust(owner, season, "brought_forward", "The old book", {ids[0]: Decimal(10)}, {ids[0]: 1})
    views = (lambda: NightlyStandings(season), lambda: division_standings(season, juniors))
    shown = [[] for _ in views]
    for number, night in enumerate(schedule(owner, season, 5)):
        here = draw.sample(ids, draw.randint(5, 6))
        drafts.set_draft(owner, night, [here[:2], here[2:5]], here[5:])
        for table in publishing.publish(owner, night).tables.all():
            score(owner, table, *[[draw.randint(1, 2)] for _ in range(2)], stop=True)
        close_night(owner, night, {})
        if draw.random() < 0.5:
            kind = draw.choice(["bonus", "penalty"])
            adjust(owner, season, kind, f"Night {number}", {draw.choice(here): Decimal(draw.choice([9, 50]))})
        for view, earlier in zip(views, shown, strict=True):
            rows = list(view())
            before = earlier[-1] if earlier else {}
            for row in rows:
                was = before.get(row.entry.pk)
                assert row.movement == (was and was - row.rank)
            earlier.append({row.entry.pk: row.rank for row in rows})

    for view, earlier in zip(views, shown, strict=True):
        entries = list(earlier[-1])
        assert view().positions(entries) == {
            entry: [ranks.get(entry) for ranks in earlier] for entry in entries
        }
