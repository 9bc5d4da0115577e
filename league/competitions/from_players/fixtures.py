"""A player's games still to play, and an organiser's list of the results that are held up."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from league.clubs.models import Club, Player
from league.competitions.from_players import reports
from league.competitions.models import Competition, Report, Seat, Table
from league.competitions.sheets.loading import named_seats
from league.competitions.standings.histories import entries_of

_RESULTS_SHOWN = 5
_NEEDS_A_PLAY_OFF = Q(status=Table.Status.FINISHED, advancing__gt=0, through__isnull=True)


@dataclass(frozen=True)
class Game:
    """A table, with any result that has been reported for it."""

    table: Table
    seats: list[Seat]
    report: Report | None

    @property
    def reported_points(self) -> list[tuple[str, int | None]]:
        return reports.points_in(self.report, self.seats) if self.report else []

    @property
    def question_before_counting(self) -> str:
        """It repeats the figures, because a live page can swap in a new report just before the tap."""
        totals = [f"{name} {points}" for name, points in self.reported_points if points is not None]
        return _("Count this result? %(totals)s") % {"totals": ", ".join(totals)}

    @property
    def finished_first(self) -> Seat | None:
        """Whoever the report says was first to end a race, if the points do not show it."""
        number = self.report and self.report.finished_first
        return self.seats[number - 1] if number else None

    @property
    def is_overdue(self) -> bool:
        due = self.table.sitting.due_on
        return due is not None and self.table.is_playing and due < self.table.club.today()


@dataclass(frozen=True)
class Fixture(Game):
    """A game, as one of its players sees it."""

    player: Player
    opponents: list[Seat]
    can_report: bool
    can_confirm: bool
    can_dispute: bool


def _games(tables: QuerySet[Table]) -> list[Game]:
    loaded = tables.select_related(
        "sitting__night", "sitting__competition__club", "report__reporter", "report__objector"
    ).prefetch_related(named_seats())
    # A table that has since gone online keeps its own score.
    return [
        Game(table, list(table.seats.all()), None if table.is_online else getattr(table, "report", None))
        for table in loaded
    ]


def _own_tables(player: Player) -> QuerySet[Table]:
    own = Seat.objects.filter(entry__in=entries_of(player)).exclude(outcome=Seat.Outcome.ABSENT)
    return Table.objects.filter(pk__in=own.values("table"), is_bye=False)


def fixtures_of(player: Player) -> list[Fixture]:
    to_play = Q(status__in=[Table.Status.PLAYING, Table.Status.WAITING]) | _NEEDS_A_PLAY_OFF
    tables = _own_tables(player).filter(to_play).order_by("sitting__competition_id", "sitting__number", "pk")
    return [_fixture(player, game) for game in _games(tables)]


def _fixture(player: Player, game: Game) -> Fixture:
    table, seats, report = game.table, game.seats, game.report
    own = reports.side_of(player, seats)
    is_open = reports.can_report(table) and not (report and report.is_for_the_organiser)
    awaits_them = report is not None and not report.is_disputed and reports.can_judge(player, report, seats)
    return Fixture(
        table=table,
        seats=seats,
        report=report,
        player=player,
        opponents=[seat for seat in seats if seat != own and not seat.is_absent],
        can_report=is_open and not awaits_them,
        can_confirm=is_open and report is not None and reports.can_confirm(player, report, seats),
        can_dispute=is_open and awaits_them,
    )


def latest_results(player: Player) -> list[Game]:
    """Return the last few finished games of a player's brackets, so that they see what was counted."""
    finished = (
        _own_tables(player)
        .filter(status=Table.Status.FINISHED, sitting__night=None)
        .exclude(_NEEDS_A_PLAY_OFF)
    )
    return _games(finished.order_by("-pk")[:_RESULTS_SHOWN])


class HeldUp(NamedTuple):
    disputed: list[Game]
    unconfirmed: list[Game]
    overdue: list[Game]
    play_offs: list[Game]

    @property
    def total(self) -> int:
        return sum(len(games) for games in self)


def held_up(club: Club) -> HeldUp:
    """Return what is held up in a club's brackets that are played at home."""
    running = Table.objects.filter(
        sitting__competition__club=club,
        sitting__competition__status=Competition.Status.RUNNING,
        sitting__night=None,
    )
    may_be_overdue = Q(status=Table.Status.PLAYING, sitting__competition__first_due__lt=club.today())
    has_a_player_with_a_link = Q(
        pk__in=Seat.objects.filter(entry__player__link__isnull=False).values("table")
    )
    games = _games(
        running.filter(
            Q(report__isnull=False) | may_be_overdue | (_NEEDS_A_PLAY_OFF & has_a_player_with_a_link)
        )
    )
    return HeldUp(
        disputed=[game for game in games if game.report and game.report.is_disputed],
        unconfirmed=[game for game in games if game.report and not game.report.is_disputed],
        overdue=[game for game in games if game.is_overdue and not game.report],
        play_offs=[game for game in games if game.table.needs_play_off],
    )
