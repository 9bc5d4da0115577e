"""A state machine that does to a competition whatever an organiser might, in any order.

SEQUENCES=200 runs that many for each format, in place of the usual few.
"""

import datetime as dt
import os
from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from games.errors import GarbageError
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition, Seat
from league.competitions.nights.arrivals import seat_latecomer, substitute
from league.competitions.nights.attendance import change_attendance, set_attendance
from league.competitions.nights.closing import close_night, reopen_night, shorten_games
from league.competitions.nights.publishing import publish, unpublish
from league.competitions.nights.schedule import schedule_night
from league.competitions.nights.seat_changes import set_rounds
from league.competitions.scoring.endings import (
    leave_for_later,
    record_play_off,
    resume_game,
    stop_game,
    void_game,
)
from league.competitions.scoring.table_pad import TablePad
from league.competitions.scoring.totals_only import clear_totals, write_totals
from league.competitions.scoring.typed_results import write_sheet
from league.competitions.seating.tables import open_tables, tables_in_play, tables_of
from league.competitions.setup.creating import create_competition
from league.competitions.setup.withdrawals import drop_out, reinstate
from league.competitions.sheets.advancing import decide
from league.competitions.sheets.loading import names_of, seats_of
from league.core.errors import RefusedError
from league.identities.erasing import erase_player
from league.identities.merging import merge_players
from tests.support import invariants

pytestmark = pytest.mark.slow

SHORT = {"rounds": 2}
PAIRS = {"rounds": 2, "teams": True}
COMPETITIONS = [
    {"format": "season", "table_size": 3, "options": SHORT, "min_nights": 2, "ranking": "tournament_points"},
    {"format": "season", "table_size": 6, "options": PAIRS},
    {"format": "knockout", "table_size": 2, "options": SHORT},
    {"format": "knockout", "table_size": 4, "options": SHORT, "advancing": 2},
    {"format": "double_elimination", "options": SHORT},
    {"format": "double_elimination", "table_size": 4, "options": PAIRS},
    {"format": "round_robin", "table_size": 2, "options": SHORT},
    {"format": "swiss", "table_size": 2, "options": SHORT},
    {"format": "swiss", "table_size": 3, "options": SHORT, "ranking": "tournament_points"},
]


