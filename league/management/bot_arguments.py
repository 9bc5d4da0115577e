"""Loading the bots that a command names: house bots, files and URLs."""

import sys
from typing import Any

from rich.console import Console

from games.bots.base import SeriesBot
from games.bots.house import HOUSE_BOTS, HouseBot
from games.bots.languages import Language, language_of_file
from games.bots.protocol import view_json
from games.bots.remote import RemoteBot
from games.bots.sandbox.bot import SandboxedBot
from games.bots.sandbox.build import default_folder, ensure_built, is_built
from games.bots.sandbox.source import MAX_SOURCE_BYTES, read_source
from games.errors import GarbageError
from games.series.chunks import Conduct
from league.management import computing

HELP = f"a .py or .js file, a URL, or one of {', '.join(HOUSE_BOTS)}"


def is_url(name: str) -> bool:
    return "://" in name


def load_bots(names: list[str], secret: str = "", *, measures_fuel: bool = False) -> list[SeriesBot]:
    """The bot for each name. Every name is checked before the sandbox is built, because building is slow."""
    bots: dict[str, SeriesBot] = {}
    files = {}
    for name in names:
        if is_url(name):
            bots[name] = RemoteBot(name, secret, allow_private=True)
        elif name in HOUSE_BOTS:
            bots[name] = HouseBot(name)
        elif language := language_of_file(name):
            files[name] = (read_source_file(name), language)
        else:
            raise GarbageError(
                f"That is not a .py or .js file, a URL or a house bot: there is no house bot called {name!r}. "
                f"They are {', '.join(HOUSE_BOTS)}."
            )
    for name, (source, language) in files.items():
        if language == Language.PYTHON:
            _build_sandbox_if_missing()
        bots[name] = SandboxedBot(source, language, measures_fuel=measures_fuel)
    return [bots[name] for name in names]


def _build_sandbox_if_missing() -> None:
    folder = default_folder()
    if is_built(folder):
        return
    print("Building the sandbox. This happens once, and takes about half a minute.", file=sys.stderr)
    with Console(stderr=True).status("Building"):
        ensure_built(folder)


def read_source_file(path: str) -> str:
    data = computing.read_file(path, MAX_SOURCE_BYTES)
    try:
        return read_source(data)
    except GarbageError as error:
        raise GarbageError(f"{path}: {error}") from None


def faults_json(conduct: Conduct) -> list[dict[str, Any]]:
    return [
        {"message": str(fault.message), "line": fault.line, "view": fault.view and view_json(fault.view)}
        for fault in conduct.faults
    ]
