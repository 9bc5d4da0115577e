"""The demo, a scored night, uploaded bots, a full room, and backup and restore, through the installed commands."""

import shutil
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import requests

from tests.support.bot_sources import JS_STARTER, STARTER
from tests.support.servers import Site, wait_for
from tests.support.streams import events, open_stream, seat_a_night


def windows_site(work, program, name):
    shutil.rmtree(work / name, ignore_errors=True)
    # Python under Wine 8 starts only if its standard streams are pipes or a terminal. `cat` must outlast Ctrl-C.
    through_pipes = [
        "bash",
        "-o",
        "pipefail",
        "-c",
        "true | wine \"$@\" 2> >(trap '' INT; cat >&2) | (trap '' INT; cat)",
        "-",
    ]
    command = [*through_pipes, program / "python/python.exe", "-u", "-m", "league"]
    return Site(work / name, command=command, GARBAGE_DATA_DIR=f"Z:{work / name}/data")


def score_a_night(site, api):
    night = max(night["id"] for night in api.all("nights/"))
    tables = [table["id"] for table in api.all(f"tables/?night={night}")]
    watching = events(f"{site.url}/nights/{night}/")
    next(watching)
    for table in tables:
        for _ in range(10):
            api.post(f"tables/{table}/rounds/", cleared=[1])
    assert any("Finished" in str(event) for event in watching)
    api.post(f"nights/{night}/close/")
    return night, api.get(f"nights/{night}/")["competition"]


def fill_the_room(site, night):
    with ExitStack() as stack:
        streams = [stack.enter_context(open_stream(f"{site.url}/nights/{night}/")) for _ in range(400)]
        for _ in range(400):
            stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(site.url).port)))
    assert requests.get(f"{site.url}/healthz").status_code == 200
    return len([reply for reply in streams if reply.status_code == 200])


def after_its_trial(api, name, source):
    [version] = api.post("bots/", name=name, source=source)["versions"]
    wait_for(lambda: api.get(f"versions/{version}/")["status"] != "testing", 900)
    return api.get(f"versions/{version}/")


def play_uploaded_bots(api):
    versions = [after_its_trial(api, name, source) for name, source in (("Py", STARTER), ("Js", JS_STARTER))]
    assert [version["status"] for version in versions] == ["working", "working"], versions
    for body, cause in (("for (;;);", "out of fuel"), ("choose()", "recursed")):
        faults = after_its_trial(api, cause, f"function choose() {{ {body} }}")["trial"]["faults"]
        assert cause in faults[0]["message"], faults
    club = api.all("organisers/")[0]["club"]
    cup = api.post(
        "competitions/", club=club, name="Cup", format="knockout", has_bots=True, series_games=200
    )["id"]
    for version in versions:
        api.post("entries/", competition=cup, version=version["id"])
    api.post(f"competitions/{cup}/start/")
    api.finished(cup)


def check(work, program):
    site, restored = windows_site(work, program, "site"), windows_site(work, program, "restored")
    site.start("--demo", "--workers", "2")
    visitor = site.api()
    for competition in visitor.all("competitions/"):
        if competition["format"] == "knockout":
            visitor.finished(competition["id"])
    print("The demo's bracket has finished.")
    api = seat_a_night(site)
    night, season = score_a_night(site, api)
    print("A night was scored, and a stream saw it.")
    print(f"The site outlived 800 connections, and gave {fill_the_room(site, night)} a stream.")
    play_uploaded_bots(api)
    print("Bots in both languages passed their trials and played a series.")
    standings = api.all(f"competitions/{season}/standings/")
    site.run("backup", f"Z:{site.folder}/site.zip")
    site.stop()
    assert "Traceback" not in site.output, site.output
    restored.run("restore", f"Z:{site.folder}/site.zip")
    restored.start("--workers", "0")
    assert restored.api().all(f"competitions/{season}/standings/") == standings
    restored.stop()
    print("A backup restored with the same standings.")
