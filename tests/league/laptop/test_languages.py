"""The launcher's page, and the laptop's own, in Spanish and French."""

import errno
import json
import shutil
import socket
import subprocess
from http.client import HTTPConnection
from pathlib import Path

import pytest
from django.utils import translation

from league.core.reasons import reason_for
from league.hosting.backups import automatic
from league.hosting.laptop import restoring
from league.hosting.laptop.records import Choices
from league.hosting.laptop.tickets import new_ticket
from league.launcher.page import Failure, StatusPage
from league.launcher.words import gettext_lazy, language_of_browser, language_of_terminal


@pytest.mark.parametrize(
    ("cookies", "accepted", "language"),
    [
        ("", "", "en-gb"),
        ("", "es-MX,es;q=0.9,en;q=0.8", "es"),
        ("", "en-US,fr;q=0.9", "en-gb"),
        ("", "de, es;q=0.2, FR-ca;q=0.7", "fr"),
        ("", "fr;q=0, *;q=0.5", "en-gb"),
        ("", ";;q=x,", "en-gb"),
        ('other={"a": 1}; django_language=fr', "es", "fr"),
        ("django_language=en-gb", "es", "en-gb"),
        ("django_language=xx", "es", "es"),
    ],
)
def test_the_launcher_follows_the_cookie_and_then_the_browser(cookies, accepted, language):
    assert language_of_browser(cookies, accepted) == language


@pytest.mark.parametrize(("setting", "language"), [("fr_CA.UTF-8", "fr"), ("C", "en-gb"), ("?", "en-gb")])
def test_the_launchers_window_follows_the_system(monkeypatch, setting, language):
    for name in ("LC_MESSAGES", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LANG"):
        monkeypatch.setenv(name, setting)
    assert language_of_terminal() == language


def test_the_launchers_page_is_worded_for_each_request():
    def read(language):
        connection = HTTPConnection(*page.server_address)
        connection.request("GET", page.path, headers={"Accept-Language": language})
        return connection.getresponse().read().decode()

    with StatusPage() as page:
        starting = read("fr")
        title = gettext_lazy("Port %(port)s is in use", port=8000)
        page.failure = Failure(title, gettext_lazy("The last line below says why."), "<Error>", 8001)
        spanish, english = read("es"), read("en")
        page.shutdown()
    assert '<html lang="fr">' in starting and "<h1>Garbage League démarre</h1>" in starting
    assert "<h1>El puerto 8000 está ocupado</h1>" in spanish and "Usar el puerto 8001" in spanish
    assert "<h1>Port 8000 is in use</h1>" in english and "&lt;Error&gt;" in english


@pytest.mark.parametrize(
    ("error", "french"),
    [
        (OSError(errno.ENOENT, "any"), "Ce fichier ou ce dossier n’existe pas."),
        (OSError(errno.EACCES, "any"), "L’accès est refusé."),
        (OSError(errno.ENOSPC, "any"), "Le disque est plein."),
        (OSError(errno.EROFS, "any"), "Le disque est en lecture seule."),
        (OSError(errno.ECONNREFUSED, "any"), "La connexion a été refusée."),
        (TimeoutError(), "Il n’y a pas eu de réponse."),
        (socket.gaierror(socket.EAI_NONAME, "any"), "Aucun serveur de ce nom n’a été trouvé."),
        (OSError(errno.EIO, "I/O error", "draft-1"), "Le système indique «\xa0I/O error\xa0»."),
    ],
)
def test_the_systems_common_errors_have_our_own_words(error, french):
    with translation.override("fr"):
        assert str(reason_for(error)) == french


def test_a_failed_copy_is_noted_as_a_code(this_laptop, client, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(automatic, "_back_up_if_due", lambda noted, is_stopping: None)
    Choices(backup_folder=str(tmp_path / "stick")).save(settings.DATA_DIR)
    automatic.catch_up()
    assert automatic.Notes.load(settings.DATA_DIR).second_failure["code"] == "backup_no_second_folder"
    assert "La carpeta no está." in client.get("/laptop/", headers={"Accept-Language": "es"}).text


def test_notes_that_were_written_in_english_are_still_read(this_laptop, client, settings):
    earlier = {"endings": "1", "failure": "disk I/O error", "second_failure": ""}
    (settings.DATA_DIR / automatic.Notes.FILE_NAME).write_text(json.dumps(earlier))
    notes = automatic.Notes.load(settings.DATA_DIR)
    assert (notes.endings, notes.why_copying_fails) == ("1", None)
    assert (
        "El sistema dice «disk I/O error»." in client.get("/laptop/", headers={"Accept-Language": "es"}).text
    )


def test_a_restore_at_the_start_is_told_in_the_language_of_whoever_comes(this_laptop, client, settings):
    (settings.DATA_DIR / "backup-to-restore.zip").write_text("no zip")
    this_laptop.restored = restoring.restore_if_waiting()
    link = f"/laptop/open/{new_ticket(settings.DATA_DIR)}/"
    page = client.get(link, headers={"Accept-Language": "es"}, follow=True).text
    assert "no se ha restaurado. El archivo está dañado o no es una copia de seguridad (no se puede" in page


@pytest.mark.slow
def test_the_windows_installer_has_its_words_in_every_language(tmp_path):
    (python := tmp_path / "python").mkdir()
    (python / "python.exe").write_text("A stand-in")
    script = Path(__file__).parents[3] / "deploy/windows/installer.nsi"
    if not shutil.which("makensis"):
        pytest.skip("makensis is not installed.")
    values = ["-DVERSION=1", f"-DPYTHON={python}", f"-DOUTPUT={tmp_path / 'out.exe'}"]
    # A string that one language lacks is a warning, and -WX makes that an error.
    log = subprocess.run(["makensis", "-WX", "-V3", *values, script], capture_output=True, check=True).stdout
    assert b"3 language tables" in log
