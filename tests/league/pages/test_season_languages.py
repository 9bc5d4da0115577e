"""A season's standings, titles, paper and exports in Spanish and French."""

import csv
import io
import re
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from importlib import import_module
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import translation
from icalendar import Calendar
from openpyxl import load_workbook

from league.clubs.groupings import create_grouping
from league.clubs.models import Division
from league.competitions.models import Adjustment, Competition
from league.competitions.ranking.amounts import Amount, Unit
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.finishing import finish_season, preview_finish, reopen_season
from league.competitions.standings import honours
from league.competitions.standings.titles import Kind, Title
from league.exports.club_data import club_data_response
from league.exports.rows import owner_rows, round_rows, standings_rows
from league.exports.streaming import in_language
from league.pages.competitions.number_fields import LargeCountField, PointsField

LANGUAGES = [code for code, _ in settings.LANGUAGES]


@pytest.fixture
def get(client, owner):
    client.force_login(owner)

    def get(language, route, *args):
        return client.get(reverse(route, args=args), headers={"Accept-Language": language})

    return get


@pytest.fixture
def with_a_half_point(owner, season, players, two_nights):
    """Bao leads with 20.5."""
    adjust(owner, season, "bonus", "Tidied up", {players[1].pk: Decimal("1.5")})


@pytest.fixture
def finished(owner, club, season, players, with_a_half_point):
    """Bao is the champion, and Ada has the Juniors' title."""
    create_grouping(owner, club, Division, "Juniors", [players[0].pk])
    finish_season(owner, season)
    return Competition.objects.get(pk=season.pk)


@pytest.fixture
def in_a_french_club(club):
    club.language = "fr"
    club.save()


@pytest.mark.parametrize(
    ("value", "spanish", "french"),
    [
        (0, "0 puntos", "0 point"),
        (1, "1 punto", "1 point"),
        (1.5, "1,5 puntos", "1,5 point"),
        (2, "2 puntos", "2 points"),
    ],
)
def test_an_amount_takes_the_plural_of_its_language(value, spanish, french):
    for language, words in {"es": spanish, "fr": french}.items():
        with translation.override(language):
            assert str(Amount(value, Unit.POINTS)) == words


def test_honours_that_were_found_in_one_language_are_read_in_another(finished):
    with translation.override("fr"):
        champion, of_juniors, best_night, *_ = honours.honours_of(finished)
    with translation.override("es"):
        assert (str(champion.title), str(of_juniors.title)) == ("Título", "Título de Juniors")
        assert (str(best_night.title), best_night.figure) == ("Mejor jornada", "19 puntos")


def test_a_season_that_is_reopened_in_one_language_keeps_its_titles_in_another(owner, finished):
    with translation.override("es"):
        reopen_season(owner, finished)
    assert set(finished.titles_at_reopening) == {"champion", "division_champion:Juniors"}
    with translation.override("fr"):
        titles = preview_finish(owner, finished).effects.titles
    assert {each.title.kind: (each.was, each.now) for each in titles} == {
        Kind.CHAMPION: (["Bao"], ["Bao"]),
        Kind.DIVISION_CHAMPION: (["Ada"], ["Ada"]),
    }


def test_titles_that_were_stored_in_english_become_codes(season):
    in_english = {"Champion": [1], "Juniors champion": [2, 3], "Year 4: A champion": []}
    Competition.objects.update(titles_at_reopening=in_english)
    import_module("league.competitions.migrations.0030_titles_are_codes").store_codes(apps, None)
    season.refresh_from_db()
    assert {Title.from_code(code): ids for code, ids in season.titles_at_reopening.items()} == {
        Title(Kind.CHAMPION): [1],
        Title(Kind.DIVISION_CHAMPION, "Juniors"): [2, 3],
        Title(Kind.DIVISION_CHAMPION, "Year 4: A"): [],
    }


def test_certificates_are_in_the_clubs_language_and_their_buttons_in_the_readers(
    get, finished, in_a_french_club
):
    page = get("es", "certificates", finished.pk).text
    assert "<h1>Diplomas</h1>" in page
    first = re.search(r'<article class="print certificate" lang="fr">.*?</article>', page, re.DOTALL)[0]
    for words in ("Le titre est à toi\xa0!", "ce diplôme est décerné à", "Bao", "20,5 points"):
        assert words in first


def test_what_is_passed_on_is_in_the_clubs_language(get, finished, in_a_french_club):
    shared = get("es", "share_competition", finished.pk)
    assert "<h1>Compartir los resultados</h1>" in shared.text
    assert shared.context["message"].splitlines()[:2] == ["The Crown\xa0: Winter", "1. Bao\xa0: 20,5"]
    assert shared.context["results"]["footnote"] == "En points de table."
    results_file = get("es", "export", finished.pk, "results.html").text
    assert ('<html lang="fr">' in results_file, "Dont un bonus de 1,5" in results_file) == (True, True)
    assert Calendar.from_ical(get("es", "calendar", finished.pk).content)["name"] == "The Crown : Winter"


