import logging
import re
import runpy

import pytest

from league.hosting.logs import Formatter
from tests.support.servers import PRODUCTION, ROOT


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GARBAGE_PRODUCTION", "ture"),
        ("GARBAGE_SECRET_KEY", ""),
        ("GARBAGE_SECRET_KEY", "short but varied"),
        ("GARBAGE_SECRET_KEY", "x" * 60),
        ("GARBAGE_SITE_URL", ""),
        ("GARBAGE_SITE_URL", "http://league.test"),
        ("GARBAGE_ALLOWED_HOSTS", "league.test,*"),
        ("GARBAGE_PROXY_COUNT", "0"),
        ("GARBAGE_PROXY_COUNT", "one"),
        ("GARBAGE_ALLOW_PRIVATE_BOTS", "true"),
        ("GARBAGE_EMAIL_URL", "consolemail://"),
        ("GARBAGE_EMAIL_URL", "pigeon://loft"),
        ("GARBAGE_SIGNUPS", "no"),
    ],
)
def test_an_unsafe_setting_is_named_in_one_line(monkeypatch, capsys, name, value):
    for variable in (PRODUCTION | {name: value}).items():
        monkeypatch.setenv(*variable)
    with pytest.raises(SystemExit):
        runpy.run_path(ROOT / "league/settings.py")
    [line] = capsys.readouterr().err.splitlines()
    assert name in line


def test_the_docs_list_every_setting():
    names = set(re.findall(r'"(GARBAGE_\w+|\w+_URL)"', (ROOT / "league/settings.py").read_text()))
    assert names - set(re.findall(r"^\| `(\w+)`", (ROOT / "docs/hosting.md").read_text(), re.M)) == set()


@pytest.mark.parametrize(
    "path",
    [
        "/welcome/hush/",
        "/follow/hush/",
        "/invitations/hush/",
        "/join/hush/",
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
