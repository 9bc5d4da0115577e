"""The audit trail stores codes, and is put into words for each reader."""

import datetime as dt
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import translation

from league.api.clubs import ClubSerializer
from league.api.competitions import CompetitionChangeSerializer
from league.api.events import EventChangeSerializer
from league.api.nights import NightChangeSerializer
from league.clubs.audit import Action, Reason, audit
from league.clubs.models import Club
from league.clubs.services import update_club
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.from_players.reports import confirm, report_result
from league.competitions.models import Competition
from league.competitions.nights.schedule import move_night
from league.competitions.scoring.totals_only import clear_totals, write_totals
from league.competitions.setup.creating import create_competition
from league.competitions.setup.settings import update_competition
from league.pages.clubs.audit_headings import HEADINGS
from league.pages.clubs.audit_settings import CHOICES, LABELS
from league.pages.clubs.audit_words import described
from league.planning.ranking import TIE_BREAKS
from tests.support.tables import playing


def latest(club, language):
    """Return the heading and the lines of the newest entry, with ordinary spaces."""
    with translation.override(language):
        [entry] = described(club, [club.audit_entries.last()])
    return [words.replace("\xa0", " ") for words in (entry.heading, *entry.lines)]


def test_every_action_has_a_heading():
    assert {action: str(heading).lower() for action, heading in HEADINGS.items()} == {
        action: action.value for action in Action
    }


@pytest.mark.parametrize(
    "serializer", [ClubSerializer, CompetitionChangeSerializer, EventChangeSerializer, NightChangeSerializer]
)
def test_every_setting_has_a_label(serializer):
    columns = {field.name for field in serializer.Meta.model._meta.fields}
    settings = {name for name, field in serializer().fields.items() if not field.read_only} & columns
    assert settings - LABELS.keys() == set()


def test_every_choice_has_words():
    fields = [*Club._meta.fields, *Competition._meta.fields]
    with_choices = {field.name for field in fields if field.choices and field.name in LABELS}
    assert with_choices - CHOICES.keys() == {"time_zone"}
    assert tuple(CHOICES["tie_breaks"]) == TIE_BREAKS


def test_a_clubs_settings_are_worded_for_the_reader(api, owner, club):
    update_club(owner, club, language="fr", full_names=True, venue="The hall")
    assert latest(club, "es") == [
        "Club modificado",
        "Mostrar nombres completos: antes, no; ahora, sí",
        "Idioma: antes, «English»; ahora, «Français»",
        "Lugar: cambió",
    ]
    with translation.override("es"):
        reply = api.get(f"/api/v1/clubs/{club.pk}/audit/", headers={"Accept-Language": "es"})
    newest = reply.json()["results"][0]
    assert (newest["action"], newest["details"]["values"]["language"]) == ("club changed", ["en-gb", "fr"])


def test_a_preset_and_a_date_are_worded_from_what_is_stored(owner, club, season, night):
    update_competition(owner, season, preset="reverse", best_nights=3)
    lines = latest(club, "fr")
    assert "Meilleures séances : avant, rien ; maintenant, 3" in lines
    assert [line for line in lines if line.startswith("Variante") and line.endswith("« À l’envers »")]
    move_night(owner, night, date=dt.date(2027, 2, 1))
    assert latest(club, "fr") == [
        "Séance déplacée",
        "Date : avant, mardi 5 janvier 2027 ; maintenant, lundi 1er février 2027",
    ]


def test_an_unknown_field_is_not_shown_by_its_code(owner, club):
    audit(owner, club, Action.CLUB_CHANGED, fields=["favourite_colour"])
    assert latest(club, "es") == ["Club modificado", "Otro ajuste: cambió"]


def test_the_reason_for_a_reported_result_is_a_code(owner, club, players):
    cup = create_competition(owner, club, name="Cup", format="knockout", table_size=2, options={"rounds": 2})
    enter_players(owner, cup, players[:2])
    start_bracket(owner, cup)
    [table] = playing(cup)
    write_totals(owner, table, [10, 19])
    clear_totals(owner, table, reason="Misread")
    report_result(players[0], table, totals=[19, 10])
    confirm(players[1], table)
    entry = club.audit_entries.filter(details__has_key="reason").last()
    assert entry.details["reason"] == Reason.REPORTED
    assert described(club, [entry])[0].lines[0] == "“Reported by the players.”"
    with translation.override("es"):
        assert described(club, [entry])[0].lines[0] == "«Resultado enviado por quienes jugaron.»"


def test_a_stored_sentence_becomes_its_code(owner, club, table):
    for reason in ("Reported by the players.", "Misread"):
        audit(owner, club, Action.SHEET_CORRECTED, table=table.pk, reason=reason)
    import_module("league.clubs.migrations.0018_reason_codes").store_the_code(apps, None)
    corrections = club.audit_entries.filter(action=Action.SHEET_CORRECTED)
    assert [entry.details for entry in corrections] == [
        {"table": table.pk, "reason": Reason.REPORTED},
        {"table": table.pk, "reason": "Misread"},
    ]
