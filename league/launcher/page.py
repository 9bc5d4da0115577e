"""A small server of one page, which says that the site is starting, or why it could not."""

import secrets
import socketserver
from collections.abc import Mapping
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from queue import Empty, Queue
from string import Template
from threading import Event, Thread
from typing import Any, NamedTuple

from league.launcher.words import Words, language_of_browser
from league.launcher.words import gettext_lazy as _

#: How long the launcher stays for a browser that has not come, or for an answer from its user.
PATIENCE_SECONDS = 600


class Failure(NamedTuple):
    title: Words
    advice: Words
    #: What the program said, for whoever the user asks for help.
    details: Words | str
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
            language = language_of_browser(
                self.headers.get("Cookie", ""), self.headers.get("Accept-Language", "")
            )
            self._reply(HTTPStatus.OK, _html(self.server.failure, language).encode())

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


def _html(failure: Failure | None, language: str) -> str:
    title = failure.title if failure else _("Starting Garbage League")
    body = _failure_html(failure, language) if failure else _starting_html(language)
    return _filled("page.html", language, {"title": title}, body=body)


def _starting_html(language: str) -> str:
    advice = _(
        "It opens here in a moment. The first start, and the first after an upgrade, can take a minute."
    )
    return _filled("starting.html", language, {"label": _("Starting the site"), "advice": advice})


def _failure_html(failure: Failure, language: str) -> str:
    words = {
        "advice": failure.advice,
        "button": _("Try again"),
        "heading": _("What it said"),
        "details": failure.details,
    }
    other_port = _other_port_html(failure.other_port, language) if failure.other_port else ""
    return _filled("failure.html", language, words, other_port=other_port)


def _other_port_html(port: int, language: str) -> str:
    words = {
        "button": _("Use port %(port)s from now on", port=port),
        "warning": _("With another port, table cards and posters must be printed again."),
    }
    return _filled("other_port.html", language, words)


def _filled(name: str, language: str, words: Mapping[str, Words | str], **html: str) -> str:
    for place, text in words.items():
        html[place] = escape(text if isinstance(text, str) else text.in_language(language))
    template = Template((files(__package__) / "html" / name).read_text("utf-8"))
    return template.substitute(html, language=language)
