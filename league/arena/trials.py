"""Playing a version's trial, one table at a time."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from games.seeds import derive
from games.series import trial as trial_games
from games.series.trial import TrialTable
from league.arena.bots import bot_of, storable, stored_faults
from league.bots.models import Trial, Version
from league.celery import wake_workers
from league.competitions.brackets.trials import contests_with, tables_for
from league.competitions.locking import lock
from league.competitions.models.bot_play import Ladder
from league.core.errors import ConflictError


def run_trial(trial_id: int) -> None:
    version = Version.objects.select_related("bot").filter(trial=trial_id).first()
    table = _next_table(version) if version else None
    if version is None or table is None:
        return
    # Every version gets the same deals, so that an author can compare them.
    played = trial_games.play_trial(bot_of(version, measures_fuel=True), derive("trial"), table)
    _save_result(version, table, played)
    _tell_contests(version)
    wake_workers()


def _unfinished_trial(version: Version) -> Trial | None:
    """Lock and return a version's trial, since entering a contest can change its tables at any moment."""
    return Trial.objects.select_for_update().filter(version=version, done=False).first()


@transaction.atomic
def _next_table(version: Version) -> TrialTable | None:
    trial = _unfinished_trial(version)
    if trial is None:
        return None
    if not trial.tables:
        trial.set_results(dict.fromkeys(tables_for(version.bot)))
        trial.save(update_fields=["tables"])
    return next(table for table, passed in trial.results.items() if passed is None)


@transaction.atomic
def _save_result(version: Version, table: TrialTable, played: trial_games.Trial) -> None:
    trial = _unfinished_trial(version)
    if trial is None:
        return
    results = trial.results
    if table not in results or results[table] is not None:
        return
    is_first_result = all(passed is None for passed in results.values())
    is_first_failure = bool(played.faults) and False not in results.values()
    if is_first_result or is_first_failure:
        trial.games = played.games
        trial.share = played.share
        trial.faults = stored_faults(played.faults)
        trial.output = storable(played.output)
        trial.fuel = played.fuel
    # Faults can end a table early, so its pace counts only if there is no other.
    if is_first_result or not played.faults:
        trial.seconds_per_game = played.seconds_per_game
    trial.set_results(results | {table: not played.faults})
    trial.save()


def _tell_contests(version: Version) -> None:
    """Refresh the pages of the contests that a bot has entered, and wake any ladder that is resting."""
    for contest in contests_with(version.bot):
        # The contest can be deleted meanwhile.
        with suppress(ConflictError), transaction.atomic():
            lock(contest)
            Ladder.objects.filter(competition=contest).update(rests_until=timezone.now())
