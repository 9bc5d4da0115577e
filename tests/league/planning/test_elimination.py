from collections import Counter
from random import Random

import pytest

from games.errors import GarbageError
from league.planning.elimination import Result, champions, double_elimination, knockout, needed, occupants
from league.planning.ranking import TIE_BREAKS, NightResult, Policy, rank
from league.planning.seating import Room, round_robin, seat_by_standing

FIELDS = range(2, 65)


def play_out(fixtures, entries, place):
    """Play every table, checking that nobody is at two of them in one sitting."""
    seeds, results, seen = list(range(1, entries + 1)), {}, set()
    for fixture in fixtures:
        if fixture in needed(fixtures, seeds, results):
            assert champions(fixtures, seeds, results) is None
            seated = occupants(fixture, seeds, results)
            here = {(fixture.key[0], entry) for entry in seated}
            assert (None in seated, len(here), seen & here) == (False, len(seated), set())
            seen |= here
            order = place(seated)
            results[fixture.key] = Result(order, order[: fixture.advancing], fixture.advancing)
    [winner] = champions(fixtures, seeds, results)
    assert sorted({entry for _, entry in seen}) == seeds
    return winner, {key: result.order for key, result in results.items()}


def at_random(seed):
    draw = Random(seed)
    return lambda seated: draw.sample(seated, len(seated))


@pytest.mark.parametrize(("size", "advancing"), [(size, k) for size in range(2, 7) for k in range(1, size)])
def test_every_knockout_reaches_one_champion_and_byes_go_to_the_top_seeds(size, advancing):
    for entries in FIELDS:
        fixtures = knockout(entries, size, advancing)
        assert all(fixture.advancing < len(fixture.sources) <= size for fixture in fixtures)
        play_out(fixtures, entries, at_random(entries))
        winner, results = play_out(fixtures, entries, sorted)
        assert (winner, results[fixtures[-1].key][:2]) == (1, [1, 2])
        first = [fixture.sources for fixture in fixtures if fixture.key[0] == 1]
        assert max(map(len, first)) - min(map(len, first)) <= 1
        byes = set(range(1, entries + 1)) - {seed for table in first for seed in table}
        assert byes == set(range(1, len(byes) + 1))


def test_double_elimination_puts_everyone_out_at_their_second_loss():
    for entries in FIELDS:
        for place in (sorted, at_random(entries), at_random(-entries)):
            winner, results = play_out(double_elimination(entries), entries, place)
            losses = Counter(loser for _, loser in results.values())
            assert losses.pop(winner, 0) < 2
            assert list(losses.values()) == [2] * (entries - 1)


def ranked(sittings, entries, draw):
    results = {entry: {-1: NightResult()} for entry in range(entries)}
    for number, seating in enumerate(sittings):
        for table in seating.tables:
            for points, entry in enumerate(draw(table)):
                results[entry][number] = NightResult(points, 0, 1, points, points == len(table) - 1)
    return [row.entry for row in rank(results, Policy(tie_breaks=TIE_BREAKS), lambda entries: [])]


@pytest.mark.parametrize("size", [2, 4])
def test_a_swiss_and_a_round_robin_put_the_best_of_every_field_first(size):
    def best_last(table):
        return sorted(table, reverse=True)

    for entries in FIELDS:
        history = []
        for number in range(2):
            history.append(
                seat_by_standing(ranked(history, entries, best_last), Room(size), history, str(number))
            )
        assert sorted(ranked(history, entries, best_last)) == list(range(entries))
        assert ranked(round_robin(range(entries), Room(2), "seed"), entries, best_last) == list(
            range(entries)
        )


def test_the_top_seeds_meet_last():
    assert [each.sources for each in knockout(8, 2)[:4]] == [[1, 8], [2, 7], [3, 6], [4, 5]]


def test_those_who_advance_together_do_not_meet_again_at_once():
    for fixture in knockout(16, 4, 2)[4:6]:
        assert len({source.table for source in fixture.sources}) == 4


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: knockout(0, 2), "has none"),
        (lambda: double_elimination(1), "at least two entries, and this one has 1"),
        (lambda: knockout(8, 4, 4), "1 to 3 can advance"),
    ],
)
def test_impossible_brackets_get_a_message(make, cause):
    with pytest.raises(GarbageError, match=cause):
        make()
