"""Throwaway servers for tests and benchmarks: PostgreSQL, Redis and the site itself, each on a free port."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

import pytest
import requests
from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]
_MANAGE = (sys.executable, str(ROOT / "manage.py"))
_DATABASE = "league.sqlite3"
PRODUCTION = {
    "GARBAGE_PRODUCTION": "true",
    "GARBAGE_SECRET_KEY": "a key that only the tests use, and is long enough to be taken",
    "GARBAGE_SITE_URL": "https://league.test",
    "GARBAGE_PROXY_COUNT": "1",
}


def missing(what):
    """Skip for want of a program, except in CI, where nothing may be skipped."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed, and CI=true.")
    pytest.skip(f"{what} is not installed.")


def program(*names, path=None):
    found = filter(None, (shutil.which(name, path=path) for name in names))
    return next(found, None) or missing(names[0])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=120):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return value


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    def __init__(self):
        # Debian keeps the server's programs off the PATH.
        folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
        self._bin = Path(program("initdb", path=os.pathsep.join(folders))).resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="garbage-postgres-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = free_port()
        self._databases = 0
        self._run("initdb", "-D", "data", "-U", "league", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()

    def _run(self, name, *args):
        subprocess.run(
            [self._bin / name, *args],
            cwd=self._folder,
            user=self._user,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -c fsync=off"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", "fast")

    @property
    def pid(self):
        return int((self._folder / "data/postmaster.pid").read_text().split()[0])

    def new_database(self, *, migrated=True):
        template = self._migrated_template if migrated else "template1"
        self._databases += 1
        name = f"league{self._databases}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "league", "-T", template, name)
        return f"postgres://league@127.0.0.1:{self.port}/{name}"

    @cached_property
    def _migrated_template(self):
        url = self.new_database(migrated=False)
        Site(self._folder / "site", DATABASE_URL=url).run("migrate")
        return url.rpartition("/")[2]

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)


class Redis:
    def __init__(self):
        self._program = program("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        arguments = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self._process = subprocess.Popen([self._program, *arguments], stdout=subprocess.DEVNULL)
        wait_for(lambda: listening(self.port))

    def stop(self):
        self._process.kill()
        self._process.wait()


@cache
def migrated_database():
    """The file of an empty SQLite database. It is kept until a migration changes, since migrating takes ten seconds."""
    migrations = b"".join(path.read_bytes() for path in sorted(ROOT.glob("league/*/migrations/*.py")))
    version = sha256(migrations + (ROOT / "constraints.txt").read_bytes()).hexdigest()[:16]
    kept = ROOT / f".cache/migrated-{version}.sqlite3"
    kept.parent.mkdir(exist_ok=True)
    with FileLock(kept.parent / "migrated.lock"), tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        if not kept.exists():
            Site(folder).run("migrate")
            Path(folder, "data", _DATABASE).rename(kept)
    return kept


class Site:
    """A real `serve`, with its own data folder."""

    def __init__(self, folder, command=_MANAGE, **variables):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self.command = command
        # No test may announce a name on a real network.
        defaults = {"GARBAGE_DATA_DIR": str(self.folder / "data"), "GARBAGE_LOCAL_NAME": "false"}
        self.env = os.environ | defaults | variables
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.process = None
        self.is_demo = False

    def copy_migrated_database(self):
        """Only the database is copied, so each site has a secret key of its own."""
        database = self.folder / ("data/demo" if self.is_demo else "data") / _DATABASE
        # Another command is another installation, which must be able to migrate from nothing.
        if self.command != _MANAGE or "DATABASE_URL" in self.env or database.exists():
            return
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        shutil.copy(migrated_database(), database)

    def start(self, *arguments, port=0, **process_options):
        self.is_demo = "--demo" in arguments
        self.copy_migrated_database()
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(port), *arguments],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **process_options,
            )
        wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.url = self.printed(r"running at (\S+)/")
        return self

    @property
    def output(self):
        return (self.folder / "log").read_text()

    def printed(self, pattern):
        return re.search(pattern, self.output)[1]

    def stop(self):
        """Press Ctrl-C, which a terminal sends to the whole process group."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
            self.process.wait(60)

    def run(self, *arguments, check=True):
        """Run another command on the same data."""
        env = (
            self.env | {"GARBAGE_DATA_DIR": self.printed("data folder is (.+)")} if self.is_demo else self.env
        )
        done = subprocess.run(
            [*self.command, *arguments], env=env, cwd=self.folder, capture_output=True, text=True
        )
        assert not (check and done.returncode), done.stderr
        return done

    def api(self, username=None):
        """A client of the API: a visitor's, or with a token of an account that is made if need be."""
        if username is None:
            return Api(self.url)
        script = (
            "from league.clubs.accounts import create_token; from league.clubs.models import User;"
            f"print(create_token(User.objects.get_or_create(username={username!r})[0], 'tests'))"
        )
        return Api(self.url, self.shell(script))

    def signed_in(self, username):
        """A browser's session, without a browser."""
        script = (
            "from django.test import Client; client = Client();"
            f"client.force_login(User.objects.get(username={username!r})); print(client.cookies['sessionid'].value)"
        )
        session = requests.Session()
        session.cookies.update({"sessionid": self.shell(script), "csrftoken": "a" * 32})
        return session

    def shell(self, script):
        """What some Python prints, run on the site's data."""
        return self.run("shell", "-v0", "-c", script).stdout.strip()


class Api:
    def __init__(self, url, token=None):
        self.url = url
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def send(self, method, path, **body):
        url = f"{self.url}/api/v1/{path}"
        return requests.request(method, url, json=body or None, headers=self.headers, timeout=60)

    def call(self, method, path, **body):
        response = self.send(method, path, **body)
        assert response.ok, response.text
        return response.json() if response.content else None

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **body):
        return self.call("POST", path, **body)

    def all(self, path):
        return self.get(f"{path}{'&' if '?' in path else '?'}page_size=500")["results"]

    def finished(self, competition):
        wait_for(lambda: self.get(f"competitions/{competition}/")["status"] == "finished", 300)
