"""The site's own translations of its libraries' messages, and the emails that use them."""

import io
import re
from pathlib import Path

import allauth
import django
import pytest
import rest_framework
from babel.messages.extract import extract
from django import forms
from django.utils import translation
from django.utils.translation.template import templatize

from league.translations import catalogues, extracting

BORROWED = "league/translations/borrowed.py"
SOURCES = {
    allauth: ["account/*.py", "templates/account/**/*.*"],
    django: ["forms/*.py", "core/validators.py", "contrib/auth/*.py"],
    rest_framework: ["exceptions.py", "fields.py"],
}


def messages_in(path):
    source = path.read_text("utf-8")
    if path.suffix != ".py":
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    found = extract("python", io.BytesIO(source.encode()), extracting._FUNCTIONS)
    return {(context, text) for _line, text, _comments, context in found}


def test_each_is_still_in_its_librarys_source():
    theirs = set()
    for library, patterns in SOURCES.items():
        for pattern in patterns:
            theirs.update(*map(messages_in, Path(library.__file__).parent.glob(pattern)))
    ours = messages_in(extracting.CHECKOUT / BORROWED)
    assert (None, "This field is required.") in ours
    assert ours - theirs == set()


@pytest.mark.parametrize("language", catalogues.languages())
def test_each_keeps_the_kinds_of_parameter_that_only_libraries_use(language):
    def parameters(text):
        last_form = text if isinstance(text, str) else text[-1]
        return set(re.findall(r"%\(\w+\)d|\{\w+\}", last_form))

    for message in catalogues.read(language):
        if BORROWED in dict(message.locations):
            assert parameters(message.string) == parameters(message.id)


def test_ours_are_used_in_place_of_the_librarys():
    class Form(forms.Form):
        name = forms.CharField(max_length=2)
        age = forms.IntegerField()

    with translation.override("fr"):
        assert Form({"name": "Ada", "age": "x"}).errors == {
            "name": ["Tape au plus 2 caractères (il y en a 3)."],
            "age": ["Tape un nombre entier."],
        }


def test_an_email_is_in_the_language_of_the_request_that_caused_it(settings, client, owner, mailoutbox):
    settings.HAS_MAIL = True
    owner.email = "ada@example.org"
    owner.save()
    for language in ("es", "fr"):
        client.post(
            "/accounts/password/reset/", {"email": owner.email}, headers={"Accept-Language": language}
        )
    spanish, french = mailoutbox
    assert spanish.subject == "Garbage League: Elige una contraseña nueva"
    assert spanish.body.startswith("Recibes este correo porque alguien ha pedido una contraseña nueva")
    assert f"ton identifiant est {owner.username}." in french.body


@pytest.mark.parametrize("path", ["login", "signup", "password/reset", "password/reset/done"])
def test_no_page_for_signing_in_says_vous(settings, client, db, path):
    settings.SIGNUPS, settings.HAS_MAIL = "open", True
    page = client.get(f"/accounts/{path}/", headers={"Accept-Language": "fr"}).text
    assert "mot de passe" in page.lower()
    assert re.findall(r"(?i)\b(?:vous|votre|vos|veuillez)\b", page) == []
