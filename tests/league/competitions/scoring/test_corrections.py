import pytest

from league.clubs.models import AuditEntry
from league.competitions.sheets.loading import rounds_of
from tests.support.api import call
from tests.support.tables import score, totals

PLAYED = [[1], [2], [1], [], [2], [1], [2], [1], [2], [3], [4]]


@pytest.fixture
def url(api, table):
    call(api, "put", f"tables/{table.pk}/sheet/", rounds=PLAYED)
    return f"tables/{table.pk}/"


def test_a_whole_paper_sheet_is_typed_in_at_once_or_not_at_all(api, table):
    url = f"tables/{table.pk}/sheet/"
    assert "Line 2: There is no seat 5" in call(api, "put", url, 400, rounds=[[1], [5]])["detail"]
    assert not table.rounds.exists()
    typed = call(api, "put", url, rounds=PLAYED)
    assert (typed["status"], typed["is_corrected"]) == ("finished", False)
    assert totals(table) == [(34, 1), (34, 1), (10, 3), (10, 3)]


def test_a_preview_shows_what_shifts_and_saves_nothing(api, table, url):
    entries = AuditEntry.objects.count()
    preview = call(api, "post", url + "preview/", rounds=[[2], *PLAYED[1:]])
    assert preview["sheet"]["rounds"][2]["layouts"] == [10, 8, 10, 10]
    assert preview["places"] == [2, 1, 3, 3]
    moves = [
        (row["rank_before"], row["rank"], row["score_before"], row["score"]) for row in preview["standings"]
    ]
    assert moves == [(1, 1, 34, 40), (1, 2, 34, 27)]
    assert (rounds_of(table), AuditEntry.objects.count()) == (PLAYED, entries)
    assert call(api, "get", f"competitions/{table.competition.pk}/standings/")["results"][0]["score"] == 34


def test_a_correction_needs_a_reason_keeps_both_versions_and_works_after_the_season(
    api, season, night, sitting, url
):
    call(api, "post", f"nights/{night.pk}/close/", void=[table.pk for table in sitting.tables.all()])
    call(api, "post", f"competitions/{season.pk}/finish/")
    fixed = [[2], *PLAYED[1:]]
    assert "reason" in call(api, "put", url + "sheet/", 400, rounds=fixed)["detail"]
    call(api, "put", url + "sheet/", 409, rounds=fixed, reason="Wrong seat", revision=0)
    assert call(api, "put", url + "sheet/", rounds=fixed, reason="Wrong seat")["is_corrected"]
    latest = call(api, "get", f"clubs/{season.club_id}/audit/")["results"][0]["details"]
    assert (latest["reason"], latest["before"], latest["after"]) == ("Wrong seat", PLAYED, fixed)


def test_later_rounds_that_no_longer_fit_are_asked_about(api, table, url):
    unblocked = [cleared or [3] for cleared in PLAYED]
    question = call(api, "put", url + "sheet/", 409, rounds=unblocked, reason="It did not block")
    assert ("line 11 no longer fits" in question["detail"], list(question["answers"])) == (True, ["drop"])
    assert rounds_of(table) == PLAYED
    call(api, "put", url + "sheet/", rounds=unblocked, reason="It did not block", misfit="drop")
    assert rounds_of(table) == unblocked[:10]


@pytest.mark.parametrize(("misfit", "status"), [("stop", "finished"), ("reopen", "playing")])
def test_a_game_that_would_no_longer_be_over_is_asked_about(api, url, misfit, status):
    short = {"rounds": [[], *PLAYED[1:]], "reason": "It blocked"}
    assert list(call(api, "put", url + "sheet/", 409, **short)["answers"]) == ["stop", "reopen"]
    fixed = call(api, "put", url + "sheet/", misfit=misfit, **short)
    assert (fixed["status"], fixed["rounds_played"]) == (status, 9)


def test_a_correction_cannot_give_a_round_to_someone_who_had_left(api, owner, table):
    score(owner, table, [1])
    call(api, "post", f"tables/{table.pk}/leave/", seat=4)
    score(owner, table, [1])
    refusal = call(api, "put", f"tables/{table.pk}/sheet/", 400, rounds=[[1], [4]], reason="x")
    assert "Line 2: This round is played without" in refusal["detail"]
