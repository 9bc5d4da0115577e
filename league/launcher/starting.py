"""The launcher's steps, from the double click to the site's end."""

import io
import signal
import sys
import time
import traceback
import webbrowser
from contextlib import redirect_stderr, suppress
from dataclasses import replace
from pathlib import Path
from threading import Thread

from filelock import FileLock, Timeout

from league.core import data_folder
from league.hosting.laptop.records import Choices
from league.launcher.page import PATIENCE_SECONDS, Failure, StatusPage
from league.launcher.site import Serve, sign_in_link
from league.launcher.words import Words, language_of_terminal
from league.launcher.words import gettext_lazy as _

_ASK_EVERY_SECONDS = 0.2


class Launcher:
    def __init__(self) -> None:
        self._page = StatusPage()
        self._is_page_open = False
        self._serve: Serve | None = None

    def run(self) -> None:
        while failure := self._try():
            _say(failure.title, failure.advice)
            self._open_page()
            retry = self._page.ask_what_to_do(failure)
            if retry is None:
                raise SystemExit(1)
            if retry.on_other_port and failure.other_port:
                folder = data_folder.prepare()
                replace(Choices.load(folder), port=failure.other_port).save(folder)

    def stop(self) -> None:
        """Let the site make its last backup, and wait for it."""
        if self._serve:
            self._serve.process.terminate()
            self._serve.process.wait()

    def _try(self) -> Failure | None:
        refusal = io.StringIO()
        try:
            with redirect_stderr(refusal):
                folder = data_folder.prepare()
            return self._open_or_start(folder)
        except (Exception, SystemExit):
            details = refusal.getvalue() or traceback.format_exc()
            return Failure(_("Garbage League could not start"), _("The last line below says why."), details)

    def _open_or_start(self, folder: Path) -> Failure | None:
        lock = FileLock(folder / "launcher.lock")
        # Another launcher has the lock while its site is starting, running or stopping.
        while not (link := sign_in_link(folder)):
            self._open_page()
            with suppress(Timeout), lock.acquire(timeout=_ASK_EVERY_SECONDS):
                return self._start(folder)
        _say(_("Garbage League is running already, and is opening in your browser."))
        if self._is_page_open:
            self._page.destination = link
            self._page.was_followed.wait(PATIENCE_SECONDS)
        else:
            _open_in_browser(link)
        return None

    def _start(self, folder: Path) -> Failure | None:
        _say(_("Starting Garbage League…"))
        self._serve = Serve(folder)
        while self._serve.process.poll() is None and not self._page.destination:
            time.sleep(_ASK_EVERY_SECONDS)
            self._page.destination = sign_in_link(folder) or ""
        if self._page.destination:
            _say(
                _(
                    "It is running. Keep this window open. To stop, choose This laptop in the browser, then Stop."
                )
            )
        return self._serve.wait()

    def _open_page(self) -> None:
        """Open the status page, unless a tab is showing it."""
        if self._page.was_followed.is_set():
            self._page.was_followed.clear()
            self._page.destination = ""
        elif self._is_page_open:
            return
        self._is_page_open = True
        _open_in_browser(self._page.address)


def _open_in_browser(address: str) -> None:
    _say(_("If no browser opens, go to %(address)s", address=address))
    # With some browsers, `open` returns only when the browser is closed.
    opening = Thread(target=webbrowser.open, args=(address,), daemon=True)
    opening.start()
    opening.join(timeout=2)


def _say(*lines: Words) -> None:
    language = language_of_terminal()
    # Under pythonw on Windows, this prints nothing.
    with suppress(OSError, UnicodeError):
        print(*(line.in_language(language) for line in lines), sep="\n", flush=True)


def main() -> None:
    launcher = Launcher()
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.default_int_handler)
    try:
        launcher.run()
    except KeyboardInterrupt:
        launcher.stop()
    _say(_("Done. You can close this window."))
