"""Choosing a worker's next piece of work. Time is shared between owners, and then between an owner's queues."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

from django.db.models import QuerySet

from league.arena import ladders, practices, series, trials
from league.arena.models import Chunk, LadderTable, Practice
from league.arena.online_moves import move_in_one_game
from league.arena.queue import leases, retries
from league.arena.queue.fair_share import FairShare
from league.bots.models import Trial
from league.competitions.brackets import starting
from league.competitions.models import Competition, Table
from league.competitions.models.ladders import Ladder, Leaderboard
from league.competitions.setup import ladder_closing
from league.competitions.standings import ratings
from league.online.models import GameReview
from league.online.reviews import make_review

# The leaderboard and people's reviews share the time as if they were one more owner's. No account has this id.
_THE_SITE = 0
# No more series are opened while this many chunks wait for remote bots.
_MOST_REMOTE_CHUNKS = 16

_between_owners = FairShare()
_within_owner: dict[int, FairShare] = defaultdict(FairShare)


class Queue(NamedTuple):
    owner: int
    name: str
    #: It does one piece of work, and says whether there was any.
    work: Callable[[], bool]


def work_once(*, with_remote: bool = True) -> bool:
    """Do one piece of work, and say whether there was any.

    A worker passes `with_remote=False`, because its threads see to remote bots and to online games' moves.
    """
    if with_remote and move_in_one_game():
        return True
    # Closing comes first, so that a final can start at the moment that its ladder closes.
    for due, act in (
        (_due_to_close(), ladder_closing.close_on_time),
        (_due_to_start(), starting.start_on_time),
    ):
        if competition := due.first():
            with retries.retried_on_failure(competition):
                act(competition)
            return True
    queues = _local_queues() + (remote_queues() if with_remote else [])
    return any(_work_on(queue) for queue in _in_fair_order(queues))


def _in_fair_order(queues: Iterable[Queue]) -> Iterator[Queue]:
    by_owner: dict[int, dict[str, Queue]] = defaultdict(dict)
    for queue in queues:
        by_owner[queue.owner][queue.name] = queue
    for owner in _between_owners.order(by_owner):
        for name in _within_owner[owner].order(by_owner[owner]):
            yield by_owner[owner][name]


def _work_on(queue: Queue) -> bool:
    began = monotonic()
    if not queue.work():
        return False
    seconds = monotonic() - began
    _between_owners.charge(queue.owner, seconds)
    _within_owner[queue.owner].charge(queue.name, seconds)
    return True


def _queues_of_authors(name: str, rows: QuerySet[Any], action: Callable[[int], None]) -> list[Queue]:
    owners = leases.free(rows).order_by().values_list("version__bot__owner", flat=True).distinct()
    return [
        Queue(owner, name, partial(retries.attempt_one, rows.filter(version__bot__owner=owner), action))
        for owner in owners
    ]


def _running() -> list[tuple[int, int, int | None]]:
    """Each competition of bots that is under way, with its club's owner and its ladder's id."""
    running = Competition.objects.filter(has_bots=True, status=Competition.Status.RUNNING)
    owned = running.filter(club__organisers__is_owner=True).order_by("pk")
    return list(owned.values_list("pk", "club__organisers__user", "ladder"))


def _local_queues() -> list[Queue]:
    queues = [
        Queue(
            _THE_SITE,
            "leaderboard",
            partial(retries.attempt_one, Leaderboard.objects.all(), ratings.work_out),
        ),
        Queue(_THE_SITE, "reviews", partial(retries.attempt_one, GameReview.objects.all(), make_review)),
        *_queues_of_authors("trials", Trial.objects.filter(version__url=""), trials.run_trial),
        *_queues_of_authors("practices", Practice.objects.filter(is_remote=False), practices.play_next_chunk),
    ]
    for pk, owner, ladder in _running():
        work = partial(_work_on_ladder, ladder) if ladder else partial(_work_on_bracket, pk)
        queues.append(Queue(owner, f"competition {pk}", work))
    return queues


def remote_queues() -> list[Queue]:
    """Those with work that calls a remote bot, and so is mostly waiting."""
    queues = [
        *_queues_of_authors("remote trials", Trial.objects.exclude(version__url=""), trials.run_trial),
        *_queues_of_authors(
            "remote practices", Practice.objects.filter(is_remote=True), practices.play_next_chunk
        ),
    ]
    chunks = Chunk.objects.filter(series__fresh_deals=True)
    tables = LadderTable.objects.filter(is_remote=True)
    with_chunks = set(leases.free(chunks).values_list("series__table__sitting__competition", flat=True))
    with_tables = set(leases.free(tables).values_list("ladder", flat=True))
    if not with_chunks and not with_tables:
        return queues
    for pk, owner, ladder in _running():
        if ladder in with_tables:
            work = partial(retries.attempt_one, tables.filter(ladder=ladder), ladders.play_table)
        elif pk in with_chunks:
            work = partial(
                retries.attempt_one, chunks.filter(series__table__sitting__competition=pk), series.play_chunk
            )
        else:
            continue
        queues.append(Queue(owner, f"remote competition {pk}", work))
    return queues


def _work_on_bracket(bracket: int) -> bool:
    """Play a chunk. A series is opened only when there is none to play, so few are open at once."""
    chunks = Chunk.objects.filter(series__table__sitting__competition=bracket)
    if retries.attempt_one(chunks.filter(series__fresh_deals=False), series.play_chunk):
        return True
    unopened = _unopened().filter(sitting__competition=bracket)
    if leases.free(chunks).count() >= _MOST_REMOTE_CHUNKS:
        unopened = unopened.exclude(seats__entry__version__url__gt="")
    table = unopened.select_related("sitting__competition").first()
    if table is None:
        return False
    with retries.retried_on_failure(table.competition):
        series.open_series(table)
    return True


def _work_on_ladder(ladder: int) -> bool:
    tables = LadderTable.objects.filter(ladder=ladder)
    if retries.attempt_one(tables.filter(is_remote=False), ladders.play_table):
        return True
    wanting = _wanting_a_table().filter(pk=ladder).values("competition")
    competition = Competition.objects.select_related("club").filter(pk__in=wanting).first()
    # While the site is failing at a table, drawing more would only spend the budget.
    if competition is None or tables.filter(failures__gt=0).exists():
        return False
    with retries.retried_on_failure(competition):
        return ladders.draw_next_table(competition)
    # It failed, and the failure has been noted.
    return True


def _due_to_start() -> QuerySet[Competition]:
    return starting.due_to_start().exclude(pk__in=retries.waiting_for_retry())


def _due_to_close() -> QuerySet[Competition]:
    return ladder_closing.due_to_close().exclude(pk__in=retries.waiting_for_retry())


def _unopened() -> QuerySet[Table]:
    return series.unopened_tables().exclude(sitting__competition__in=retries.waiting_for_retry())


def _wanting_a_table() -> QuerySet[Ladder]:
    return ladders.wanting_a_table().exclude(competition__in=retries.waiting_for_retry())


def waiting_work() -> dict[str, int]:
    """How many pieces of work of each kind nobody holds."""
    of_running_ladders = LadderTable.objects.filter(ladder__competition__status=Competition.Status.RUNNING)
    return {
        "Trials": leases.free(Trial.objects.all()).count(),
        "Challenges and reviews": leases.free(Practice.objects.all()).count(),
        "Reviews of people's games": leases.free(GameReview.objects.all()).count(),
        "Brackets due to start": _due_to_start().count(),
        "Series not yet begun": _unopened().count(),
        "Chunks of open series": leases.free(Chunk.objects.all()).count(),
        "Ladders to draw or close": _wanting_a_table().count() + _due_to_close().count(),
        "Tables of ladders": leases.free(of_running_ladders).count(),
        "The leaderboard": leases.free(Leaderboard.objects.all()).count(),
    }
