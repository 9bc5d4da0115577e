"""What deploy/ says to run, run as plain processes. Only names and ports are changed, to those of loopback."""

import json
import os
import re
import secrets
import subprocess
import sys
from pathlib import Path
from string import Template

import yaml

from tests.support.servers import ROOT, free_port, listening, wait_for

DEPLOY = ROOT / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()


class Compose:
    def __init__(self, folder, postgres=None, redis=None):
        addresses = {}
        if postgres:
            addresses["postgres:5432/league"] = postgres.new_database(migrated=False).partition("@")[2]
            addresses["redis:6379"] = f"127.0.0.1:{redis.port}"
        self.folder, self.processes, self.web_port, self.tls_port = folder, {}, free_port(), free_port()
        self.url = f"https://localhost:{self.tls_port}"
        self.dotenv = dict(re.findall(r"^(\w+)=(.*)", (DEPLOY / "env.example").read_text(), re.M))
        web = f"127.0.0.1:{self.web_port}"
        self.local = addresses | dict.fromkeys(["127.0.0.1:8000", "web:8000"], web)
        self.local |= {"0.0.0.0": "127.0.0.1", "8000": str(self.web_port)}
        self.local |= {"/etc/caddy": str(folder), "/data": str(folder / "data")}

    def fill_in(self):
        self.dotenv |= {name: secrets.token_hex(32) for name, value in self.dotenv.items() if not value}
        self.dotenv["GARBAGE_SITE_URL"] = self.url

    def localised(self, text):
        text = Template(re.sub(r":\?[^}]*", "", text)).safe_substitute(self.dotenv)
        return re.sub("|".join(map(re.escape, self.local)), lambda found: self.local[found[0]], text)

    def _process(self, name, command=None):
        service, variables = SERVICES[name], {}
        if "build" in service:
            variables |= re.findall(r"(\w+)=(\S+)", re.search("^ENV (.*)", DOCKERFILE, re.M)[1])
        variables |= (self.dotenv if "env_file" in service else {}) | service["environment"]
        command = command or service.get("command") or json.loads(re.search("^CMD (.*)", DOCKERFILE, re.M)[1])
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        env = {key: self.localised(value) for key, value in variables.items()}
        env |= {"PATH": path, "HOME": str(self.folder)}
        return {"args": list(map(self.localised, command)), "env": env, "cwd": self.folder}

    def run(self, name, *command):
        return subprocess.run(**self._process(name, command), capture_output=True, text=True, timeout=600)

    def up(self, name, *command):
        with (self.folder / f"{name}.log").open("w") as log:
            self.processes[name] = subprocess.Popen(**self._process(name, command), stdout=log, stderr=log)

    def stop(self, name):
        self.processes[name].terminate()
        return self.processes[name].wait(60)

    def start(self):
        """Migrate, start every service, and return what `wait_until_up` does."""
        self.fill_in()
        self.write_caddyfile()
        assert self.run("migrate").returncode == 0
        for name in ("web", "worker", "scheduler", "proxy"):
            self.up(name)
        return self.wait_until_up()

    def stop_all(self):
        for name in self.processes:
            self.stop(name)

    def shell(self, script):
        done = self.run("web", "garbage-league", "shell", "-v0", "-c", script)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def wait_until_up(self):
        """Returns the file of the certificate that the proxy's own was signed with."""
        wait_for(lambda: listening(self.web_port) and "certificate obtained" in self.log("proxy"))
        return str(next(self.folder.rglob("root.crt")))

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def write_caddyfile(self):
        # So that the test takes no public port, and adds nothing to this machine's trusted certificates.
        options = f"admin off\nskip_install_trust\ndefault_bind 127.0.0.1\nhttp_port {free_port()}"
        text = (DEPLOY / "Caddyfile").read_text().replace("web:8000", self.local["web:8000"])
        (self.folder / "Caddyfile").write_text(text.replace("{\n", f"{{\n{options}\n", 1))
