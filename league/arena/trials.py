"""Playing a new version's trial."""

from games.seeds import derive
from games.series.trial import play_trial
from league.arena.bots import bot_of, storable, stored_faults
from league.bots.models import Trial, Version


def run_trial(trial_id: int) -> None:
    version = Version.objects.select_related("bot").filter(trial=trial_id).first()
    if version is None:
        return
    # Every version gets the same deals, so that an author can compare them.
    played = play_trial(bot_of(version), derive("trial"))
    Trial.objects.filter(pk=trial_id, done=False).update(
        done=True,
        games=played.games,
        share=played.share,
        seconds_per_game=played.seconds_per_game,
        faults=stored_faults(played.faults),
        output=storable(played.output),
    )
