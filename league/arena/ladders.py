"""Playing a ladder: drawing its next table within the day's budget, and counting that table's games."""

from collections import Counter
from datetime import datetime, time, timedelta
from time import thread_time
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.bots.base import distinct
from games.seeds import derive
from games.series import chunks
from games.series.meetings import meetings_in
from games.series.plan import CHUNK_GAMES, FAULT_LIMIT, Plan
from league.arena.bots import bot_of, stored_faults
from league.arena.models import LadderTable
from league.bots.models import Version
from league.celery import wake_workers
from league.competitions.brackets.trials import catch_up_on_trials
from league.competitions.formats import format_of
from league.competitions.locking import lock
from league.competitions.models import Competition
from league.competitions.models.bot_play import Contestant, Ladder, Successor
from league.competitions.ranking.ladder import stored_ratings
from league.competitions.scoring.bot_results import Outcome, add_table, rate_ladder
from league.competitions.seating.contestants import (
    STAYED_ELSEWHERE,
    anchor_of,
    outdated_entries,
    unsettled_entries,
)
from league.competitions.seating.ladder_budget import Budget, Need
from league.competitions.setup.ladder_closing import finish_if_settled
from league.planning.ladder import PROVISIONAL_GAMES, Candidate, draw_table

_MOST_REMOTE_TABLES = 2
_FAULTS_KEPT = 3


class _Participant(NamedTuple):
    """A version that the ladder plays, for an entry or as an entry's successor."""

    version: Version
    contestant: Contestant
    #: Why it needs games, for as long as its rating is provisional.
    need: Need


def wanting_a_table() -> QuerySet[Competition]:
    """Return the running ladders that are not resting."""
    has_changed = Q(ladder__rested_at_revision__isnull=False) & ~Q(ladder__rested_at_revision=F("revision"))
    awake = Competition.objects.filter(
        Q(ladder__rests_until__lte=timezone.now()) | has_changed, status=Competition.Status.RUNNING
    )
    # While the site is failing at one of a ladder's tables, drawing more would only spend the budget.
    return awake.exclude(ladder__tables__failures__gt=0)


def draw_next_table(competition: Competition) -> bool:
    """Queue a ladder's next table, and return whether there was anything to do. If not, the ladder rests."""
    revision_seen = competition.revision
    if catch_up_on_trials(competition):
        return True
    if outdated_entries(competition):
        with transaction.atomic():
            lock(competition)
            format_of(competition).entries_changed(competition)
    # A worker that was killed can have counted a table without rating it.
    rate_ladder(competition)
    ladder = Ladder.objects.defer("history").select_related("competition__club").get(competition=competition)
    if ladder.closed_at and not unsettled_entries(competition):
        return finish_if_settled(competition)
    participants = [] if ladder.is_paused else _next_participants(ladder)
    if not participants:
        unchanged = Ladder.objects.filter(pk=ladder.pk, rests_until=ladder.rests_until)
        # An upload since this began has moved `rests_until`, and must not be kept waiting.
        unchanged.update(rests_until=_next_timed_change(competition), rested_at_revision=revision_seen)
        return False

    versions = [participant.version for participant in participants]
    table = LadderTable(
        ladder=ladder,
        number=ladder.tables_drawn + 1,
        contestants=[participant.contestant.pk for participant in participants],
        versions=[version.pk for version in versions],
        is_remote=any(version.is_remote for version in versions),
    )
    _save_table(table, led_by=versions[0].bot.owner_id)
    return True


def _next_timed_change(competition: Competition) -> datetime:
    """Return when the passing of time next changes what a ladder may play: a new day's budget, or its deadline."""
    club = competition.club
    midnight = datetime.combine(club.today() + timedelta(days=1), time(), club.zone)
    deadline = competition.registration_closes
    return min(midnight, deadline) if deadline and deadline > timezone.now() else midnight


@transaction.atomic
def _save_table(table: LadderTable, led_by: int | None) -> None:
    competition = table.ladder.competition
    lock(competition)
    ladder = (
        Ladder.objects.defer("history", "ratings").select_related("competition__club").get(pk=table.ladder_id)
    )
    # Of two workers that drew from the same ratings, only the first saves its table.
    if ladder.tables_drawn >= table.number or not competition.is_running:
        return
    today = ladder.competition.club.today()
    if ladder.day != today:
        ladder.day = today
        ladder.games_that_day = 0
        ladder.seconds_that_day = 0
        ladder.kept_tables_that_day = {}
    if Budget(ladder).is_saving_for_newcomers:
        ladder.kept_tables_that_day[str(led_by)] = ladder.kept_tables_that_day.get(str(led_by), 0) + 1
    ladder.games_that_day += _plan(table).games
    ladder.tables_drawn = table.number
    ladder.save(
        update_fields=["day", "games_that_day", "seconds_that_day", "kept_tables_that_day", "tables_drawn"]
    )
    table.save()
    wake_workers()


