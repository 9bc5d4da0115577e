"""A bot at a URL, which is posted signed batches of views and answers with moves."""

import hmac
import json
import time
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from urllib3.util import parse_url

from games.bots import faults
from games.bots.base import Fault
from games.bots.connection import BotConnection, PostError
from games.bots.protocol import VERSION, checked_move, view_json
from games.errors import GarbageError
from games.messages import Wording
from games.view import Move, View

MAX_URL_LENGTH = 500
CALL_SECONDS = 5.0
#: For each call, on average. A larger table makes more calls, so a limit on their total would punish it.
AVERAGE_SECONDS = 1.5
#: The average is not held against a bot until a chunk's calls have taken this long.
CHUNK_SECONDS = 60.0

_TOO_LONG = Wording(
    "bot_url_too_long",
    "The URL is too long: it may have %(count)s character.",
    "The URL is too long: it may have %(count)s characters.",
)
_NOT_HTTP = Wording("bot_url_not_http", "The URL must start with http:// or https://.")
_MALFORMED = Wording("bot_url_malformed", "The URL is malformed: check its host name and its port.")
_NO_HOST = Wording("bot_url_no_host", "The URL is malformed: it needs a host name, and may hold no spaces.")
_HAS_PASSWORD = Wording(
    "bot_url_has_password", "The URL may hold no user name or password. Check each call's signature instead."
)


def check_url(url: str) -> None:
    """Refuse a URL that could never be called. Where it leads is checked at each connection."""
    if len(url) > MAX_URL_LENGTH:
        raise GarbageError(_TOO_LONG(count=MAX_URL_LENGTH))
    if not url.lower().startswith(("http://", "https://")):
        raise GarbageError(_NOT_HTTP())
    try:
        parts = parse_url(url)
        host = (parts.host or "").encode("idna")
    except ValueError:
        raise GarbageError(_MALFORMED()) from None
    if not host or parts.port == 0 or " " in url or not url.isprintable():
        raise GarbageError(_NO_HOST())
    if parts.auth is not None:
        raise GarbageError(_HAS_PASSWORD())


@dataclass(frozen=True)
class RemoteBot:
    """A chunk makes one instance."""

    url: str
    secret: str = field(repr=False)
    _: KW_ONLY
    allow_private: bool = False
    deadline: float = CALL_SECONDS  # for one call
    #: For all the calls of an instance, if that is more than their average allows.
    allowance: float = CHUNK_SECONDS
    average: float = AVERAGE_SECONDS
    remembers = True

    def __post_init__(self) -> None:
        check_url(self.url)

    def instance(self, seed: str) -> "_Instance":
        return _Instance(self)


class _Instance:
    most_fuel = None

    def __init__(self, bot: RemoteBot) -> None:
        self._bot = bot
        self._connection = self._new_connection()
        self._seconds_waited = 0.0
        self._calls = 0

    def choose(self, views: Sequence[View]) -> Sequence[Move | Fault]:
        try:
            answers = _moves_in(self._post(views), len(views))
        except PostError as error:
            # A failed call can be blamed on a view only if there was just one.
            culprit = views[0] if len(views) == 1 else None
            fault = Fault(error.message, view=culprit)
            return [fault] * len(views)
        return [self._checked(view, answer) for view, answer in zip(views, answers, strict=True)]

    def close(self) -> str:
        self._connection.close()
        return ""

    def _new_connection(self) -> BotConnection:
        return BotConnection(
            self._bot.url, allow_private=self._bot.allow_private, deadline=self._bot.deadline
        )

    def _post(self, views: Sequence[View]) -> bytes:
        if self._seconds_waited >= max(self._bot.allowance, self._bot.average * self._calls):
            raise PostError(faults.TOO_SLOW(count=faults.seconds(self._bot.average)))
        self._calls += 1
        batch = {"version": VERSION, "views": list(map(view_json, views))}
        body = json.dumps(batch, separators=(",", ":")).encode()
        timestamp = str(int(time.time()))
        signed_content = f"{timestamp}.".encode() + body
        signature = hmac.digest(self._bot.secret.encode(), signed_content, "sha256")
        headers = {
            "Content-Type": "application/json",
            "User-Agent": "garbage-league",
            "Garbage-Timestamp": timestamp,
            "Garbage-Signature": signature.hex(),
        }
        start = time.monotonic()
        try:
            return self._connection.post(body, headers)
        except PostError:
            self._connection = self._new_connection()
            raise
        finally:
            self._seconds_waited += time.monotonic() - start

    def _checked(self, view: View, answer: object) -> Move | Fault:
        # A fault quotes the answer and organisers can read faults, so the secret is hidden from it.
        if self._bot.secret and isinstance(answer, str) and answer not in view.moves:
            answer = answer.replace(self._bot.secret, "***")
        return checked_move(view, answer)


def _moves_in(reply: bytes, count: int) -> list[object]:
    try:
        document = json.loads(reply)
    except (ValueError, RecursionError):
        raise PostError(faults.NOT_JSON()) from None
    match document:
        case {"moves": list(moves)} if len(moves) == count:
            return moves
    raise PostError(faults.NO_MOVES())