class Organiser:
    """Each method is one action, with its details picked at random. Many will be refused."""

    def __init__(self, owner, competition, seed):
        self.owner = owner
        self.competition = Competition.objects.get(pk=competition.pk)
        self.draw = Random(seed)

    def pick(self, rows):
        rows = list(rows)
        if not rows:
            raise RefusedError("There is nothing to pick.")
        return self.draw.choice(rows)

    def table(self, in_play=0.5):
        playing = tables_in_play(self.competition)
        prefers_playing = self.draw.random() < in_play and playing.exists()
        return self.pick(playing[:3] if prefers_playing else tables_of(self.competition))

    def seat(self, table):
        return self.pick(table.seats.all())

    def player(self):
        return self.pick(self.competition.club.players.order_by("pk"))

    def night(self):
        return self.pick(self.competition.nights.reverse()[:1])

    def answer(self):
        return self.pick([None, "keep", "replay"])

    def play(self):
        for _ in range(self.draw.randint(1, 4)):
            table = self.table(in_play=1)
            if seats := table.seats.filter(outcome="playing", first_round__lte=table.rounds_played + 1):
                TablePad(self.owner, table).record_round([self.pick(seats).number])

    def undo(self):
        table = self.pick(tables_of(self.competition).filter(rounds_played__gt=0))
        TablePad(self.owner, table).undo_round(table.rounds.count())

    def mark_absent(self):
        table = self.table(in_play=0.8)
        set_rounds(self.owner, table, self.seat(table).number, 0, played=self.answer())

    def mark_leaver(self):
        table = self.table(in_play=0.8)
        after = table.rounds_played + self.pick([0, 0, 1])
        set_rounds(self.owner, table, self.seat(table).number, after, played=self.answer())

    def mark_staying(self):
        seat = self.pick(Seat.objects.filter(left_after__isnull=False).order_by("pk"))
        set_rounds(self.owner, seat.table, seat.number, None, played=self.answer())

    def withdraw(self):
        entry = self.pick(self.competition.entries.filter(has_withdrawn=False))
        drop_out(self.owner, entry)
        assert not entry.seats.filter(table__status="playing", outcome="playing").exists()

    def reinstate(self):
        entry = self.pick(self.competition.entries.filter(has_withdrawn=True))
        over = self.competition.sittings.filter(night=None, tables__rounds__isnull=False).exclude(
            tables__status__in=["playing", "waiting"]
        )
        missed = set(over.exclude(sitting_out=entry))
        reinstate(self.owner, entry)
        assert missed.isdisjoint(entry.sit_outs.all())

    def correct(self):
        table = self.table(in_play=0.2)
        rounds = [[self.seat(table).number] for _ in range(self.pick([0, 1, 2, 2, 3]))]
        answers = {"misfit": self.pick(["drop", "stop", "reopen"]), "played": self.answer(), "void": "count"}
        write_sheet(self.owner, table, rounds, reason="Misread", **answers)

    def type_totals(self):
        table = self.table(in_play=0.6)
        seats = seats_of(table)
        sides = table.rules.columns(len(names_of(seats))) if table.has_game else 0
        totals = [None if seat.is_absent else self.pick([0, 10, 10, 19]) for seat in seats[:sides]]
        write_totals(self.owner, table, totals, reason="Lost", played=self.answer(), void="count")

    def clear_totals(self):
        table = self.pick(tables_of(self.competition).exclude(typed_totals=[]))
        clear_totals(self.owner, table, played=self.answer())

    def erase(self):
        erase_player(self.owner, self.pick(self.competition.entries.order_by("pk")).player)

    def end_or_resume(self):
        self.pick([stop_game, void_game, resume_game])(self.owner, self.table())

    def play_off(self):
        table = self.pick(tables_of(self.competition).filter(status="finished", advancing__gt=0))
        decision = decide(table, seats_of(table))
        through = self.draw.sample([seat.number for seat in decision.level], decision.places)
        record_play_off(self.owner, table, through, self.answer())

    def merge(self):
        merge_players(self.owner, self.player(), self.player())

    def substitute(self):
        table = self.table()
        substitute(self.owner, table, self.seat(table).number, self.player())

    def seat_latecomer(self):
        seat_latecomer(
            self.owner,
            self.night(),
            self.player(),
            self.pick([None, self.table()]),
            self.pick([None, 1, 2, 3]),
        )

    def tick(self):
        change_attendance(self.owner, self.night(), arrived=[self.player().pk], gone=[self.player().pk])

    def next_sitting(self):
        for table in open_tables(self.night()):
            self.pick([stop_game, leave_for_later])(self.owner, table)
        publish(self.owner, self.night())

    def take_back_sitting(self):
        unpublish(self.owner, self.pick(self.night().sittings.all()))

    def shorten(self):
        shorten_games(self.owner, self.night(), self.pick([None, 1]))

    def next_night(self):
        night = self.night()
        endings = {table.pk: self.pick(["score", "later", "void"]) for table in open_tables(night)}
        close_night(self.owner, night, endings)
        start_night(self.owner, self.competition, night.date + dt.timedelta(weeks=1))

    def reopen_night(self):
        reopen_night(self.owner, self.pick(self.competition.nights.all()))


def start_night(owner, season, date):
    night = schedule_night(owner, season, date, dt.time(19, 30))
    able = season.club.players.exclude(entries__has_withdrawn=True).exclude(is_erased=True).order_by("pk")
    set_attendance(owner, night, [player.pk for player in able[:7]])
    publish(owner, night)


ANYWHERE = (
    "play play play undo mark_absent mark_leaver mark_staying withdraw reinstate correct end_or_resume merge "
    "type_totals type_totals clear_totals erase"
)
IN_A_BRACKET = f"{ANYWHERE} play_off mark_absent reinstate".split()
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
        except GarbageError as refusal:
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
    run_state_machine_as_test(
        lambda: AnySequence(owner, club, client, fields),
        settings=settings(
            max_examples=int(os.environ.get("SEQUENCES", 3)),
            stateful_step_count=15,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
