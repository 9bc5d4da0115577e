"""What an organiser or a player might do to a competition."""

import datetime as dt
from random import Random

from league.competitions.brackets.entries import enter_players
from league.competitions.from_players import reports
from league.competitions.models import Competition, Report, Seat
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
from league.competitions.setup.withdrawals import drop_out, reinstate
from league.competitions.sheets.advancing import decide
from league.competitions.sheets.loading import names_of, seats_of
from league.core.errors import RefusedError
from league.identities.erasing import erase_player
from league.identities.merging import merge_players
from tests.support import invariants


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
        leaver = entry.player_id
        drop_out(self.owner, entry)
        # In a final, a reserve may have taken over the entry.
        assert not entry.seats.filter(
            entry__player=leaver, table__status="playing", outcome="playing"
        ).exists()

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

    def join_late(self):
        enter_players(self.owner, self.competition, [self.player()])

    def someone_at(self, table):
        """Now and then it is somebody who has no seat there."""
        seated = [player for seat in seats_of(table) for player in seat.entry.players]
        return self.pick([*seated, *seated, self.player()])

    def report(self):
        table = self.table(in_play=0.9)
        seats = seats_of(table)
        if self.draw.random() < 0.5:
            account = {"rounds": [[self.pick(seats).number] for _ in range(2)]}
        else:
            account = {"totals": self.draw.sample([19, *[0] * len(seats)][: len(seats)], len(seats))}
        before = invariants.results_stored()
        reports.report_result(self.someone_at(table), table, **account)
        assert invariants.results_stored() == before

    def reported(self):
        reported = Report.objects.filter(table__sitting__competition=self.competition)
        return self.pick(reported.order_by("pk"))

    def confirm(self):
        report = self.reported()
        table, player = report.table, self.someone_at(report.table)
        side_of = {each: seat for seat in seats_of(table) for each in seat.entry.players}
        reports.confirm(player, table)
        assert side_of[player] != side_of[report.reporter]
        table.refresh_from_db()
        assert table.is_finished
        if report.rounds:
            assert [each.cleared for each in table.rounds.all()] == report.rounds
        else:
            assert [seat.points for seat in seats_of(table)] == report.totals

    def dispute(self):
        table = self.reported().table
        before = invariants.results_stored()
        reports.dispute(self.someone_at(table), table)
        assert invariants.results_stored() == before

    def settle(self):
        self.pick([reports.count_report, reports.throw_away])(self.owner, self.reported().table)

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
