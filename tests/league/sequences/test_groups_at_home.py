"""A state machine for feeds: groups that are reported from home, and the knock-out that they feed."""

import pytest
from django.db import transaction
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.finals import marked_absent, set_absent
from league.competitions.brackets.starting import start_bracket
from league.competitions.scoring.totals_only import write_totals
from league.competitions.seating.tables import tables_in_play
from league.competitions.setup.creating import create_competition
from league.competitions.setup.groups import groups_of, split_into_groups, start_groups
from league.competitions.standings.competitions import standings
from league.competitions.standings.fields import field_of
from tests.league.sequences.actions import Organiser
from tests.league.sequences.running import REFUSALS, run
from tests.support import invariants

pytestmark = pytest.mark.slow

PLACES = 2
ACTIONS = (
    "report report report confirm confirm dispute settle correct type_totals clear_totals play_off mark_absent "
    "withdraw reinstate erase merge play_on play_on play_on cannot_come start start"
)
#: Once the knock-out has started, only these can bring in a reserve.
CHANGES_OF_FIELD = ("mark_absent", "withdraw", "erase", "merge")


class EventOrganiser(Organiser):
    def __init__(self, owner, knockout, seed):
        super().__init__(owner, knockout, seed)
        self.knockout, self.groups = self.competition, groups_of(knockout.event)
        self.competition = self.pick([*self.groups, *([] if self.knockout.is_open else [self.knockout] * 2)])

    def play_on(self):
        with transaction.atomic():
            for table in [table for group in self.groups for table in tables_in_play(group)[:2]]:
                write_totals(self.owner, table, self.draw.sample([19, 0], 2), reason="Late")

    def cannot_come(self):
        set_absent(self.owner, self.knockout, [self.pick(self.pick(self.groups).entries.all()).pk])

    def start(self):
        expected = qualifiers(self.knockout)
        start_bracket(self.owner, self.knockout)
        assert players_in(self.knockout) == {player for group in expected.values() for player in group}


def qualifiers(knockout):
    return {
        places.feed.source: {each.entries[0].player_id for each in places.qualifiers}
        for places in field_of(knockout)
    }


def players_in(knockout):
    return set(knockout.entries.values_list("player", flat=True))


def check_the_best_who_can_play_qualify(knockout):
    absent = marked_absent(knockout)
    for group, through in qualifiers(knockout).items():
        able = {
            row.entry.player_id: row.rank
            for row in standings(group)
            if not (row.entry.has_withdrawn or row.entry.is_erased or row.entry.pk in absent)
        }
        assert sorted(able[player] for player in through) == sorted(able.values())[:PLACES]


class GroupsAtHome(RuleBasedStateMachine):
    def __init__(self, owner, club, client):
        super().__init__()
        self.owner, self.club, self.client = owner, club, client
        self.steps = 0
        self.savepoint = transaction.savepoint()

    def teardown(self):
        try:
            invariants.check_it_moves_whole(self.club, self.owner)
        finally:
            transaction.savepoint_rollback(self.savepoint)

    @initialize(entries=st.sampled_from([6, 7, 5]))
    def begin(self, entries):
        fields = {"format": "knockout", "table_size": 2, "options": {"rounds": 2}, "third_place": True}
        self.knockout = create_competition(self.owner, self.club, name="Cup", seed="cup", **fields)
        enter_players(self.owner, self.knockout, list(self.club.players.order_by("pk")[:entries]))
        event = split_into_groups(self.owner, self.knockout, groups=2, qualifiers=PLACES)
        event.competitions.update(seed="cup")
        start_groups(self.owner, event)

    @rule(seed=st.integers(0, 2**32))
    def act(self, seed):
        self.steps += 1
        organiser = EventOrganiser(self.owner, self.knockout, f"{seed} {self.steps}")
        field = players_in(self.knockout)
        for _ in range(6):
            before = invariants.everything_stored()
            action = organiser.pick(ACTIONS.split())
            note(f"{action} in {organiser.competition}")
            try:
                getattr(organiser, action)()
            except REFUSALS as refusal:
                note(f"refused: {refusal}")
                assert invariants.everything_stored() == before
            else:
                if field and action not in CHANGES_OF_FIELD:
                    assert players_in(self.knockout) == field
                self.check(organiser.competition)
                return

    def check(self, changed):
        self.knockout.refresh_from_db()
        changed.refresh_from_db()
        if self.knockout.is_open:
            check_the_best_who_can_play_qualify(self.knockout)
        else:
            invariants.check_it_can_be_finished(self.knockout, self.owner)
        invariants.check_reports_are_of_games_in_play()
        invariants.check_nobody_is_at_two_tables(changed)
        invariants.check_totals_follow_from_the_rounds(changed)
        invariants.check_nobody_gains_by_leaving(changed)
        for path in (self.knockout.event.get_absolute_url(), f"/clubs/{self.club.pk}/reports/"):
            assert self.client.get(path).status_code == 200


def test_the_field_and_the_results_stay_right_after_any_sequence(owner, club, players, client, monkeypatch):
    monkeypatch.setattr("league.clubs.rate_limits.spend", lambda *arguments: None)
    client.force_login(owner)
    run(lambda: GroupsAtHome(owner, club, client), steps=30)
