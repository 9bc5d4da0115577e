"""A state machine that does to a competition whatever an organiser or a player might, in any order."""

import datetime as dt

import pytest
from django.db import transaction
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.seating.tables import tables_of
from league.competitions.setup.creating import create_competition
from tests.league.sequences.actions import Organiser, start_night
from tests.league.sequences.running import REFUSALS, run
from tests.support import invariants

pytestmark = pytest.mark.slow

SHORT = {"rounds": 2}
PAIRS = {"rounds": 2, "teams": True}
COMPETITIONS = [
    {"format": "season", "table_size": 3, "options": SHORT, "min_nights": 2, "ranking": "tournament_points"},
    {"format": "season", "table_size": 6, "options": PAIRS},
    {"format": "knockout", "table_size": 2, "options": SHORT, "third_place": True, "plate": True},
    {"format": "knockout", "table_size": 4, "options": SHORT, "advancing": 2},
    {"format": "double_elimination", "options": SHORT},
    {"format": "double_elimination", "table_size": 4, "options": PAIRS},
    {"format": "round_robin", "table_size": 2, "options": SHORT},
    {"format": "swiss", "table_size": 2, "options": SHORT},
    {"format": "swiss", "table_size": 3, "options": SHORT, "ranking": "tournament_points"},
]


ANYWHERE = (
    "play play play undo mark_absent mark_leaver mark_staying withdraw reinstate correct end_or_resume merge "
    "type_totals type_totals clear_totals erase"
)
IN_A_BRACKET = (
    f"{ANYWHERE} play_off mark_absent reinstate join_late report report confirm dispute settle".split()
)
ONLY_AT_NIGHTS = (
    "substitute seat_latecomer tick next_sitting take_back_sitting shorten next_night reopen_night"
)
AT_NIGHTS = f"{ANYWHERE} {ONLY_AT_NIGHTS} substitute".split()
#: A refusal in these can follow calls that succeeded.
SEVERAL_CALLS = ("play", "next_sitting", "next_night")


class AnySequence(RuleBasedStateMachine):
    def __init__(self, owner, club, client, fields):
        super().__init__()
        self.owner, self.club, self.client, self.fields = owner, club, client, fields
        self.steps = 0
        # Each sequence is rolled back, so that the next starts from the same club.
        self.savepoint = transaction.savepoint()

    def teardown(self):
        try:
            invariants.check_it_moves_whole(self.club, self.owner)
        finally:
            transaction.savepoint_rollback(self.savepoint)

    @initialize(entries=st.sampled_from([5, 4, 3, 2]))
    def start(self, entries):
        self.competition = create_competition(self.owner, self.club, name="Cup", seed="cup", **self.fields)
        if self.fields["format"] == "season":
            start_night(self.owner, self.competition, dt.date(2027, 1, 5))
            return
        people = 2 * entries if self.competition.rules.teams else entries
        enter_players(self.owner, self.competition, list(self.club.players.order_by("pk")[:people]))
        start_bracket(self.owner, self.competition)

    @rule(seed=st.integers(0, 2**32))
    def act(self, seed):
        self.steps += 1
        # The step's number is mixed in, since Hypothesis likes to repeat a value.
        organiser = Organiser(self.owner, self.competition, f"{self.fields} {seed} {self.steps}")
        for _ in range(4):
            if self.attempt(organiser):
                self.check(organiser)
                return

    def attempt(self, organiser):
        """Say whether anything may have changed."""
        before = invariants.everything_stored()
        action = organiser.pick(AT_NIGHTS if self.fields["format"] == "season" else IN_A_BRACKET)
        note(action)
        try:
            getattr(organiser, action)()
        except REFUSALS as refusal:
            note(f"refused: {refusal}")
            if action not in SEVERAL_CALLS:
                assert invariants.everything_stored() == before
                return False
        return True

    def check(self, organiser):
        self.competition.refresh_from_db()
        invariants.check_nobody_is_at_two_tables(self.competition)
        invariants.check_totals_follow_from_the_rounds(self.competition)
        invariants.check_pages_api_and_exports_agree(self.competition, self.client)
        invariants.check_reports_are_of_games_in_play()
        invariants.check_nobody_gains_by_leaving(self.competition)
        invariants.check_it_can_be_finished(self.competition, self.owner)
        if table := organiser.pick([*tables_of(self.competition), None]):
            for path in (table.get_absolute_url(), f"/api/v1/tables/{table.pk}/"):
                assert self.client.get(path).status_code == 200


@pytest.mark.parametrize(
    "fields", COMPETITIONS, ids=lambda fields: f"{fields['format']} {fields.get('table_size', 2)}"
)
def test_results_stay_right_after_any_sequence_of_actions(owner, club, players, client, fields, monkeypatch):
    monkeypatch.setattr("league.clubs.rate_limits.spend", lambda *arguments: None)
    client.force_login(owner)
    run(lambda: AnySequence(owner, club, client, fields), steps=15)
