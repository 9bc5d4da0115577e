"""A real OpenSSH server on loopback, with one account that exists for it alone."""

import os
import subprocess
from pathlib import Path

from tests.support.servers import free_port, listening, missing, program, wait_for

USERNAME = "webmaster"
PASSWORD = "correct horse battery"


def new_key(path, passphrase=""):
    path.unlink(missing_ok=True)
    subprocess.run([program("ssh-keygen"), "-q", "-t", "ed25519", "-N", passphrase, "-f", path], check=True)
    return path


class OpenSsh:
    def __init__(self, folder):
        self._program = program("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
        # This library has sshd read its accounts from our own file, so that no real one is made or used.
        wrapper = next(Path("/usr/lib").glob("**/libnss_wrapper.so"), None) or missing("libnss-wrapper")
        self._folder = folder
        self.home = folder / "home"
        self.home.mkdir(parents=True)
        self.port = free_port()
        self.log = folder / "log"
        self.authorised_keys = folder / "authorized_keys"
        hashed = subprocess.check_output([program("openssl"), "passwd", "-6", PASSWORD], text=True).strip()
        accounts = [
            f"{USERNAME}:{hashed}:{os.getuid()}:{os.getgid()}::{self.home}:/bin/sh",
            "sshd:*:65534:65534::/nonexistent:/bin/false",
        ]
        (folder / "passwd").write_text("\n".join(accounts) + "\n")
        (folder / "group").write_text(f"web:x:{os.getgid()}:\n")
        self._env = {
            "LD_PRELOAD": str(wrapper),
            "NSS_WRAPPER_PASSWD": str(folder / "passwd"),
            "NSS_WRAPPER_GROUP": str(folder / "group"),
        }
        if os.geteuid() == 0:
            # As root, sshd refuses to start without this folder.
            Path("/run/sshd").mkdir(exist_ok=True)
        self.change_key()
        self.start()

    def change_key(self):
        """The server shows it from its next start."""
        new_key(self._folder / "host_key")

    def start(self):
        options = {
            "ListenAddress": f"127.0.0.1:{self.port}",
            "HostKey": self._folder / "host_key",
            "AuthorizedKeysFile": self.authorised_keys,
            "PidFile": "none",
            "StrictModes": "no",
            "PermitRootLogin": "yes",
            "Subsystem": "sftp internal-sftp",
            "ForceCommand": "internal-sftp",
            "LogLevel": "VERBOSE",
        }
        config = self._folder / "config"
        config.write_text("".join(f"{name} {value}\n" for name, value in options.items()))
        self._process = subprocess.Popen([self._program, "-D", "-f", config, "-E", self.log], env=self._env)
        wait_for(lambda: listening(self.port) or self._process.poll() is not None)
        assert self._process.poll() is None, self.log.read_text()

    def stop(self):
        self._process.terminate()
        self._process.wait()
