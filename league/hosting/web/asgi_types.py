"""The shapes of ASGI, and reading a request's headers."""

from collections.abc import Awaitable, Callable, Mapping, MutableMapping
from typing import Any

Scope = MutableMapping[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

EVENT_STREAM = "text/event-stream"


def header(holder: Mapping[str, Any], name: bytes) -> str:
    """From a request's scope, or the message that starts a reply. It is empty if there is none."""
    return "; ".join(value.decode("latin-1") for key, value in holder["headers"] if key == name)


def wants_stream(scope: Mapping[str, Any]) -> bool:
    return scope["method"] == "GET" and header(scope, b"accept") == EVENT_STREAM
