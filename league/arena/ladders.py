"""Playing a ladder: drawing its next table within the day's budget, and counting that table's games."""

from collections import Counter
from datetime import timedelta
from time import thread_time

from django.db import transaction
from django.db.models import F, QuerySet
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
from league.competitions.formats import format_of
from league.competitions.limits import MAX_FORFEITS
from league.competitions.locking import lock
from league.competitions.models import Competition, Entry
from league.competitions.models.ladders import Ladder
from league.competitions.ranking.ladder import stored_ratings
from league.competitions.scoring.ladder_results import Outcome, add_table, rate_ladder
from league.competitions.seating.contestants import anchor_of, outdated_entries
from league.competitions.seating.ladder_budget import can_afford_a_table, is_saving_for_newcomers
from league.planning.ladder import PROVISIONAL_GAMES, Candidate, draw_table

_REST = timedelta(seconds=20)
_MOST_REMOTE_TABLES = 2
_FAULTS_KEPT = 3


def wanting_a_table() -> QuerySet[Ladder]:
    return Ladder.objects.filter(
        competition__status=Competition.Status.RUNNING, rests_until__lte=timezone.now()
    )


def draw_next_table(competition: Competition) -> bool:
    """Say whether it wanted one. If not, the ladder rests for a while."""
    if outdated_entries(competition):
        with transaction.atomic():
            lock(competition)
            format_of(competition).entries_changed(competition)
    # A worker that was killed can have counted a table without rating it.
    rate_ladder(competition)
    ladder = Ladder.objects.defer("history").select_related("competition__club").get(competition=competition)
    entries = _next_entries(ladder)
    if not entries:
        unchanged = Ladder.objects.filter(pk=ladder.pk, rests_until=ladder.rests_until)
        # An upload since this began has moved `rests_until`, and must not be kept waiting.
        unchanged.update(rests_until=timezone.now() + _REST)
        return False

    versions = [entry.version for entry in entries if entry.version]
    table = LadderTable(
        ladder=ladder,
        number=ladder.tables_drawn + 1,
        contestants=[entry.contestant_id for entry in entries],
        versions=[version.pk for version in versions],
        is_remote=any(version.url for version in versions),
    )
    _save_table(table, led_by=versions[0].bot.owner_id)
    return True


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
    if is_saving_for_newcomers(ladder):
        ladder.kept_tables_that_day[str(led_by)] = ladder.kept_tables_that_day.get(str(led_by), 0) + 1
    ladder.games_that_day += _plan(table).games
    ladder.tables_drawn = table.number
    ladder.save(
        update_fields=["day", "games_that_day", "seconds_that_day", "kept_tables_that_day", "tables_drawn"]
    )
    table.save()
    wake_workers()


def _next_entries(ladder: Ladder) -> list[Entry]:
    competition = ladder.competition
    under_way = list(ladder.tables.all())
    tables_at = Counter(contestant for table in under_way for contestant in table.contestants)
    able = competition.entries.filter(contestant__forfeits__lt=MAX_FORFEITS)
    if len([table for table in under_way if table.is_remote]) >= _MOST_REMOTE_TABLES:
        able = able.filter(version__url="")
    able = able.select_related("contestant", "version__bot").defer("contestant__against", "version__source")

    ratings = stored_ratings(ladder)
    anchor = anchor_of(ladder)
    has_entrants = any(not entry.is_yardstick for entry in able)
    entries = {}
    candidates = {}
    for entry in able:
        assert entry.contestant and entry.version
        pk = entry.contestant.pk
        games = entry.contestant.games + CHUNK_GAMES * tables_at[pk]
        entries[pk] = entry
        owner = entry.version.bot.owner_id
        candidates[pk] = Candidate(
            id=pk,
            owner=owner,
            games=games,
            rating=ratings.get(pk),
            is_anchor=pk == anchor,
            is_remote=bool(entry.version.url),
            # Yardsticks by themselves would only spend the budget before anyone has entered.
            may_lead=can_afford_a_table(ladder, owner, games) and (has_entrants or games < PROVISIONAL_GAMES),
        )
    seed = derive(competition.seed, "draw", ladder.tables_drawn)
    drawn = draw_table(list(candidates.values()), competition.entries_at_a_table, seed)
    return [entries[pk] for pk in drawn]


def _plan(table: LadderTable) -> Plan:
    competition = table.ladder.competition
    seed = derive(competition.seed, "table", table.number)
    return Plan(competition.rules, len(table.versions), seed, cap=CHUNK_GAMES, fresh_deals=table.is_remote)


def play_table(pk: int) -> None:
    """Doing so twice, or after the ladder has closed, counts nothing."""
    row = LadderTable.objects.filter(pk=pk)
    table = row.select_related("ladder__competition").defer("ladder__history").first()
    if table is None:
        return
    competition = table.ladder.competition
    versions = Version.objects.select_related("bot").in_bulk(table.versions)
    still_entered = set(competition.entries.values_list("contestant", flat=True))
    is_wanted = set(versions) == set(table.versions) and still_entered.issuperset(table.contestants)
    if not is_wanted or not competition.is_running:
        row.delete()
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
