from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from league.planning.ladder import Candidate, Rating, Record, draw_table, ranked, rate


def records_of(skills, tables, seed="ladder", games=200):
    """Each game's order follows skill plus noise."""
    random, against, variances = Random(seed), defaultdict(lambda: defaultdict(lambda: [0, 0])), Counter()
    for table in tables:
        wins = defaultdict(list)
        for _ in range(games):
            order = sorted(table, key=lambda each: -skills[each] - random.gauss(0, 1))
            for place, each in enumerate(order):
                wins[each].append(len(order) - 1 - place)
            for ahead, behind in combinations(order, 2):
                against[ahead][behind][0] += 1
                against[ahead][behind][1] += 2
                against[behind][ahead][0] += 1
        for each, won in wins.items():
            variances[each] += sum((value - sum(won) / games) ** 2 for value in won)
    return {
        pk: Record(own, sum(count for count, _ in own.values()), variances[pk]) for pk, own in against.items()
    }


def drawn(count, among, seed="tables"):
    random = Random(seed)
    return [random.sample(among, 4) for _ in range(count)]


def test_intervals_hold_the_truth_about_as_often_as_they_claim():
    held = []
    for seed in range(12):
        ratings = rate(records_of([0] * 12, drawn(15, range(12), seed), seed, games=50), anchor=0)
        held += [rating.interval[0] <= 0.5 <= rating.interval[1] for pk, rating in ratings.items() if pk]
    assert 0.88 <= sum(held) / len(held) < 1


def test_better_bots_come_first_and_equal_ones_are_level():
    ratings = rate(records_of([0, 0, 0, 0.4, 0.4, -0.4], drawn(30, range(6))), anchor=0)
    assert dict(ranked(ratings)) == {3: 1, 4: 1, 0: 3, 1: 3, 2: 3, 5: 6}
    assert ratings[0].interval == (0.5, 0.5)


def test_many_games_against_a_bot_that_plays_badly_are_no_way_up():
    skills = [0] * 6 + [-3]
    tables = drawn(30, range(6)) + [[1, 6, *Random(n).sample([0, 2, 3, 4, 5], 2)] for n in range(30)]
    ratings = rate(records_of(skills, tables), anchor=0)
    low, high = ratings[1].interval
    assert low < 0.5 < high


def test_a_few_lucky_games_do_not_top_the_ladder():
    steady, lucky = Rating(0.52, 0.004, 0.003), Rating(0.54, 0.02, 0.02)
    assert [pk for pk, _ in ranked({1: lucky, 2: steady})] == [2, 1]


def test_a_bot_that_loses_every_game_has_a_rating():
    assert 0 < rate(records_of([0, 0, 0, -50], [range(4)]), anchor=0)[3].share < 0.02


def candidates(*shares, games=5000, owners=()):
    owners = [*owners, *[None] * len(shares)]
    return [Candidate(pk, owners[pk], games, Rating(share, 0.004, 0.003)) for pk, share in enumerate(shares)]


def test_games_go_where_the_order_is_least_certain():
    field = candidates(0.2, 0.5, 0.5, 0.501, 0.502, 0.503)
    seats = Counter(pk for seed in range(100) for pk in draw_table(field, 4, str(seed)))
    assert seats[0] < 10 < min(seats[pk] for pk in range(1, 6))


@pytest.mark.parametrize("seed", "abcdef")
def test_two_remote_bots_never_share_a_table(seed):
    field = [replace(each, is_remote=each.id < 3) for each in candidates(*[0.5] * 6)]
    assert len({0, 1, 2}.intersection(draw_table(field, 4, seed))) == 1


def test_a_settled_ladder_draws_nothing_until_there_is_a_newcomer():
    field = candidates(0.3, 0.4, 0.5, 0.6)
    assert draw_table(field, 4, "seed") == []
    assert draw_table([*field, Candidate(9, 1, 0, None)], 4, "seed")[0] == 9


@pytest.mark.parametrize("seed", "abcdef")
def test_one_owners_bots_never_share_a_table(seed):
    table = draw_table(candidates(*[0.5] * 6, owners=[7, 7, 7]), 4, seed)
    assert len({0, 1, 2}.intersection(table)) == 1
