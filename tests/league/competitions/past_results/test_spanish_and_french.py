"""Sheets of results as they are kept in Spanish and French."""

import datetime as dt
import re

import pytest
from django.utils import translation

from games.errors import GarbageError
from league.competitions.past_results.dates import DateChoices, read_dates
from league.core.errors import QuestionError
from league.core.words import date_in_words
from tests.league.competitions.past_results.test_sheets import EXPECTED, FIRST, read, scores


@pytest.mark.parametrize(
    "sheet",
    [
        "Puesto;Nombre;7 de enero de 2025;14 de enero de 2025;Suma;Promedio\n"
        "1;Ann Lee;34,0;faltó;34;34,0\n2;Ben Okoro;0;40,00;40;20,5\n;Promedio;17;40;;",
        "Rang;Nom;Prénom;mar. 7 janv. 2025;mar. 14 janv. 2025;Cumul;Présences\n"
        "1;Lee;Ann;34;Absente;34;50 %\n2;Okoro;Ben;0;40;40;100 %\n;Moyenne;;17;40;;",
        "Alumno/a;Jornada 1;Jornada 2\n;07-ene-25;14-ene-25\nAnn Lee;34;NP\nBen Okoro;0;40",
        "Jornada;Fecha;Nombre;Puntuación\n1;7 ene 2025;Ann Lee;34\n1;7 ene 2025;Ben Okoro;0\n2;14/01/2025;Ben Okoro;40",
        "Séance;Élève;Résultat\n7 janvier 2025;Ann Lee;34\n;Ben Okoro;0\n14 janvier 2025;Ben Okoro;40\n;Ann Lee;excusé",
    ],
)
def test_every_layout_gives_the_same_scores(sheet):
    assert scores(sheet, day_first=True) == EXPECTED
    assert all("17 40" in caution for caution in read(sheet, day_first=True).cautions)


@pytest.mark.parametrize(
    ("text", "month", "day"),
    [
        ("1er févr. 2025", 2, 1),
        ("1ᵉʳ FEVRIER 2025", 2, 1),
        ("1.º de marzo del 2025", 3, 1),
        ("1° de abril", 4, 1),
        ("1ro de mayo", 5, 1),
        ("enero 7 de 2025", 1, 7),
        ("Jornada 7 de enero", 1, 7),
        ("Séance 3 - 5 août", 8, 5),
        ("7 janv. 19h30", 1, 7),
        ("7 janv. 19 h 30", 1, 7),
        ("mar 14/01", 1, 14),
        ("mar, 4 mar 25", 3, 4),
        ("1oct", 10, 1),
    ],
)
def test_dates_as_people_write_them(text, month, day):
    assert read_dates([text], DateChoices(year=2025)) == {text: dt.date(2025, month, day)}


@pytest.mark.parametrize("language", ["es", "fr"])
@pytest.mark.parametrize("pattern", ["d MMM y", "d MMMM y", "EEE d MMM y", "EEEE d MMMM y, HH:mm"])
def test_every_date_that_the_site_writes_can_be_read(language, pattern):
    days = [dt.datetime(2025, 1, 1, 19, 30, tzinfo=dt.UTC) + dt.timedelta(days) for days in range(365)]
    with translation.override(language):
        written = {date_in_words(day, pattern): day.date() for day in days}
    assert read_dates(written, DateChoices()) == written


@pytest.mark.parametrize("language", ["es", "fr"])
def test_the_examples_in_a_refusal_can_be_read(language):
    with translation.override(language), pytest.raises(GarbageError) as refusal:
        read("Name\nAnn Lee")
    date, *headings = re.search(r"(7 \S+ 2025).* (\w+), (\w+) \w+ (\w+)\.$", str(refusal.value)).groups()
    assert "Name" not in headings
    assert scores(f"{';'.join(headings)}\nAnn Lee;{date};34") == {"Ann Lee": {FIRST: 34}}


def test_a_fraction_with_a_decimal_comma_is_refused():
    with pytest.raises(GarbageError, match=r"“34,5” in column B .* is not a score"):
        read("Nom;7 janv. 2025\nAnn Lee;34,5")


def test_the_question_about_a_date_names_its_months_in_the_readers_language():
    with translation.override("fr"), pytest.raises(QuestionError) as question:
        read("Nom;01/02/2025\nAnn Lee;34")
    assert question.value.answers == {"true": "1er février", "false": "2 janvier"}
