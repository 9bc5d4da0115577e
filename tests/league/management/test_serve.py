"""`serve` as real processes."""

import socket
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import psutil
import requests
from django.conf import settings

from league.hosting.laptop.networks import interfaces
from league.hosting.laptop.records import EXIT_CANNOT_LISTEN
from tests.support.servers import PRODUCTION, ROOT, wait_for


def start_cup(api, *names, **settings):
    club = api.post("clubs/", name="The Crown", visibility="listed")["id"]
    cup = api.post("competitions/", club=club, name="Cup", format="knockout", has_bots=True, **settings)["id"]
    versions = {bot["name"]: bot["versions"][0] for bot in api.all("bots/")}
    for name in names:
        api.post("entries/", competition=cup, version=versions[name])
    api.post(f"competitions/{cup}/start/")
    return cup


def test_real_workers_play_a_bracket(site_of_each_size):
    site = site_of_each_size.start("--workers", "2")
    api = site.api("owner")
    cup = start_cup(api, "random", "random", "random", "random", "greedy", series_games=600, table_size=2)
    api.finished(cup)
    rows = api.all(f"competitions/{cup}/standings/")
    assert [row["rank"] for row in rows] == [1, 2, 3, 3, 5]
    assert rows[0]["name"] == "greedy"
    assert "Traceback" not in site.output


def test_with_no_worker_bots_wait_until_there_is_one(new_site):
    site = new_site().start("--workers", "0")
    api = site.api("owner")
    cup = start_cup(api, "random", "greedy", series_games=2)
    assert psutil.Process(site.process.pid).children() == []
    assert "No worker is running" in requests.get(f"{site.url}/competitions/{cup}/").text
    assert api.all(f"tables/?competition={cup}")[0]["series"] is None
    site.stop()
    site.start("--workers", "1").api().finished(cup)


def demo_results(site):
    api = site.api()
    _, cup, season, _ = api.all("competitions/")
    return len(api.all("clubs/")), api.all(f"competitions/{season['id']}/standings/"), cup["has_bots"]


def test_the_demo_is_the_same_every_time_and_is_added_once(new_site):
    site = new_site().start("--demo", "--workers", "0")
    first, password = demo_results(site), site.printed(r"password: (\S+)")
    assert (first[0], len(first[1]), first[2]) == (1, 24, True)
    site.stop()
    assert demo_results(site.start("--demo", "--workers", "0")) == first
    assert site.printed(r"password: (\S+)") == password

    other = new_site().start("--demo", "--workers", "0")
    assert demo_results(other) == first
    assert other.printed(r"password: (\S+)") != password


def test_the_demo_shares_nothing_with_a_real_club(new_site, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    real = tmp_path / "real.sqlite3"
    site = new_site(GARBAGE_BACKUP_DIR=str(stick), DATABASE_URL=f"sqlite:///{real}")
    site.start("--demo", "--workers", "0")
    assert [club["is_demo"] for club in site.api().all("clubs/")] == [True]
    assert "Make an account" in requests.get(f"{site.url}/accounts/signup/").text
    site.stop()
    assert [path.name for path in (site.folder / "data").iterdir()] == ["demo"]
    assert (real.exists(), list(stick.iterdir())) == (False, [])


def test_production_refuses_the_demo(new_site):
    done = new_site(**PRODUCTION).run("serve", "--demo", "--port", "0", check=False)
    assert done.returncode == 1
    assert "takes no demo data" in done.stderr


def test_a_port_in_use_gets_one_line(new_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = new_site().run("serve", "--port", str(taken.getsockname()[1]), check=False)
    assert done.returncode == EXIT_CANNOT_LISTEN
    [line] = done.stderr.splitlines()
    assert "Cannot listen" in line


def test_dead_workers_are_replaced_and_ctrl_c_stops_every_process(new_site):
    site = new_site().start("--workers", "2")
    serve = psutil.Process(site.process.pid)
    killed = serve.children()[0]
    killed.kill()
    wait_for(lambda: killed not in serve.children() and len(serve.children()) >= 2)
    children = serve.children(recursive=True)
    site.stop()
    assert site.process.returncode == 0
    assert psutil.wait_procs(children, timeout=30)[1] == []


def test_a_wheel_serves_pages_and_static_files_outside_the_checkout(new_site, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    venv.create(tmp_path / "env")
    python = tmp_path / "env/bin/python"
    install = ["--python", python, "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl")]
    subprocess.run([sys.executable, "-m", "pip", "-q", *install], check=True)
    # Lends the dependencies, but not the checkout: .pth files in a folder added this way are not read.
    [packages] = (tmp_path / "env").glob("lib/*/site-packages")
    Path(packages, "lent.pth").write_text(sysconfig.get_path("purelib"))

    site = new_site(command=[tmp_path / "env/bin/garbage-league"]).start()
    assert str(packages) in site.run("shell", "-v0", "-c", "import league; print(league.__file__)").stdout
    assert "Make my account" in requests.get(site.printed(r"(http\S+/welcome/\S+)")).text
    in_french = {"Accept-Language": "fr"}
    assert "Comment jouer" in requests.get(site.url, headers=in_french).text
    assert "Le manuel" in requests.get(f"{site.url}/manual/", headers=in_french).text
    assert "%(rank)s de pique" in requests.get(f"{site.url}/language/fr.js").text
    for path in (
        "/healthz",
        settings.STATIC_URL + "league/css/site.css",
        "/bots/starter.js",
        "/api/v1/",
        "/api/v1/schema/",
    ):
        assert requests.get(site.url + path).status_code == 200
    api = site.api("owner")
    api.finished(start_cup(api, "random", "greedy", series_games=2))


def test_with_host_the_links_use_an_address_that_phones_can_reach(new_site):
    addresses = [each.address for each in interfaces()]
    site = new_site().start("--demo", "--workers", "0", "--host")
    if not addresses:
        assert "on no network" in site.output
        return
    room = site.printed(r"QR codes, use (\S+)/")
    assert room.startswith(f"http://{addresses[0]}:")
    api = site.api("demo")
    playing = next(table for table in api.all("tables/?competition=2") if table["status"] == "playing")
    assert api.get(f"tables/{playing['id']}/link/")["url"].startswith(f"{room}/pad/#")