def _participants(ladder: Ladder) -> list[_Participant]:
    def loaded(rows: QuerySet[Any]) -> QuerySet[Any]:
        can_play = rows.exclude(STAYED_ELSEWHERE)
        return can_play.select_related("contestant", "version__bot").defer(
            "contestant__against", "version__source"
        )

    participants = []
    for entry in loaded(ladder.competition.entries.exclude(contestant=None)):
        need = Need.PRECISION if entry.pk in ladder.added_entries else Need.FIRST_PLACE
        participants.append(_Participant(entry.version, entry.contestant, need))
    if not ladder.closed_at:
        for successor in loaded(
            Successor.objects.filter(entry__competition=ladder.competition).order_by("pk")
        ):
            participants.append(_Participant(successor.version, successor.contestant, Need.NEW_VERSION))
    return participants


def _next_participants(ladder: Ladder) -> list[_Participant]:
    competition = ladder.competition
    under_way = list(ladder.tables.all())
    tables_at = Counter(contestant for table in under_way for contestant in table.contestants)
    able = {each.contestant.pk: each for each in _participants(ladder) if not each.contestant.is_left_out}
    if len([table for table in under_way if table.is_remote]) >= _MOST_REMOTE_TABLES:
        able = {pk: participant for pk, participant in able.items() if not participant.version.is_remote}

    ratings = stored_ratings(ladder)
    anchor = anchor_of(ladder)
    budget = Budget(ladder)
    has_entrants = any(participant.need != Need.PRECISION for participant in able.values())
    candidates = []
    for pk, participant in able.items():
        games = participant.contestant.games + CHUNK_GAMES * tables_at[pk]
        is_provisional = games < PROVISIONAL_GAMES
        need = participant.need if is_provisional else Need.PRECISION
        owner = participant.version.bot.owner_id
        if ladder.closed_at:
            # The title waits for these games, so they are played whatever the budget.
            may_lead = need == Need.FIRST_PLACE and not participant.version.bot.is_house
        else:
            # Yardsticks by themselves would only spend the budget before anyone has entered.
            may_lead = budget.allows(need, owner) and (has_entrants or is_provisional)
        candidates.append(
            Candidate(
                id=pk,
                owner=owner,
                games=games,
                rating=ratings.get(pk),
                is_anchor=pk == anchor,
                is_remote=participant.version.is_remote,
                may_lead=may_lead,
            )
        )
    seed = derive(competition.seed, "draw", ladder.tables_drawn)
    return [able[pk] for pk in draw_table(candidates, competition.entries_at_a_table, seed)]


def _plan(table: LadderTable) -> Plan:
    competition = table.ladder.competition
    seed = derive(competition.seed, "table", table.number)
    return Plan(competition.rules, len(table.versions), seed, cap=CHUNK_GAMES, fresh_deals=table.is_remote)


def play_table(pk: int) -> None:
    """Play a ladder's table and count its games. Doing so twice, or after the ladder has closed, counts nothing."""
    row = LadderTable.objects.filter(pk=pk)
    table = row.select_related("ladder__competition").defer("ladder__history").first()
    if table is None:
        return
    competition = table.ladder.competition
    versions = Version.objects.select_related("bot").in_bulk(table.versions)
    still_entered = {participant.contestant.pk for participant in _participants(table.ladder)}
    is_wanted = set(versions) == set(table.versions) and still_entered.issuperset(table.contestants)
    if not is_wanted or not competition.is_running:
        row.delete()
        # The ladder may be resting because it was counting on this table's games.
        Ladder.objects.filter(pk=table.ladder_id).update(rests_until=timezone.now())
        return

    # Waiting for a remote bot uses no time on this clock.
    began = thread_time()
    plan = _plan(table)
    played, conducts = chunks.play_chunk(plan, 0, [bot_of(versions[version]) for version in table.versions])
    meetings = meetings_in(chunks.unpack(played.packed, plan.bots))
    outcomes = [
        Outcome(
            contestant,
            own,
            stored_faults(distinct(conduct.faults)[:_FAULTS_KEPT]),
            len(conduct.faults) >= FAULT_LIMIT,
        )
        for contestant, own, conduct in zip(table.contestants, meetings, conducts, strict=True)
    ]
    seconds = thread_time() - began
    with transaction.atomic():
        lock(competition)
        deleted, _ = row.delete()
        if not deleted or not competition.is_running:
            return
        add_table(table.ladder, plan.games, outcomes)
        spent = F("seconds_that_day") + seconds
        Ladder.objects.filter(pk=table.ladder_id).update(seconds_that_day=spent, rests_until=timezone.now())
    rate_ladder(competition)
