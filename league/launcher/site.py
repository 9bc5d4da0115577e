"""The `serve` process that the launcher starts, and finding one that is running already."""

import json
import socket
import subprocess
import sys
from collections import deque
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import psutil

from league.hosting.laptop.records import EXIT_CANNOT_LISTEN, Choices, Served
from league.hosting.laptop.tickets import new_ticket
from league.launcher.page import Failure
from league.launcher.words import Words
from league.launcher.words import gettext_lazy as _

_LINES_KEPT = 15
_PORTS_TRIED = 50


def sign_in_link(data_folder: Path) -> str | None:
    """Return a link that opens this folder's site signed in. Return None if it is not running, or is about to stop."""
    served = Served.load(data_folder)
    address = urlsplit(served.local)
    # `urlopen` would send this to any proxy that the laptop is set to use.
    connection = HTTPConnection(address.netloc, timeout=5)
    try:
        connection.request("GET", "/laptop/run/")
        answer = json.load(connection.getresponse())
        is_ready = answer["run"] == served.run_id and not answer["is_ending"]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return None
    finally:
        connection.close()
    # A browser keeps a sign-in, and any rounds that are waiting, for one name. So it is always given the same.
    host = address.netloc.replace("localhost", "127.0.0.1")
    return f"http://{host}/laptop/open/{new_ticket(data_folder)}/" if is_ready else None


class Serve:
    def __init__(self, data_folder: Path) -> None:
        choices = Choices.load(data_folder)
        self._port = choices.port
        self._log = data_folder / "launcher.log"
        self._last_lines: deque[str] = deque(maxlen=_LINES_KEPT)
        flags = ["--port", str(choices.port), *(["--host"] if choices.lets_phones_in else [])]
        self._log.touch(mode=0o600)
        self.process = subprocess.Popen(
            [_python(), "-P", "-u", "-X", "utf8", "-m", "league", "serve", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._reader = Thread(target=self._keep_output, daemon=True)
        self._reader.start()

    def _keep_output(self) -> None:
        assert self.process.stdout is not None
        with suppress(OSError):
            self._log.write_text("")
        for line in self.process.stdout:
            self._last_lines.append(line)
            # If the disk is full, the site's output must still be read, or the site would stall.
            with suppress(OSError), self._log.open("a", encoding="utf-8") as log:
                log.write(line)

    def wait(self) -> Failure | None:
        """Wait for the site to end. Return why it did, unless it was asked to."""
        code = self.process.wait()
        self._reader.join(timeout=5)
        if code == 0:
            return None
        details = "".join(self._last_lines).strip() or _("Nothing. It ended with code %(code)s.", code=code)
        if code == EXIT_CANNOT_LISTEN:
            title = _("Port %(port)s is in use", port=self._port)
            return Failure(title, _advice_about(self._port), details, _free_port_after(self._port))
        advice = _("The last line below says why. All that it said is in %(path)s", path=self._log)
        return Failure(_("Garbage League could not run"), advice, details)


def _python() -> str:
    """Return the Python that has standard streams. On Windows the launcher itself runs in pythonw, which has none."""
    return str(Path(sys.executable).with_name("python.exe")) if sys.platform == "win32" else sys.executable


def _advice_about(port: int) -> Words:
    if program := _user_of(port):
        return _(
            "Garbage League needs port %(port)s, and the program “%(program)s” is using it. "
            "Close that program and try again, or use another port.",
            port=port,
            program=program,
        )
    return _(
        "Garbage League needs port %(port)s, and another program is using it. "
        "Close that program and try again, or use another port.",
        port=port,
    )


def _user_of(port: int) -> str | None:
    # macOS lists connections only to an administrator.
    with suppress(psutil.Error, OSError):
        for each in psutil.net_connections("tcp"):
            if each.status == psutil.CONN_LISTEN and each.laddr and each.laddr.port == port and each.pid:
                return str(psutil.Process(each.pid).name())
    return None


def _free_port_after(taken: int) -> int | None:
    for port in range(taken + 1, taken + _PORTS_TRIED):
        with suppress(OSError, OverflowError), socket.create_server(("127.0.0.1", port)):
            return port
    return None
