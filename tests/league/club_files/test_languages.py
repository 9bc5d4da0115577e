"""A club's language moves with it, and a refusal is in the importer's."""

import pytest
from django.utils import translation

from league.club_files.importing import import_club
from league.core.errors import RefusedError
from tests.support.moving import exported, parts_of, zipped


@pytest.fixture
def french(club, players):
    club.language = "fr"
    club.save()
    return parts_of(exported(club))


def language_on_arrival(owner, file):
    return import_club(owner, zipped(*file), as_a_copy=True).club.language


def test_a_club_keeps_its_language(owner, french):
    assert language_on_arrival(owner, french) == "fr"


def test_a_language_that_this_site_lacks_becomes_english(owner, french):
    [club] = french[1]["club"]
    club["language"] = "cy"
    assert language_on_arrival(owner, french) == "en-gb"


def test_a_refusal_is_translated_and_its_path_is_not(owner, french):
    french[1]["players"][1]["name"] = 7
    with translation.override("fr"), pytest.raises(RefusedError) as refused:
        language_on_arrival(owner, french)
    assert str(refused.value).startswith(
        "Ce fichier du club est abîmé (players.jsonl, ligne 2, name\xa0: il faut un texte d’au plus "
    )
