"""What deploy/ says to run, run as plain processes. Only names and ports are changed, to those of loopback."""

import json
import os
import re
import secrets
import subprocess
import sys
from pathlib import Path
from string import Template

import pytest
import requests
import yaml

from tests.support.servers import ROOT, free_port, listening, program, wait_for

pytestmark = pytest.mark.slow

DEPLOY = ROOT / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()


class Compose:
    def __init__(self, folder, **addresses):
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
        return subprocess.run(**self._process(name, command), capture_output=True, text=True, timeout=120)

    def up(self, name):
        with (self.folder / f"{name}.log").open("w") as log:
            self.processes[name] = subprocess.Popen(**self._process(name), stdout=log, stderr=log)

    def stop(self, name):
        self.processes[name].terminate()
        return self.processes[name].wait(60)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def write_caddyfile(self):
        # So that the test takes no public port, and adds nothing to this machine's trusted certificates.
        options = f"admin off\nskip_install_trust\ndefault_bind 127.0.0.1\nhttp_port {free_port()}"
        text = (DEPLOY / "Caddyfile").read_text().replace("web:8000", self.local["web:8000"])
        (self.folder / "Caddyfile").write_text(text.replace("{\n", f"{{\n{options}\n", 1))


@pytest.fixture
def compose(tmp_path, postgres, redis):
    database = postgres.new_database().partition("@")[2]
    stack = Compose(tmp_path, **{"postgres:5432/league": database, "redis:6379": f"127.0.0.1:{redis.port}"})
    yield stack
    for name in stack.processes:
        stack.stop(name)


@pytest.mark.parametrize("name", ["migrate", "web", "worker", "scheduler"])
def test_nothing_starts_on_the_example_as_it_comes(tmp_path, name):
    done = Compose(tmp_path).run(name)
    [line] = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, "GARBAGE_SECRET_KEY" in line) == (3, True)


def submit(browser, url, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(url).text)[1]
    return browser.post(url, {"csrfmiddlewaretoken": token, **fields}, headers={"Referer": url})


def test_the_stack_serves_over_tls_plays_bots_and_logs_no_secret(compose, redis):
    program("caddy")
    compose.fill_in()
    compose.write_caddyfile()
    assert compose.run("migrate").returncode == 0
    for name in ("web", "worker", "scheduler", "proxy"):
        compose.up(name)
    checked = compose.run("web", "garbage-league", "check", "--deploy")
    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr
    link = compose.run("web", "garbage-league", "host_link").stdout.strip()
    wait_for(lambda: listening(compose.web_port) and "certificate obtained" in compose.log("proxy"))
    probe = SERVICES["web"]["healthcheck"]["test"][1:]
    assert compose.run("web", *probe).returncode == 0

    browser, url = requests.Session(), compose.url
    browser.trust_env = False
    browser.verify = str(next(compose.folder.rglob("root.crt")))
    welcomed = submit(browser, link, username="host", password1="a long way to ten")
    assert (welcomed.url, "Strict-Transport-Security" in welcomed.headers) == (f"{url}/clubs/new/", True)
    assert [cookie.secure for cookie in browser.cookies if cookie.name == "sessionid"] == [True]
    token = re.search(r"gl_[\w-]+", submit(browser, f"{url}/account/", name="tests").text)[0]

    def post(path, **body):
        return browser.post(
            f"{url}/api/v1/{path}", json=body, headers={"Authorization": f"Bearer {token}"}
        ).json()

    club = post("clubs/", name="The Crown", visibility="listed")["id"]
    cup = post("competitions/", club=club, name="Cup", format="knockout", has_bots=True, series_games=2)["id"]
    for version in (1, 2):
        post("entries/", competition=cup, version=version)
    post(f"competitions/{cup}/start/")
    wait_for(lambda: browser.get(f"{url}/api/v1/competitions/{cup}/").json()["status"] == "finished")
    wait_for(lambda: 'role="alert"' not in browser.get(f"{url}/status/").text)
    assert [compose.stop("worker"), compose.stop("scheduler")] == [0, 0]
    assert browser.get(f"{url}/status/").text.count('role="alert"') == 2
    redis.stop()
    assert "broker cannot be reached" in browser.get(f"{url}/status/").text

    secret = link.split("/")[-2]
    browser.post(link)  # fails the CSRF check, which is logged
    browser.get(f"{url}/clubs/{club}/?key={secret}")
    compose.stop("web")
    assert browser.get(link, headers={"Referer": link}).status_code == 502
    compose.stop("proxy")
    assert "POST /welcome/[hidden] 302" in compose.log("web")
    assert "ended after 2 games" in compose.log("worker")
    assert "502" in compose.log("proxy")
    assert [name for name in compose.processes if re.search(f"{secret}|Traceback", compose.log(name))] == []
