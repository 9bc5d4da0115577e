"""A standing cast: an owner with a listed club, an outsider, and real servers for the tests that want them."""

import datetime as dt
import gc
import json
import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.utils import translation
from rest_framework.test import APIClient

from league.club_files.contents import audit_details
from league.clubs.accounts import create_token
from league.clubs.audit import audited
from league.clubs.models import User
from league.clubs.services import add_players, create_club
from league.competitions.nights import publishing
from league.competitions.nights.attendance import set_attendance
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.creating import create_competition
from tests.support import servers
from tests.support.laptop import Desktop
from tests.support.openssh import OpenSsh

NAMES = ["Ada", "Bao", "Carys", "Dev", "Elsa", "Femi", "Greta", "Hugo", "Isla", "Jonah", "Keiko"]
_SIZES = ["embedded", "postgres and redis"]
_STARTS_A_SERVER = {
    "new_site",
    "postgres",
    "redis",
    "browser",
    "stage",
    "laptop",
    "server",
    "desktop",
    "sshd",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if _STARTS_A_SERVER.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
    # The files with slow tests are handed out first, so that neither process is left with one at the end.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)


def pytest_collection_finish():
    # The garbage collector would otherwise keep searching through everything that has been imported.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def django_db_setup(request, django_db_blocker):
    """Start SQLite from a copy of a migrated database. On PostgreSQL, pytest-django migrates as usual."""
    if connection.vendor != "sqlite":
        request.getfixturevalue("django_db_setup")
        return
    connection.settings_dict["NAME"] = "file:tests?mode=memory&cache=shared"
    with django_db_blocker.unblock(), closing(sqlite3.connect(servers.migrated_database())) as migrated:
        connection.connect()
        migrated.backup(connection.connection)


@pytest.fixture(autouse=True)
def fresh_rate_counts(monkeypatch):
    monkeypatch.setattr("league.clubs.rate_limits._in_memory", {})


@pytest.fixture(autouse=True)
def english():
    """A test client's request leaves its language active, as a server's thread would until its next request."""
    translation.deactivate()


@pytest.fixture(scope="session", autouse=True)
def audit_entries_can_move():
    """Every audit entry that any test makes must fit in a club file, or its club could not be exported."""

    def check(actions, **signal):
        for _, details in actions:
            audit_details(json.loads(json.dumps(details)), lambda part, pk: pk)

    audited.connect(check)
    yield
    audited.disconnect(check)


@pytest.fixture
def owner(db):
    return User.objects.create_user("owner")


@pytest.fixture
def outsider(db):
    return User.objects.create_user("outsider")


@pytest.fixture
def club(owner):
    return create_club(
        owner, name="The Crown", visibility="listed", time_zone="Europe/London", name_order="first_name_first"
    )


@pytest.fixture
def players(owner, club):
    return add_players(owner, club, NAMES)


@pytest.fixture
def season(owner, club):
    """It ranks on tournament points, so that a test's scores are those on its sheets."""
    return create_competition(
        owner, club, name="Winter", format="season", seed="winter", ranking="tournament_points"
    )


@pytest.fixture
def night(owner, season, players):
    night = schedule_night(owner, season, dt.date(2027, 1, 5), dt.time(19, 30))
    set_attendance(owner, night, [player.pk for player in players])
    return night


@pytest.fixture
def tonight(club, night):
    """The night, moved to today."""
    night.date = club.today()
    night.save()
    return night


@pytest.fixture
def sitting(owner, night):
    """Tables of four, four and three."""
    return publishing.publish(owner, night)


@pytest.fixture
def table(sitting):
    return sitting.tables.first()


@pytest.fixture
def bracket(owner, club):
    return create_competition(
        owner, club, name="Cup", format="knockout", has_bots=True, seed="cup", series_games=40, table_size=2
    )


@pytest.fixture
def api_as():
    def client(user):
        return APIClient(headers={"Authorization": f"Bearer {create_token(user, 'tests')}"} if user else None)

    return client


@pytest.fixture
def api(api_as, owner):
    return api_as(owner)


@pytest.fixture(scope="session")
def postgres():
    server = servers.Postgres()
    yield server
    server.close()


@pytest.fixture
def redis():
    server = servers.Redis()
    yield server
    server.stop()


@pytest.fixture
def sshd(tmp_path):
    server = OpenSsh(tmp_path / "sshd")
    yield server
    server.stop()


@pytest.fixture
def new_site(tmp_path):
    """Makes sites, and stops them after the test."""
    sites = []

    def new(**options):
        sites.append(servers.Site(tmp_path / f"site{len(sites)}", **options))
        return sites[-1]

    yield new
    for site in sites:
        site.stop()


@pytest.fixture
def desktop(tmp_path):
    desktop = Desktop(tmp_path / "desktop")
    yield desktop
    desktop.close()


def _site_of_size(request, new_site, *, migrated):
    if request.param == "embedded":
        return new_site()
    database = request.getfixturevalue("postgres").new_database(migrated=migrated)
    return new_site(DATABASE_URL=database, REDIS_URL=request.getfixturevalue("redis").url)


@pytest.fixture(params=_SIZES)
def site_of_each_size(request, new_site):
    return _site_of_size(request, new_site, migrated=True)


@pytest.fixture(params=_SIZES)
def empty_site_of_each_size(request, new_site):
    """Its database has no tables until it is started, migrated or restored."""
    return _site_of_size(request, new_site, migrated=False)
