"""The `submit` command, which uploads a bot to a site and waits for its trial."""

import os
import sys
import time
from argparse import ArgumentParser
from http import HTTPStatus
from typing import Any

import certifi
import urllib3

from games.bots.base import Fault
from games.bots.faults import TEXT
from games.bots.languages import language_of_file
from games.errors import GarbageError
from games.series.chunks import Conduct
from games.series.report import conduct_lines
from league.management import bot_arguments, computing

_SECONDS_FOR_A_CALL = 30
_SECONDS_BETWEEN_LOOKS = 0.5
_MINUTES_FOR_A_TRIAL = 10


class Command(computing.Command):
    help = "Upload a version of a bot with the API token in GARBAGE_TOKEN, and wait for its trial."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a .py or .js file")
        parser.add_argument("--site", required=True, metavar="URL", help="such as https://league.example.org")
        parser.add_argument("--bot", required=True, metavar="NAME", help="it is registered if it is new")
        super().add_arguments(parser)

    def handle(self, *args: Any, file: str, site: str, bot: str, **options: Any) -> None:
        language = language_of_file(file)
        if language is None:
            raise GarbageError(f"{file} is not a .py or .js file.")
        code = {"source": bot_arguments.read_source_file(file), "language": language}
        api = _Api(site)
        name, version_id = _upload(api, " ".join(bot.split()), code)
        page = f"{api.site}/versions/{version_id}/"
        print(f"Uploaded. Waiting for its trial, which is also at {page}", file=sys.stderr)
        version = _after_its_trial(api, version_id)

        title = f"{name} v{version['number']}"
        if options["json"]:
            self.print_json(version)
        else:
            self.print_text(_report(title, version["trial"]))
        if version["status"] != "working":
            raise GarbageError(f"{title} went wrong in its trial.")


class _Api:
    def __init__(self, site: str) -> None:
        token = os.environ.get("GARBAGE_TOKEN", "").strip()
        if not token or not token.isascii() or not token.isprintable():
            raise GarbageError("Set GARBAGE_TOKEN to an API token. You can make one on your account's page.")
        if not site.startswith(("http://", "https://")):
            raise GarbageError(f"--site must begin with https:// or http://, and {site!r} does not.")
        self.site = site.rstrip("/").removesuffix("/api/v1")
        # With no retries, an upload is never made twice, and the token follows no redirect.
        self._pool = urllib3.PoolManager(
            headers={"Authorization": f"Bearer {token}"},
            ca_certs=certifi.where(),
            retries=False,
            timeout=_SECONDS_FOR_A_CALL,
        )

    def call(self, method: str, path: str, body: dict[str, Any] | None = None) -> Any:
        try:
            reply = self._pool.request(method, f"{self.site}/api/v1/{path}", json=body)
        except urllib3.exceptions.HTTPError as error:
            raise GarbageError(f"Cannot reach {self.site}: {error}") from None
        if elsewhere := reply.get_redirect_location():
            raise GarbageError(f"{self.site} leads on to {elsewhere}. Give that site's address instead.")
        try:
            document = reply.json()
        except ValueError:
            raise GarbageError(
                f"{self.site} is not a Garbage League site: it answered {reply.status}."
            ) from None
        if reply.status >= HTTPStatus.BAD_REQUEST:
            raise GarbageError(f"The site refused: {_reason(document)}")
        return document


def _reason(refusal: Any) -> str:
    """Return a refusal's detail, or else its messages for each field."""
    if not isinstance(refusal, dict):
        return str(refusal)
    return str(
        refusal.get("detail") or " ".join(f"{field}: {' '.join(said)}" for field, said in refusal.items())
    )


def _upload(api: _Api, name: str, code: dict[str, Any]) -> tuple[str, int]:
    """Return the bot's name as the site has it, and the new version's id."""
    # Only a house bot has no secret.
    own = {each["name"]: each["id"] for each in api.call("GET", "bots/")["results"] if each["secret"]}
    known = name if name in own else next((each for each in own if each.casefold() == name.casefold()), None)
    if known:
        return known, api.call("POST", f"bots/{own[known]}/versions/", code)["id"]
    print(f"You have no bot called “{name}”, so this registers one.", file=sys.stderr)
    return name, api.call("POST", "bots/", {"name": name, **code})["versions"][0]


def _after_its_trial(api: _Api, version_id: int) -> Any:
    give_up_at = time.monotonic() + 60 * _MINUTES_FOR_A_TRIAL
    while time.monotonic() < give_up_at:
        version = api.call("GET", f"versions/{version_id}/")
        if version["trial"]["done"]:
            return version
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    raise GarbageError(
        f"It is uploaded, but its trial has not been played in {_MINUTES_FOR_A_TRIAL} minutes."
    )


def _report(title: str, trial: dict[str, Any]) -> str:
    faults = [Fault(TEXT(text=fault["message"]), fault["line"]) for fault in trial["faults"]]
    lines = conduct_lines(title, Conduct(faults=faults, output=trial["output"], fuel=trial["fuel"]))
    if not faults:
        result = f"In {trial['games']} games against greedy it beat {trial['share']:.0%} of its opponents."
        lines.insert(0, f"{title} works. {result}")
    return "\n".join(lines).strip()
