"""Playing a new version's trial."""

from django.utils import timezone

from games.seeds import derive
from games.series.trial import play_trial
from league.arena.bots import bot_of, storable, stored_faults
from league.bots.models import Trial, Version
from league.celery import wake_workers
from league.competitions.models.ladders import Ladder


def run_trial(trial_id: int) -> None:
    version = Version.objects.select_related("bot").filter(trial=trial_id).first()
    if version is None:
        return
    # Every version gets the same deals, so that an author can compare them.
    played = play_trial(bot_of(version, measures_fuel=True), derive("trial"))
    Trial.objects.filter(pk=trial_id, done=False).update(
        done=True,
        games=played.games,
        share=played.share,
        seconds_per_game=played.seconds_per_game,
        faults=stored_faults(played.faults),
        output=storable(played.output),
        fuel=played.fuel,
    )
    # A ladder that is resting would find the new version by itself, but not at once.
    Ladder.objects.filter(competition__entries__version__bot=version.bot_id).update(
        rests_until=timezone.now()
    )
    wake_workers()
