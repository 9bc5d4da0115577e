"""Type aliases for ASGI, and functions that read its headers."""

from collections.abc import Awaitable, Callable, Mapping, MutableMapping
from typing import Any

Scope = MutableMapping[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

EVENT_STREAM = "text/event-stream"


def header(message: Mapping[str, Any], name: bytes) -> str:
    """Return a header of a request's scope or of a reply's first message. A missing header is empty."""
    return "; ".join(value.decode("latin-1") for key, value in message["headers"] if key == name)


def wants_stream(scope: Mapping[str, Any]) -> bool:
    return scope["method"] == "GET" and header(scope, b"accept") == EVENT_STREAM
