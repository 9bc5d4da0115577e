"""What `serve` does when the machine lets it down."""

import os
import pty
import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import requests

from games.bots.sandbox.build import default_folder
from tests.support.api import call
from tests.support.laptop import pretend_browser
from tests.support.servers import wait_for
from tests.support.streams import seat_a_night


def test_a_full_disk_is_named_and_scoring_carries_on_once_there_is_room(new_site):
    site = new_site().start("--workers", "0")
    api = seat_a_night(site)
    web = psutil.Process(site.process.pid)
    # No file can now grow, which SQLite meets as it does a full disk.
    web.rlimit(resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    refused = api.send("POST", "tables/1/rounds/", cleared=[1])
    assert (refused.status_code, "disk is full" in refused.json()["detail"]) == (503, True)
    assert [requests.get(f"{site.url}{path}").status_code for path in ("/healthz", "/api/v1/tables/1/")] == [
        503,
        200,
    ]
    web.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert api.post("tables/1/rounds/", cleared=[1])["rounds_played"] == 1
    assert requests.get(f"{site.url}/healthz").status_code == 200


def test_a_worker_outlives_a_half_written_message(new_site):
    site = new_site().start("--workers", "1")
    [worker] = psutil.Process(site.process.pid).children()
    (site.folder / "data/queue/1_half.celery.msg").write_text('{"body": "W1td')
    wait_for(lambda: "half-written" in site.output)
    api = site.api("pat")
    club = api.post("clubs/", name="The Crown")["id"]
    cup = api.post("competitions/", club=club, name="Cup", format="knockout", has_bots=True, series_games=2)[
        "id"
    ]
    for version in (1, 2):
        api.post("entries/", competition=cup, version=version)
    api.post(f"competitions/{cup}/start/")
    api.finished(cup)
    assert psutil.Process(site.process.pid).children() == [worker]


@pytest.mark.parametrize("is_killed", [False, True])
def test_one_sandbox_is_built_at_a_time_and_the_build_ends_with_serve(new_site, tmp_path, is_killed):
    site = new_site(GARBAGE_SANDBOX_DIR=str(tmp_path / "sandbox")).start("--workers", "2")
    api = site.api("pat")
    wait_for(lambda: site.shell("print(Heartbeat.objects.filter(role='worker').count())") == "2")
    for name in ("One", "Two"):
        api.post("bots/", name=name, source="def choose(view): return view['moves'][0]")
    workers = psutil.Process(site.process.pid).children()
    taken = "from django.utils.timezone import now; print(Trial.objects.filter(free_at__gt=now()).count())"
    wait_for(lambda: site.shell(taken) == "2")
    [compiler] = wait_for(lambda: [child for worker in workers for child in worker.children()])
    assert Path(f"/proc/{compiler.pid}/fd/0").readlink() == Path(os.devnull)
    if is_killed:
        site.process.kill()
    else:
        site.stop()

    def has_ended():
        with suppress(psutil.NoSuchProcess):
            return compiler.status() == psutil.STATUS_ZOMBIE
        return True

    wait_for(has_ended)
    assert list((tmp_path / "sandbox").rglob("*.cwasm")) == []


def test_serve_exits_if_its_web_server_dies(new_site):
    script = (
        "import uvicorn; uvicorn.Server.run = lambda *arguments: None; from league.cli import main; main()"
    )
    done = new_site(command=[sys.executable, "-c", script]).run(
        "serve", "--port", "0", "--workers", "0", check=False
    )
    assert (done.returncode, "The web server has stopped" in done.stderr) == (1, True)


def test_a_first_serve_at_a_terminal_opens_the_welcome_link(new_site, tmp_path):
    opened = pretend_browser(tmp_path)
    site = new_site(BROWSER=str(tmp_path / "browser"))
    screen, terminal = pty.openpty()
    command = [*site.command, "serve", "--port", "0", "--workers", "0"]
    site.process = subprocess.Popen(command, env=site.env, stdout=terminal, start_new_session=True)
    link = wait_for(lambda: opened.read_text().strip())
    assert "/welcome/" in link
    assert requests.get(link).status_code == 200
    site.stop()
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize("variable", ["GARBAGE_DATA_DIR", "GARBAGE_SANDBOX_DIR"])
def test_a_tilde_is_the_home_folder_for_the_sandbox_too(monkeypatch, variable):
    monkeypatch.delenv("GARBAGE_SANDBOX_DIR")
    monkeypatch.setenv(variable, "~/league")
    assert default_folder().is_relative_to(Path.home() / "league")


def test_without_the_compiler_an_upload_is_refused_and_says_why(api, monkeypatch):
    monkeypatch.setitem(sys.modules, "componentize_py", None)
    assert (
        "componentize-py is not installed"
        in call(api, "post", "bots/", 400, name="Mine", source="pass")["detail"]
    )
