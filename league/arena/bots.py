"""From a stored version to a bot that can play, and back to what may be stored of its conduct."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings

from games.bots.base import Fault, SeriesBot
from games.bots.house import HouseBot
from games.bots.protocol import view_json
from games.bots.remote import RemoteBot
from games.bots.sandbox.bot import SandboxedBot
from games.seeds import derive
from games.series.trial import play_trial
from league.bots.models import Trial, Version


def bot_of(version: Version) -> SeriesBot:
    if version.source:
        return SandboxedBot(version.source)
    if version.url:
        return RemoteBot(version.url, version.bot.secret, allow_private=settings.ALLOW_PRIVATE_BOTS)
    return HouseBot(version.bot.name)


def storable(text: str) -> str:
    """A bot may print anything, but PostgreSQL stores neither nulls nor lone surrogates."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()


def stored_faults(faults: Iterable[Fault]) -> list[dict[str, Any]]:
    return [
        {"message": storable(fault.message), "line": fault.line, "view": fault.view and view_json(fault.view)}
        for fault in faults
    ]


def run_trial(trial_id: int) -> None:
    version = Version.objects.select_related("bot").filter(trial=trial_id).first()
    if version is None:
        return
    # The same deals for every version, so that an author can compare them.
    played = play_trial(bot_of(version), derive("trial"))
    Trial.objects.filter(pk=trial_id, done=False).update(
        done=True,
        games=played.games,
        share=played.share,
        seconds_per_game=played.seconds_per_game,
        faults=stored_faults(played.faults),
        output=storable(played.output),
    )
