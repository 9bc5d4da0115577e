import re
from zipfile import ZipFile

import pytest
import requests

from tests.support.compose import SERVICES, Compose
from tests.support.servers import program, wait_for
from tests.support.streams import events

pytestmark = pytest.mark.slow


@pytest.fixture
def compose(tmp_path, postgres, redis):
    stack = Compose(tmp_path, postgres, redis)
    yield stack
    stack.stop_all()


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
    certificate = compose.start()
    checked = compose.run("web", "garbage-league", "check", "--deploy")
    assert checked.stdout == "System check identified no issues (2 silenced).\n", checked.stderr
    link = compose.run("web", "garbage-league", "host_link").stdout.strip()
    probe = SERVICES["web"]["healthcheck"]["test"][1:]
    assert compose.run("web", *probe).returncode == 0

    browser, url = requests.Session(), compose.url
    browser.trust_env = False
    browser.verify = certificate
    welcomed = submit(browser, link, username="host", password1="a long way to ten")
    assert (welcomed.url, welcomed.headers["Strict-Transport-Security"]) == (
        f"{url}/clubs/new/",
        "max-age=15552000",
    )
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
    # A worker's results reach a stream in either web process, through the proxy.
    streams = [events(f"{url}/competitions/{cup}/", verify=certificate) for _ in range(4)]
    assert all("Taking entries" in next(stream)["html"] for stream in streams)
    post(f"competitions/{cup}/start/")
    assert all(any("spotlight champion" in event["html"] for event in stream) for stream in streams)
    wait_for(lambda: browser.get(f"{url}/api/v1/competitions/{cup}/").json()["status"] == "finished")
    wait_for(lambda: 'role="alert"' not in browser.get(f"{url}/status/").text)
    backups = compose.folder / "data/backups"
    assert "backups:/data/backups" in SERVICES["scheduler"]["volumes"]
    wait_for(lambda: "The latest automatic one" in browser.get(f"{url}/status/").text)
    post("clubs/", name="Made just before the stop")
    assert [compose.stop("worker"), compose.stop("scheduler")] == [0, 0]
    assert b"just before the stop" in ZipFile(max(backups.iterdir())).read("tables/clubs_club.jsonl")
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
