"""A small server of one page, which says that the site is starting, or why it could not."""

import secrets
import socketserver
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from queue import Empty, Queue
from string import Template
from threading import Event, Thread
from typing import Any, NamedTuple

#: How long the launcher stays for a browser that has not come, or for an answer from its user.
PATIENCE_SECONDS = 600


class Failure(NamedTuple):
    title: str
    advice: str
    #: What the program said, for whoever the user asks for help.
    details: str
    #: A free port to offer, if the trouble is that the usual one is taken.
    other_port: int | None = None


class Retry(NamedTuple):
    on_other_port: bool


class StatusPage(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        # The page leads to a sign-in, so other programs and other sites must not be able to find it.
        self.path = f"/{secrets.token_urlsafe(16)}/"
        self.address = f"http://127.0.0.1:{self.server_address[1]}{self.path}"
        self.failure: Failure | None = None
        self.destination = ""
        self.was_followed = Event()
        self.retries: Queue[Retry] = Queue()
        Thread(target=self.serve_forever, daemon=True).start()

    def ask_what_to_do(self, failure: Failure) -> Retry | None:
        """Show a failure, and wait for one of its buttons. Return None if none is pressed."""
        self.destination = ""
        self.failure = failure
        try:
            return self.retries.get(timeout=PATIENCE_SECONDS)
        except Empty:
            return None


class _Handler(BaseHTTPRequestHandler):
    server: StatusPage

    def do_GET(self) -> None:
        if self.path != self.server.path:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif destination := self.server.destination:
            self._redirect(destination)
            self.server.was_followed.set()
        else:
            self._reply(HTTPStatus.OK, _html(self.server.failure).encode())

    def do_POST(self) -> None:
        if not self.path.startswith(self.server.path):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        # After a first press there is no failure, so a second press does nothing.
        if self.server.failure:
            self.server.failure = None
            self.server.retries.put(Retry(on_other_port=self.path.endswith("other-port")))
        self._redirect(self.server.path)

    def _redirect(self, address: str) -> None:
        self._reply(HTTPStatus.SEE_OTHER, b"", Location=address)

    def _reply(self, status: HTTPStatus, body: bytes, **headers: str) -> None:
        self.send_response(status)
        usual = {"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store"}
        for name, value in (usual | headers).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing. On Windows there is no console to log to."""


def _html(failure: Failure | None) -> str:
    if failure is None:
        return _filled("page.html", title="Starting Garbage League", body=_filled("starting.html"))
    other_port = _filled("other_port.html", port=str(failure.other_port)) if failure.other_port else ""
    body = _filled(
        "failure.html", advice=escape(failure.advice), details=escape(failure.details), other_port=other_port
    )
    return _filled("page.html", title=escape(failure.title), body=body)


def _filled(name: str, **html: str) -> str:
    return Template((files(__package__) / "html" / name).read_text("utf-8")).substitute(html)
