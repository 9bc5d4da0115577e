"""Published pages are in the club's language, and what holds them up is told in the reader's."""

import datetime as dt
from importlib import import_module

import pytest
from django.utils import translation

from games.messages import Message, Wording
from league.clubs.services import update_club
from league.publishing import changes, services, troubles
from league.publishing.causes import Cause, label_of
from league.publishing.rendering import published_files
from tests.league.publishing.test_by_itself import folder  # noqa: F401
from tests.support.bots import do_all_work

FILLING = import_module("league.publishing.migrations.0003_fill_troubles")


def test_pages_are_in_the_clubs_language_and_the_caller_keeps_its_own(club, players, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: dt.datetime(2027, 3, 1, 12, 5, tzinfo=dt.UTC))
    club.language = "fr"
    club.save()
    with translation.override("es"):
        for file in published_files(club):
            assert translation.get_language() == "es"
            if file.name.endswith(".html"):
                assert '<html lang="fr">' in file.content.decode()
                assert "1er mars 2027 à " in file.content.decode()


def test_a_change_of_language_publishes_again(owner, club, folder):  # noqa: F811
    assert '<html lang="en-gb">' in (folder / "index.html").read_text()
    update_club(owner, club, language="es")
    do_all_work()
    assert all('<html lang="es">' in page.read_text() for page in folder.rglob("*.html"))


def test_each_reader_is_told_of_a_trouble_in_their_own_language(owner, club, folder, client):  # noqa: F811
    folder.rename(folder.with_name("unplugged"))
    update_club(owner, club, name="The Anchor")
    do_all_work()
    stored = {"code": "publishing_folder_not_there", "values": {"path": str(folder)}}
    assert services.publication_of(club).trouble == stored
    client.force_login(owner)
    spanish, french = (
        client.get(f"/clubs/{club.pk}/publish/", headers={"Accept-Language": language}).text
        for language in ("es", "fr")
    )
    assert f"La carpeta {folder} no está." in spanish and "club modificado." in spanish
    assert f"Le dossier {folder} n’est pas là." in french and "club modifié." in french


def test_every_cause_of_a_change_has_words():
    causes = [*Cause, *changes._ALWAYS, *changes._RESULTS]
    assert [label_of(cause) for cause in causes] == causes


@pytest.mark.parametrize(
    "wording",
    [each for each in vars(troubles).values() if isinstance(each, Wording) and "reason" not in each.english],
    ids=lambda wording: wording.code,
)
def test_a_trouble_that_was_stored_in_english_is_recognised(wording):
    english = str(wording(path="/media/a: b", name="index.html", host="example.org", username="pat"))
    message = Message.from_json(FILLING._as_a_code(english))
    assert (message.code, str(message)) == (wording.code, english)


@pytest.mark.parametrize(
    ("english", "spanish"),
    [
        ("Cannot use /a: Input/output error.", "No se puede usar /a. El sistema dice «Input/output error»."),
        (
            "Cannot reach a.org on port 2222. There may be",
            "No se puede conectar con a.org en el puerto 2222.",
        ),
        (
            "Sending to a.org failed (EOF). It may be full",
            "El envío a a.org ha fallado. El sistema dice «EOF».",
        ),
        ("Something else.", "El sistema dice «Something else»."),
    ],
)
def test_words_from_elsewhere_are_kept_as_a_value(english, spanish):
    with translation.override("es"):
        assert str(Message.from_json(FILLING._as_a_code(english))).startswith(spanish)


_STORE_IN_ENGLISH = """
from django.db import connection
from django.db.migrations.loader import MigrationLoader
loader = MigrationLoader(connection)
old = loader.project_state(list(loader.applied_migrations)).apps.get_model("publishing", "Publication")
for name, trouble in [("A", "The server has no folder www."), ("B", "")]:
    old.objects.create(club_id=Club.objects.create(name=name).pk, trouble=trouble)
"""
_READ = """
from league.publishing.models import Publication
print(list(Publication.objects.order_by("pk").values_list("trouble", flat=True)))
"""


def test_an_upgrade_turns_stored_troubles_into_codes(site_of_each_size):
    site = site_of_each_size
    site.run("migrate")
    site.run("migrate", "publishing", "0001")
    site.shell(_STORE_IN_ENGLISH)
    site.run("migrate")
    assert site.shell(_READ) == str([{"code": "sftp_no_such_folder", "values": {"path": "www"}}, {}])
