"""A volunteer's laptop: the launcher as a real process, and a stand-in for the server in tests that start none."""

import os
import signal
import subprocess
import sys
from dataclasses import dataclass

from league.hosting.laptop.records import Choices
from tests.support.servers import Site, free_port, wait_for


@dataclass
class PretendServer:
    host: str
    port: int = 8123
    last_visit: object = None

    def listen_on(self, host):
        self.host = host


def pretend_browser(folder, name="browser"):
    """Write a program that only notes each address that it is given, and return the file of addresses."""
    opened = folder / "opened"
    opened.touch()
    (folder / name).write_text(f'#!/bin/sh\necho "$1" >>"{opened}"\n')
    (folder / name).chmod(0o700)
    return opened


class Desktop:
    """Someone's account on a laptop, in which Garbage League can be double-clicked."""

    def __init__(self, folder, command=(sys.executable, "-m", "league.launcher"), **variables):
        self.site = Site(folder, BROWSER=str(folder / "browser"), **variables)
        self.site.copy_migrated_database()
        self.data = self.site.folder / "data"
        self.port = free_port()
        self.site.url = f"http://127.0.0.1:{self.port}"
        Choices(port=self.port).save(self.data)
        self._command = command
        self._opened = pretend_browser(folder)
        self.launchers = []

    @property
    def addresses(self):
        return self._opened.read_text().split()

    def double_click(self):
        """Return the address that the browser is given."""
        before = len(self.addresses)
        with (self.site.folder / "log").open("a") as log:
            launcher = subprocess.Popen(
                self._command,
                env=self.site.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.launchers.append(launcher)
        wait_for(lambda: self.addresses[before:] or launcher.poll() is not None, 600)
        assert self.addresses[before:], self.site.output
        return self.addresses[before]

    def close(self):
        for launcher in self.launchers:
            if launcher.poll() is None:
                os.killpg(launcher.pid, signal.SIGTERM)
                launcher.wait(60)
