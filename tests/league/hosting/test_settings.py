import logging
import re
import runpy
import stat
from pathlib import Path

import pytest
from django.test import Client

from league.core import addresses
from league.hosting.logs import Formatter
from tests.support.servers import PRODUCTION, ROOT

MANUAL = (ROOT / "docs/hosting.md").read_text()
TLS = {"EMAIL_USE_TLS": True, "EMAIL_USE_SSL": False}
SSL = {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
PLAIN = {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": False}
LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
#: A variable, a value of it, and the settings that this must give.
MEANINGS = [
    ("GARBAGE_DATA_DIR", "~/league", {"DATA_DIR": Path("league")}),
    ("GARBAGE_BACKUP_DIR", "~/stick", {"SECOND_BACKUP_DIR": Path("stick")}),
    ("GARBAGE_BACKUP_DIR", "", {"SECOND_BACKUP_DIR": None}),
    ("GARBAGE_SANDBOX_DIR", "~/sandbox", {}),
    (
        "DATABASE_URL",
        "postgres://user:password@host/name",
        {"NAME": "name", "HOST": "host", "PASSWORD": "password"},
    ),
    (
        "DATABASE_URL",
        "postgres://user:p%2Fw@host:5433/name/?sslmode=require",
        {"NAME": "name", "PASSWORD": "p/w"},
    ),
    ("DATABASE_URL", "postgres:///name", {"NAME": "name", "HOST": ""}),
    ("REDIS_URL", "redis://host:6379/0", {"CELERY_BROKER_URL": "redis://host:6379/0"}),
    ("REDIS_URL", "redis://host:6379/0/", {"CELERY_BROKER_URL": "redis://host:6379/0"}),
    ("GARBAGE_PRODUCTION", "false", {"PRODUCTION": False}),
    ("GARBAGE_SITE_URL", "https://league.test/", {"SITE_URL": "https://league.test"}),
    ("GARBAGE_SITE_URL", " http://[fd00::1]:8000", {"ALLOWED_HOSTS": ["[fd00::1]", *LOOPBACK]}),
    ("GARBAGE_SECRET_KEY", "$tarts with a dollar", {"SECRET_KEY": "$tarts with a dollar"}),
    ("GARBAGE_ALLOWED_HOSTS", "a.test, B.test", {"ALLOWED_HOSTS": ["a.test", "b.test", *LOOPBACK]}),
    ("GARBAGE_LOCAL_NAME", "true", {"ANNOUNCES_NAME": True}),
    ("GARBAGE_LOCAL_NAME", "false", {"ANNOUNCES_NAME": False}),
    ("GARBAGE_PROXY_COUNT", "0", {"PROXY_COUNT": 0}),
    ("GARBAGE_PROXY_COUNT", "2", {"PROXY_COUNT": 2}),
    ("GARBAGE_SIGNUPS", "", {"SIGNUPS": "invited"}),
    *(("GARBAGE_SIGNUPS", word, {"SIGNUPS": word}) for word in ("open", "invited", "closed")),
    *(("GARBAGE_FRIENDLIES", word, {"HAS_FRIENDLIES": True}) for word in ("", "true", "on", "True")),
    *(("GARBAGE_FRIENDLIES", word, {"HAS_FRIENDLIES": False}) for word in ("false", "off")),
    (
        "GARBAGE_EMAIL_URL",
        "smtp+tls://user:password@host:587",
        {"EMAIL_PORT": 587, "EMAIL_HOST_USER": "user"} | TLS,
    ),
    ("GARBAGE_EMAIL_URL", "smtp+tls://user:password@host", {"EMAIL_PORT": 587} | TLS),
    ("GARBAGE_EMAIL_URL", "smtp+ssl://user:password@host:465", {"EMAIL_PORT": 465} | SSL),
    ("GARBAGE_EMAIL_URL", "smtps://user:password@host", {"EMAIL_PORT": 465} | SSL),
    ("GARBAGE_EMAIL_URL", "smtp://user:password@host:587", {"EMAIL_PORT": 587} | TLS),
    ("GARBAGE_EMAIL_URL", "smtp://host", {"EMAIL_PORT": 25} | TLS),
    ("GARBAGE_EMAIL_URL", "smtp://localhost:25", {"EMAIL_PORT": 25} | PLAIN),
    (
        "GARBAGE_EMAIL_FROM",
        "The League <a@example.org>",
        {"DEFAULT_FROM_EMAIL": "The League <a@example.org>"},
    ),
    ("GARBAGE_ALLOW_PRIVATE_BOTS", "true", {"ALLOW_PRIVATE_BOTS": True}),
    ("GARBAGE_ALLOW_PRIVATE_BOTS", "false", {"ALLOW_PRIVATE_BOTS": False}),
    ("GARBAGE_LEASE_SECONDS", "12", {"LEASE_SECONDS": 12}),
    ("WEB_CONCURRENCY", "2", {"WEB_PROCESSES": 2}),
]


@pytest.fixture
def read_settings(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GARBAGE_DATA_DIR", str(tmp_path))

    def read(**variables):
        for variable in variables.items():
            monkeypatch.setenv(*variable)
        settings = runpy.run_path(ROOT / "league/settings.py")
        return settings | settings["DATABASES"]["default"]

    return read


@pytest.mark.parametrize(("name", "value", "expected"), MEANINGS)
def test_a_setting_means_what_the_manual_says(read_settings, tmp_path, name, value, expected):
    settings = read_settings(**{name: value})
    expected = {key: tmp_path / each if isinstance(each, Path) else each for key, each in expected.items()}
    assert {key: settings[key] for key in expected} == expected


def test_the_manual_lists_every_setting_and_each_of_its_values_is_tried():
    rows = dict(re.findall(r"^\| `([A-Z_]+)` \|(.*)", MANUAL, re.M))
    source = "".join((ROOT / "league" / name).read_text() for name in ("settings.py", "core/url_settings.py"))
    assert set(re.findall(r'"(GARBAGE_\w+|\w+_URL)"', source)) - {"SITE_URL"} <= set(rows)
    tried = {(name, value) for name, value, _ in MEANINGS} | set(PRODUCTION.items())
    assert {name for name, _ in tried} == set(rows)
    a_value = re.compile(r"`(true|false|open|invited|closed|\d+|[\w+]+://[^`]+)`")
    assert {(name, value) for name, row in rows.items() for value in a_value.findall(row)} - tried == set()


def test_production_answers_to_its_own_name_and_binds_no_other_site(read_settings):
    settings = read_settings(**PRODUCTION, GARBAGE_ALLOWED_HOSTS="www.league.test")
    assert settings["ALLOWED_HOSTS"] == ["www.league.test", "league.test"]
    assert [name for name in settings if name.startswith("SECURE_HSTS")] == ["SECURE_HSTS_SECONDS"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GARBAGE_PRODUCTION", "ture"),
        ("GARBAGE_DATA_DIR", __file__),
        ("GARBAGE_DATA_DIR", f"{__file__}/data"),
        ("GARBAGE_BACKUP_DIR", __file__),
        ("GARBAGE_SITE_URL", "league.test"),
        ("GARBAGE_SITE_URL", "192.168.1.7:8000"),
        ("GARBAGE_SITE_URL", "http://league.test/club"),
        ("GARBAGE_SITE_URL", "http://league.test:port"),
        ("GARBAGE_ALLOWED_HOSTS", "https://league.test"),
        ("GARBAGE_ALLOWED_HOSTS", "league.test:8000"),
        ("GARBAGE_PROXY_COUNT", "one"),
        ("GARBAGE_SIGNUPS", "no"),
        ("GARBAGE_FRIENDLIES", "maybe"),
        ("DATABASE_URL", "postgres://user:hush@host/"),
        ("DATABASE_URL", "postgres://user:hush/hush@host/name"),
        ("DATABASE_URL", "mysql://user:hush@host/name"),
        ("REDIS_URL", "host:6379"),
        ("REDIS_URL", "redis://:hush@host/league"),
        ("GARBAGE_EMAIL_URL", "pigeon://loft"),
        ("GARBAGE_EMAIL_URL", "smtp+tls://user:hush@host:465"),
        ("GARBAGE_EMAIL_URL", "smtps://user:hush@host:587"),
        ("GARBAGE_EMAIL_URL", "smtp://user:hush@host?EMAIL_USE_TLS=0"),
        ("GARBAGE_EMAIL_FROM", "league"),
        ("WEB_CONCURRENCY", "0"),
    ],
)
def test_a_setting_that_makes_no_sense_is_named_in_one_line(read_settings, capsys, name, value):
    with pytest.raises(SystemExit):
        read_settings(**{name: value})
    [line] = capsys.readouterr().err.splitlines()
    assert (name in line, "hush" in line) == (True, False)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GARBAGE_SECRET_KEY", ""),
        ("GARBAGE_SECRET_KEY", "short but varied"),
        ("GARBAGE_SECRET_KEY", "x" * 60),
        ("GARBAGE_SITE_URL", ""),
        ("GARBAGE_SITE_URL", "http://league.test"),
        ("GARBAGE_SITE_URL", "https://league.test/"),
        ("GARBAGE_ALLOWED_HOSTS", "league.test,*"),
        ("GARBAGE_PROXY_COUNT", "0"),
        ("GARBAGE_ALLOW_PRIVATE_BOTS", "true"),
        ("GARBAGE_EMAIL_URL", "consolemail://"),
        ("GARBAGE_EMAIL_URL", "filemail:///tmp/mail"),
    ],
)
def test_an_unsafe_setting_is_named_in_one_line(read_settings, capsys, name, value):
    with pytest.raises(SystemExit):
        read_settings(**PRODUCTION | {"GARBAGE_SIGNUPS": "open", name: value})
    [line] = capsys.readouterr().err.splitlines()
    assert name in line


