"""Two from one group meet as late as possible."""

from collections import Counter
from itertools import combinations, permutations, product

import pytest

from league.planning.elimination import Place, double_elimination, knockout
from league.planning.keeping_apart import seeded_apart


def field(groups, places):
    """Each entry is its group and its place there, best first."""
    return [(group, place) for place in range(1, places + 1) for group in range(groups)]


def seeded(fixtures, entries):
    order = seeded_apart(fixtures, [group for group, _ in entries], [place for _, place in entries])
    return [entries[index] for index in order]


def meetings(fixtures, seeds):
    """Return how many pairs from one group can first meet at each sitting, from the first sitting."""
    reaching = {}
    first_met = {}
    for fixture in fixtures:
        parts = [
            reaching[each.table] if isinstance(each, Place) else [seeds[each - 1]] for each in fixture.sources
        ]
        reaching[fixture.key] = [entry for part in parts for entry in part]
        for pair in combinations(sorted(reaching[fixture.key]), 2):
            first_met.setdefault(pair, fixture.key[0])
    counts = Counter(sitting for (one, other), sitting in first_met.items() if one[0] == other[0])
    return [counts[sitting] for sitting in range(1, fixtures[-1].key[0] + 1)]


@pytest.mark.parametrize("groups", range(2, 27))
def test_a_groups_winner_and_runner_up_can_meet_only_in_the_final(groups):
    fixtures = knockout(2 * groups, 2)
    seeds = seeded(fixtures, field(groups, 2))
    assert meetings(fixtures, seeds)[-1] == groups
    assert seeds[:groups] == field(groups, 1)


@pytest.mark.parametrize("groups", [2, 4, 8, 16])
@pytest.mark.parametrize("bracket", [lambda entries: knockout(entries, 2), double_elimination])
def test_each_winner_meets_another_groups_runner_up(groups, bracket):
    fixtures = bracket(2 * groups)
    seeds = seeded(fixtures, field(groups, 2))
    for fixture in fixtures[:groups]:
        (group, place), (other_group, other_place) = (seeds[source - 1] for source in fixture.sources)
        assert group != other_group and {place, other_place} == {1, 2}


@pytest.mark.parametrize(
    ("groups", "places", "size"),
    [(2, 3, 2), (2, 4, 2), (3, 3, 2), (3, 4, 2), (4, 3, 2), (4, 4, 2), (4, 2, 4), (3, 3, 3), (4, 4, 4)],
)
def test_no_other_seeding_of_the_same_places_puts_the_meetings_later(groups, places, size):
    entries = field(groups, places)
    fixtures = knockout(len(entries), size)
    lower_bands = [entries[start : start + groups] for start in range(groups, len(entries), groups)]
    every_seeding = (
        entries[:groups] + [entry for band in bands for entry in band]
        for bands in product(*map(permutations, lower_bands))
    )
    best = min(meetings(fixtures, seeds) for seeds in every_seeding)
    assert meetings(fixtures, seeded(fixtures, entries)) == best
