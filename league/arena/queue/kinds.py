"""The registry of the kinds of work."""

from collections.abc import Callable
from datetime import timedelta
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.expressions import Combinable
from django.utils.translation import gettext_lazy as _

from league.arena import ladders, online_moves, practices, series, trials
from league.arena.models import Chunk, LadderTable, Practice
from league.arena.queue.leases import LEASE, LONGEST_WAIT
from league.bots.models import Trial, Version
from league.clubs.models import Organiser
from league.competitions.brackets import starting
from league.competitions.models import Competition, Leaderboard
from league.competitions.setup import ladder_closing
from league.competitions.standings import ratings
from league.online.finished import make_review
from league.online.models import GameReview
from league.online.next_game import seat_due_games
from league.publishing import sending

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Work for the site as a whole shares the time as if it were one more account's. No account has this id.
_THE_SITE = Value(0)
_AUTHOR = F("version__bot__owner")
_COMPETITION = (_("Competition %(id)s"), "bracket")
_RUNNING = Competition.Status.RUNNING


class Lane(Enum):
    """Where in a worker a piece of work is done."""

    #: Online games' moves have threads of their own, so that no player waits for a series.
    MOVES = auto()
    #: Work that is due at a set time goes first in the main thread.
    TIMED = auto()
    #: The rest of the main thread's time is shared fairly.
    MAIN = auto()
    #: Trials have threads of their own, so that a quick bot's author does not wait for a slow bot.
    TRIALS = auto()
    #: Work that calls a remote bot or a web host has threads of its own, since it is mostly waiting.
    REMOTE = auto()


class Kind(NamedTuple):
    #: What the status page calls it.
    label: "StrOrPromise"
    #: It returns the rows that need work, whether or not they are leased. They are competitions or `Leased` rows.
    due: Callable[[], QuerySet[Any]]
    #: It is given one row's id, and does one piece of work. It may return False to say that there was none after all.
    run: Callable[[int], bool | None]
    #: How the status page names a row that has failed: some words, and the lease's field that is the id in them.
    subject: tuple["StrOrPromise", str]
    lane: Lane = Lane.MAIN
    #: The rows that go to the remote lane instead.
    remote: Q | None = None
    #: The account whose share of the time a row uses.
    owner: Combinable = _THE_SITE
    #: An owner's rows share their time equally between the values of this. By default the kind is one queue.
    queue: Combinable | None = None
    #: The wait between tries of a failing row doubles up to this.
    longest_wait: timedelta = LONGEST_WAIT


def _club_owner(path_to_club: str) -> Subquery:
    return Subquery(Organiser.objects.filter(club=OuterRef(path_to_club), is_owner=True).values("user")[:1])


def _due_to_start() -> QuerySet[Competition]:
    # A final that starts at the moment when its ladder closes must wait, in case another worker is closing that.
    return starting.due_to_start().exclude(feeds__source__in=ladder_closing.due_to_close())


def _on_competition(run: Callable[[Competition], bool | None]) -> Callable[[int], bool | None]:
    return lambda pk: run(Competition.objects.select_related("club").get(pk=pk))


#: Within one queue, the kinds that are listed first go first.
KINDS = {
    "online_moves": Kind(
        _("Moves in online games"),
        online_moves.due_games,
        online_moves.make_due_move,
        (_("Online game %(id)s"), "pk"),
        Lane.MOVES,
        owner=F("bot_owner"),
        queue=F("pk"),
        # People are waiting at the table.
        longest_wait=LEASE,
    ),
    "next_games": Kind(
        _("Online nights' next games"),
        online_moves.seasons_with_a_game_to_seat,
        _on_competition(seat_due_games),
        _COMPETITION,
        Lane.MOVES,
        longest_wait=LEASE,
    ),
    "ladder_closings": Kind(
        _("Ladders due to close"),
        ladder_closing.due_to_close,
        _on_competition(ladder_closing.close_on_time),
        _COMPETITION,
        Lane.TIMED,
    ),
    "bracket_starts": Kind(
        _("Brackets due to start"),
        _due_to_start,
        _on_competition(starting.start_on_time),
        _COMPETITION,
        Lane.TIMED,
    ),
    "publishing": Kind(
        _("Clubs to publish"),
        sending.due,
        sending.send,
        (_("Publishing of club %(id)s"), "club"),
        Lane.REMOTE,
        owner=_club_owner("club"),
    ),
    "leaderboard": Kind(
        _("The leaderboard"), Leaderboard.objects.all, ratings.work_out, (_("Leaderboard %(id)s"), "pk")
    ),
    "game_reviews": Kind(
        _("Reviews of people's games"),
        GameReview.objects.all,
        make_review,
        (_("Review of online game %(id)s"), "game"),
    ),
    "trials": Kind(
        _("Trials"),
        Trial.objects.all,
        trials.run_trial,
        (_("Trial of version %(id)s"), "version"),
        Lane.TRIALS,
        remote=Q(version__kind=Version.Kind.REMOTE),
        owner=_AUTHOR,
    ),
    "practices": Kind(
        _("Challenges and reviews"),
        Practice.objects.all,
        practices.play_next_chunk,
        (_("Challenge or review %(id)s"), "pk"),
        remote=Q(is_remote=True),
        owner=_AUTHOR,
    ),
    # A series is opened only when its bracket has no chunk to play, so that few are open at once.
    "chunks": Kind(
        _("Chunks of open series"),
        lambda: Chunk.objects.filter(series__table__sitting__competition__status=_RUNNING),
        series.play_chunk,
        (_("Chunk at table %(id)s"), "series__table"),
        remote=Q(series__fresh_deals=True),
        owner=_club_owner("series__table__sitting__competition__club"),
        queue=F("series__table__sitting__competition"),
    ),
    "series_openings": Kind(
        _("Brackets with series not yet begun"),
        series.with_unopened_tables,
        series.open_next_series,
        _COMPETITION,
        owner=_club_owner("club"),
        queue=F("pk"),
    ),
    "ladder_tables": Kind(
        _("Tables of ladders"),
        lambda: LadderTable.objects.filter(ladder__competition__status=_RUNNING),
        ladders.play_table,
        (_("A table of competition %(id)s"), "ladder__competition"),
        remote=Q(is_remote=True),
        owner=_club_owner("ladder__competition__club"),
        queue=F("ladder__competition"),
    ),
    "ladder_draws": Kind(
        _("Ladders with a table to draw"),
        ladders.wanting_a_table,
        _on_competition(ladders.draw_next_table),
        _COMPETITION,
        owner=_club_owner("club"),
        queue=F("pk"),
    ),
}
