from random import Random

import pytest

from league.competitions.seating.loading import past_entries
from tests.support.seating import total_repeats
from tests.support.tables import playing, score


@pytest.mark.parametrize("seed", range(6))
def test_a_swiss_of_six_over_four_stages_has_no_rematch(owner, duel, seed):
    bracket = duel(6, format="swiss", preset="trash", planned_sittings=4, seed="cup").competition
    random = Random(seed)
    while tables := playing(bracket):
        score(owner, tables[0], [random.randint(1, 2)])
    stages = past_entries(bracket.sittings.all())
    assert (len(stages), total_repeats(stages)) == (4, 0)