@pytest.mark.parametrize("existing", [[], ["league.sqlite3", "league.sqlite3-wal"]])
def test_the_database_is_private_in_a_folder_that_is_not(read_settings, tmp_path, existing):
    tmp_path.chmod(0o755)
    for name in existing:
        (tmp_path / name).touch(mode=0o644)
    read_settings()
    modes = {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.glob("league.sqlite3*")}
    assert (modes, stat.S_IMODE(tmp_path.stat().st_mode)) == ({0o600}, 0o755)


def test_too_high_a_proxy_count_is_logged_once_and_people_still_sign_in(settings, db, caplog):
    settings.PROXY_COUNT = 3
    addresses._report_missing_proxies.cache_clear()
    client = Client(headers={"X-Forwarded-For": "203.0.113.9"})
    for _ in range(2):
        assert (
            client.post("/accounts/login/", {"login": "a", "password": "b"}, secure=True).status_code == 200
        )
    assert caplog.text.count("GARBAGE_PROXY_COUNT is 3, but a request came through only 1") == 1


def test_a_post_with_no_final_slash_is_still_a_post(api):
    assert api.post("/api/v1/clubs", {"name": "New"}).status_code == 308
    assert api.post("/api/v1/clubs", {"name": "New"}, follow=True).status_code == 201
    assert api.get("/api/v1/clubs").status_code == 301


@pytest.mark.parametrize(
    "path",
    [
        "/welcome/hush/",
        "/follow/hush/",
        "/invitations/hush/",
        "/join/hush/",
        "/code/hush/",
        "/accounts/password/reset/key/1-hush/",
        "/accounts/confirm-email/hush/",
        "/clubs/1/?page=2&key=hush",
        "/accounts/login/?next=%2Fjoin%2Fhush%2F",
        "/accounts/login/?next=/clubs/1/%3Fkey%3Dhush",
    ],
)
def test_no_secret_is_logged_even_in_a_traceback(path):
    failure = (ValueError, ValueError(path), None)
    line = Formatter().format(logging.LogRecord("x", logging.ERROR, "", 0, "GET %s 500", (path,), failure))
    assert ("hush" in line, line.count("[hidden]"), " 500" in line) == (False, 2, True)
    assert line.splitlines()[1].startswith(" ")
