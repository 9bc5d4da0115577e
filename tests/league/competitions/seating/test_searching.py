"""No seating search runs inside a service's transaction."""

from functools import wraps

import pytest
from django.db import connection

from league.competitions.formats import swiss
from league.competitions.models import Round
from league.competitions.nights import drafts
from league.competitions.nights.publishing import publish
from league.planning import seating
from tests.support.tables import at, score


@pytest.fixture
def spy(monkeypatch):
    """Gives how deep in transactions each search was, beyond the test's own. `meanwhile` runs during the first."""

    def spy(module, *names, meanwhile=lambda: None):
        depths = []
        depth_of_test = len(connection.atomic_blocks)

        def spied(function):
            @wraps(function)
            def search(*arguments):
                depths.append(len(connection.atomic_blocks) - depth_of_test)
                if len(depths) == 1:
                    meanwhile()
                return function(*arguments)

            return search

        for name in names:
            monkeypatch.setattr(module, name, spied(getattr(module, name)))
        return depths

    return spy


@pytest.mark.parametrize("service", [drafts.draw_draft, publish])
def test_a_first_draft(spy, owner, night, service):
    depths = spy(drafts, "opening_plan", "seat_next")
    service(owner, night)
    assert depths == [0, 0]


def test_someone_who_is_ticked_during_the_search_gets_a_seat(spy, owner, night, walk_in):
    spy(drafts, "opening_plan", meanwhile=lambda: night.attendance.add(walk_in))
    assert walk_in.pk in drafts.draw_draft(owner, night).players


def test_a_round_robin(spy, start):
    depths = spy(seating, "round_robin")
    assert start(6, format="round_robin", table_size=2).sittings.count() == 5
    assert depths == [0]


def test_a_swiss_draw_that_a_round_sets_off(spy, owner, start):
    cup = start(2, format="swiss", table_size=2, planned_sittings=2)
    depths = spy(swiss, "seat_by_standing")
    score(owner, at(cup, 1, 1), [1])
    assert (depths, cup.sittings.count(), Round.objects.count()) == ([0], 2, 1)
