"""Making a playable bot from a stored version, and making its faults and output fit to store."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings

from games.bots.base import Fault, SeriesBot
from games.bots.house import HouseBot
from games.bots.protocol import view_json
from games.bots.remote import RemoteBot
from games.bots.sandbox.bot import SandboxedBot
from league.bots.models import Version


def bot_of(version: Version, *, measures_fuel: bool = False) -> SeriesBot:
    if version.language:
        return SandboxedBot(version.source, version.language, measures_fuel=measures_fuel)
    if version.kind == Version.Kind.REMOTE:
        return RemoteBot(version.url, version.bot.secret, allow_private=settings.ALLOW_PRIVATE_BOTS)
    return HouseBot(version.bot.name)


def storable(text: str) -> str:
    """Replace the nulls and lone surrogates in what a bot printed, since PostgreSQL stores neither."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()


def stored_faults(faults: Iterable[Fault]) -> list[dict[str, Any]]:
    stored = []
    for fault in faults:
        view = view_json(fault.view) if fault.view else None
        stored.append({"message": fault.message.as_json(), "line": fault.line, "view": view})
    return stored
