"""Having each bot tried under the rules and at the table sizes of the contests that it is in."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.series.trial import USUAL_TABLE, TrialTable
from league.bots.models import Bot, Trial, Version
from league.celery import wake_workers
from league.competitions.formats import format_of
from league.competitions.formats.base import Layout
from league.competitions.locking import lock
from league.competitions.models import Competition, Entry, Feed
from league.competitions.seating.contestants import playable_versions

_UNFINISHED = Competition.objects.filter(has_bots=True).exclude(status=Competition.Status.FINISHED)


def contests_with(bot: Bot) -> QuerySet[Competition]:
    """Return the unfinished contests that a bot is in, and the finals for which it could qualify."""
    entered = Entry.objects.filter(version__bot=bot).values("competition")
    finals = Feed.objects.filter(source__in=entered, is_fixed=False).values("competition")
    return _UNFINISHED.filter(Q(pk__in=entered) | Q(pk__in=finals))


def _entries(contest: Competition) -> QuerySet[Entry]:
    """Until a final starts, any entry of the competitions that feed it could play in it."""
    if contest.is_open and contest.is_fed:
        return Entry.objects.filter(competition__in=contest.feeds.values("source"), is_yardstick=False)
    return contest.entries.all()


def tables_for(bot: Bot) -> list[TrialTable]:
    """Return the tables of the contests that a bot is in or, if there are none, of those its owner has joined."""
    contests = contests_with(bot) or _UNFINISHED.filter(entrants__user=bot.owner_id)
    tables = [contest.trial_table for contest in contests]
    return list(dict.fromkeys(tables)) or [USUAL_TABLE]


def outdated_trials(contest: Competition) -> list[Version]:
    """Return the contest's versions that have not been tried at its table, or failed at one that they will not meet."""
    entered = Version.objects.filter(entries__in=_entries(contest), bot__owner__isnull=False)
    versions = set(entered.select_related("bot", "trial").defer("source", "trial__output"))
    if format_of(contest).layout == Layout.LADDER and contest.is_running:
        newest = [own[0] for own in playable_versions(contest).values()]
        versions.update(version for version in newest if not version.bot.is_house)
    table = contest.trial_table
    outdated = [version for version in versions if _is_outdated(version, table)]
    # Rows are locked in order of id, so that two contests cannot deadlock.
    return sorted(outdated, key=lambda version: version.pk)


def _is_outdated(version: Version, table: TrialTable) -> bool:
    results = version.trial.results
    if table not in results:
        return True
    failed_elsewhere = {other for other, passed in results.items() if passed is False} - {table}
    return bool(failed_elsewhere) and not failed_elsewhere.issubset(tables_for(version.bot))


def request_trials(contest: Competition) -> None:
    """Queue the trials that the contest lacks. The caller holds its lock."""
    for version in outdated_trials(contest):
        _restart(version, tables_for(version.bot))


def catch_up_on_trials(contest: Competition) -> bool:
    """Queue any trials that the contest lacks, and say whether there were any. Only then is its lock taken."""
    if not outdated_trials(contest):
        return False
    with transaction.atomic():
        lock(contest)
        request_trials(contest)
    return True


def _restart(version: Version, tables: Iterable[TrialTable]) -> None:
    trial = Trial.objects.select_for_update().get(version=version)
    # An unfinished trial may be on a worker's lease, which must be left alone.
    if trial.done:
        trial.free_at = timezone.now()
    trial.set_results(dict.fromkeys(tables))
    trial.save(update_fields=["tables", "done", "free_at"])
    wake_workers()
