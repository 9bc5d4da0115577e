"""Why a bracket could not start by itself is stored as a code, and each reader gets it in their own language."""

from importlib import import_module

import pytest
from django.utils import timezone, translation

from league.club_files.importing import import_club
from league.competitions.brackets import starting
from league.competitions.brackets.entries import enter_players
from league.competitions.models import Competition
from league.competitions.models.start_refusals import refusal_in_words
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.core.errors import RefusedError
from tests.support.moving import copy_of, exported, parts_of, zipped
from tests.support.pages import words_on

recognised = import_module("league.competitions.migrations.0028_start_refusals_have_codes").recognised


@pytest.fixture
def cup(owner, club):
    return create_competition(owner, club, name="Cup", format="knockout")


def refusal_at_the_set_time(bracket):
    Competition.objects.filter(pk=bracket.pk).update(starts_at=timezone.now())
    starting.start_on_time(bracket)
    bracket.refresh_from_db()
    return bracket.start_refusal


@pytest.mark.parametrize(
    ("language", "words"),
    [("en-gb", "this one has none."), ("es", "este no tiene ninguna."), ("fr", "celui-ci n’en a aucune.")],
)
def test_each_reader_gets_the_refusal_in_their_language(client, owner, cup, language, words):
    assert refusal_at_the_set_time(cup) == {"code": "bracket_no_entries", "values": {}}
    client.force_login(owner)
    assert words in words_on(client.get(cup.get_absolute_url(), headers={"Accept-Language": language}))


def test_a_source_that_is_not_ready_has_a_code(owner, club, cup):
    final = create_competition(owner, club, name="Final", format="knockout", feeds=[Ranks(cup)])
    assert refusal_at_the_set_time(final) == {"code": "start_results_missing", "values": {"name": "Cup"}}


def test_a_refusal_with_no_code_is_kept_in_the_clubs_language(owner, club, cup, players, monkeypatch):
    def refuse(entries):
        raise RefusedError(translation.gettext("A ladder is for bots."))

    enter_players(owner, cup, players[:2])
    monkeypatch.setattr(starting, "save_seeding", refuse)
    club.language = "fr"
    club.save()
    assert refusal_in_words(refusal_at_the_set_time(cup)) == "Une échelle est pour les bots."


@pytest.mark.parametrize(
    "sentence",
    [
        "A bracket needs at least two entries, and this one has none.",
        "A bracket needs at least two entries, and this one has 1.",
        "A bracket can have 512 entries, and this one would have 600.",
        "That would take 12,000 tables, and the limit is 5,000. Plan fewer stages.",
        "Its closing time has passed. Change that in the settings.",
        "One owner's clubs can have 3 ladders under way. Close one first.",
        "One owner's clubs can have 5,000,000 games under way. This bracket could take 6,000,000, and others 0. "
        "Shorten its series, or wait for one to finish.",
        "One owner's clubs can have 24 hours of work under way. At the pace of its bots' trials "
        "this bracket could take 1,200, and others 3. Shorten its series, or use a ladder.",
    ],
)
def test_a_sentence_that_was_stored_becomes_a_code_that_says_the_same(sentence):
    stored = recognised(sentence)
    assert stored.keys() == {"code", "values"}
    assert refusal_in_words(stored) == sentence
    with translation.override("es"):
        assert refusal_in_words(stored) != sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "This depends on results that are missing from Cup: 2026: stage 1 table 1, stage 1 table 2.",
        "This depends on Cup: 2026, which has not finished.",
        "Cup: 2026 has not closed yet. Close it first.",
        "Cup: 2026 has results still to come. Wait for those, or leave it out.",
    ],
)
def test_a_stored_sentence_about_a_source_keeps_its_name(sentence):
    assert recognised(sentence) == {"code": "start_results_missing", "values": {"name": "Cup: 2026"}}


def test_a_stored_refusal_of_the_seating_planner_keeps_its_figures():
    stored = recognised(
        "With so few tables, this round robin needs 1,225 sittings or more, and the limit is 200."
    )
    assert stored == {"code": "seating_too_many_sittings", "values": {"count": 1225, "most": 200}}


@pytest.mark.parametrize("text", ["", 'Something "else" went 100% wrong.'])
def test_any_other_stored_text_is_kept_whole(text):
    assert refusal_in_words(recognised(text)) == text


@pytest.mark.parametrize("stored", [{"code": "start_too_many_ladders", "values": {"most": 3}}, "Any text."])
def test_a_refusal_moves_with_its_club(owner, club, cup, stored):
    Competition.objects.update(start_refusal=stored)
    assert copy_of(club, owner).competitions.get().start_refusal == stored


@pytest.mark.parametrize("code", ["unheard_of", "start_too_many_ladders"])
def test_a_club_file_with_a_refusal_that_cannot_be_worded_is_refused(owner, club, cup, code):
    manifest, parts = parts_of(exported(club))
    parts["competitions"][0]["start_refusal"] = {"code": code, "values": {}}
    with pytest.raises(RefusedError, match="start_refusal: expected one of the values"):
        import_club(owner, zipped(manifest, parts), as_a_copy=True)
