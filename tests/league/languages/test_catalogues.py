"""Every catalogue is complete, and agrees with the source."""

import gettext
import re
import shutil
import subprocess
import sys
from collections import Counter
from io import BytesIO

import pytest
from babel.messages import Catalog

from league.translations import catalogues
from league.translations.checking import faults_in
from league.translations.extracting import marked_messages
from tests.support.servers import ROOT

LANGUAGES = catalogues.languages()
RUN_IT = "Run: garbage-league translations"


@pytest.fixture(scope="module")
def marked():
    return marked_messages()


def described(catalogue):
    return {(each.context, each.id, frozenset(each.locations)) for each in catalogue if each.id}


def test_the_site_offers_each_catalogue(settings):
    assert {"es", "fr"} <= set(LANGUAGES)
    assert len(settings.LANGUAGES) == 1 + len(LANGUAGES)
    assert {("en-gb", "English"), ("es", "Español"), ("fr", "Français")} <= set(settings.LANGUAGES)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_has_the_sources_messages_and_no_others(marked, language):
    assert described(catalogues.read(language)) ^ described(marked) == set(), RUN_IT


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_is_missing_fuzzy_or_has_other_parameters(language):
    assert list(faults_in(catalogues.read(language))) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_django_reads_is_what_the_catalogue_says(language):
    def messages_in(content):
        return {key: text for key, text in gettext.GNUTranslations(BytesIO(content))._catalog.items() if key}

    for name, content in catalogues.compiled(catalogues.read(language)).items():
        on_disk = catalogues.path_of(language).with_name(name).read_bytes()
        assert messages_in(on_disk) == messages_in(content), RUN_IT


def test_no_sentence_is_left_in_english_or_is_in_the_wrong_catalogue():
    texts = Counter()
    for language in LANGUAGES:
        for message in catalogues.read(language):
            texts.update({(message.context, message.id, message.string)})
            texts[message.context, message.id, message.id] += language == LANGUAGES[0]
    sentences = [text for (_, _, text), count in texts.items() if count > 1]
    assert [text for text in sentences if len(re.findall(r"(?<![\w(`/])[^\W\d]{3,}\s", str(text))) > 2] == []


@pytest.mark.parametrize("language", ["es", "fr"])
def test_a_catalogue_says_who_translated_it(language):
    assert (
        "model-translated, and has not been checked by a native speaker"
        in catalogues.read(language).header_comment
    )


@pytest.mark.parametrize(
    ("english", "translation", "details", "fault"),
    [
        ("Table", "", {}, "has no translation"),
        (("A night", "Nights"), ("Una", ""), {}, "has no translation"),
        ("Table", "Mesa", {"flags": ["fuzzy"]}, "is marked fuzzy"),
        ("Table %(number)s", "Mesa", {}, "has different parameters"),
        ("Table %(number)s", "Mesa %(numero)s", {}, "has different parameters"),
        (("%(count)s win", "%(count)s wins"), ("Una", "%(count)s"), {}, "has different parameters"),
        ("%(share)s%%", "%(share)s %", {}, "has a percent sign that must be written %%"),
        ("Say so", 'Di "sí"', {}, "has markup, or a straight quotation mark, that the English has not"),
        ("<em>Now</em>", "Ya", {}, "lacks some of the English's markup"),
        (
            "[Rules](rules.md)",
            "[Reglas](reglas.md)",
            {"context": "manual: index"},
            "has different links or code",
        ),
    ],
)
def test_each_kind_of_fault_is_found(english, translation, details, fault):
    catalogue = Catalog()
    catalogue.add(english, translation, **details)
    [found] = faults_in(catalogue)
    assert found.endswith(f"” {fault}.")


@pytest.mark.slow
def test_adding_a_language_is_one_command_and_one_catalogue(tmp_path):
    for folder in ("games", "league", "templates", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))

    def run(*arguments):
        # With no PATH, none of gettext's programs can be found.
        variables = {"GARBAGE_DATA_DIR": str(tmp_path / "data"), "PATH": ""}
        command = [sys.executable, "-m", "league", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=variables, capture_output=True, text=True, check=True
        ).stdout

    assert "league/locale/pt_BR/LC_MESSAGES/django.po: " in run("translations", "--add", "pt-br")
    path = tmp_path / "league/locale/pt_BR/LC_MESSAGES/django.po"
    path.write_text(
        path.read_text().replace('"How to play"\nmsgstr ""', '"How to play"\nmsgstr "Como jogar"')
    )
    run("translations")
    visit = (
        "from django.test import Client;"
        "print(Client(headers={'host': 'localhost', 'accept-language': 'pt-BR'}).get('/how-to-play/').text)"
    )
    page = run("shell", "-c", visit)
    assert "<title>Como jogar · Garbage League</title>" in page
    assert ">Português (Brasil)</button>" in page