def test_a_csv_has_semicolons_where_a_comma_marks_decimals(get, season, with_a_half_point):
    def top(language):
        return (
            get(language, "export", season.pk, "standings.csv").content.decode("utf-8-sig").splitlines()[:2]
        )

    assert top("en") == [
        "Rank,Name,Score,Nights,Games,Wins,Tournament points,League points,Tie broken by,Note",
        "1,Bao,20.5,2,2,1,19,100.0,,Includes a bonus of 1.5",
    ]
    header, first = csv.reader(top("es"), delimiter=";")
    assert header[:3] == ["Puesto", "Nombre", "Puntuación"]
    assert first == ["1", "Bao", "20,5", "2", "2", "1", "19", "100,0", "", "Incluye una bonificación de 1,5"]


def test_a_workbooks_numbers_stay_numbers(get, season, with_a_half_point):
    sheet = load_workbook(io.BytesIO(get("fr", "export", season.pk, "standings.xlsx").content)).active
    assert [row[:3] for row in sheet.values][:2] == [("Place", "Nom", "Score"), (1, "Bao", 20.5)]
    assert sheet.column_dimensions["B"].width == 24


def test_no_language_gives_two_columns_one_heading(season, bracket):
    ladder = Competition.objects.get(pk=bracket.pk)
    ladder.format = Competition.Format.LADDER
    sheets = [(standings_rows, each) for each in (season, bracket, ladder)]
    sheets += [(round_rows, season), (owner_rows, bracket), (owner_rows, ladder)]
    for language in LANGUAGES:
        with translation.override(language):
            assert [len(set(next(rows(each)))) for rows, each in sheets] == [10, 5, 7, 11, 9, 9]


def test_a_large_export_keeps_its_language_after_its_view_has_returned(get, season, two_nights, monkeypatch):
    monkeypatch.setattr("league.exports.files.MANY_GAMES", 1)
    reply = get("es", "export", season.pk, "rounds.csv")
    translation.deactivate()
    assert reply.getvalue().decode("utf-8-sig").startswith("Fecha;Tanda;Mesa;Ronda")


def test_each_piece_of_a_file_has_its_language_in_any_thread():
    pieces = in_language("fr", (translation.get_language().encode() for _ in range(2)))
    assert (next(pieces), translation.get_language()) == (b"fr", "en-gb")
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(list, pieces).result() == [b"fr"]


def test_files_for_programs_are_the_same_in_every_language(api, owner, club, season, with_a_half_point):
    reply = api.get(
        f"/api/v1/competitions/{season.pk}/export/standings.csv/", headers={"Accept-Language": "fr"}
    )
    assert reply.content.decode("utf-8-sig").startswith("Rank,Name,Score")
    with translation.override("fr"):
        archive = ZipFile(io.BytesIO(club_data_response(owner, club).getvalue()))
    assert archive.read(f"standings/{season.pk}.csv") == reply.content


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_typed_number_is_never_misread(language):
    with translation.override(language):
        assert [PointsField().clean(typed) for typed in ("1,5", "1.5", " 1500 ")] == [1.5, 1.5, 1500]
        for typed in ("1,500", "1.500", "1,500.5", "1.500,5", "1,50", "1,5,0", "1 500"):
            with pytest.raises(ValidationError):
                PointsField().clean(typed)
        with pytest.raises(ValidationError):
            LargeCountField().clean("2.000")


def test_points_brought_forward_are_shown_and_saved_with_a_comma(client, get, owner, season, players):
    ada, bao = players[0].pk, players[1].pk
    [saved] = adjust(owner, season, "brought_forward", "On paper", {ada: Decimal("1234.5")})
    page = get("fr", "brought_forward", season.pk).text
    assert f'<input type="text" name="points_{ada}" value="1234,5" inputmode="decimal"' in page
    shown = re.search(rf'name="initial-points_{ada}" value="([^"]*)"', page)[1]
    typed = {
        f"points_{ada}": "1234,5",
        f"initial-points_{ada}": shown,
        f"points_{bao}": "2,5",
        "reason": "Papier",
    }
    client.post(reverse("brought_forward", args=[season.pk]), typed, headers={"Accept-Language": "fr"})
    assert list(Adjustment.objects.values_list("reason", "points")) == [
        (saved.reason, 1234.5),
        ("Papier", 2.5),
    ]


def test_a_charts_labels_are_translated_and_its_coordinates_are_not(get, season, two_nights):
    chart = re.search(
        r'<figure class="panel chart race">.*?</figure>', get("es", "competition", season.pk).text, re.DOTALL
    )[0]
    assert 'points="38.0,14 284.0,' in chart
    assert not re.search(r' c?[xy]\d?="[^"]*,', chart)
    assert (">1.º<" in chart, ">5 ene<" in chart) == (True, True)
