from league.competitions.nights.closing import shorten_games
from league.competitions.standings.competitions import standings
from tests.support.api import call
from tests.support.tables import score, totals


def test_closing_lists_the_open_tables_and_scores_or_voids_each(api, owner, season, night, sitting):
    done, scored, voided = sitting.tables.all()
    score(owner, done, [1], stop=True)
    score(owner, scored, [2])
    score(owner, voided, [3], [3])
    url = f"nights/{night.pk}/close/"
    assert "game 1 table 2, game 1 table 3" in call(api, "post", url, 400)["detail"]
    call(api, "post", url, score=[scored.pk], void=[voided.pk])
    assert (totals(scored)[1], totals(voided), voided.rounds.count()) == ((10, 1), [(0, None)] * 3, 2)
    assert sum(row.tournament_points for row in standings(season)) == 20
    assert "closed" in call(api, "post", f"tables/{scored.pk}/resume/", 400)["detail"]


def test_a_stopped_game_that_carries_on_still_ends_with_the_shortened_night(api, owner, night, table):
    shorten_games(owner, night, 2)
    score(owner, table, [1], stop=True)
    call(api, "post", f"tables/{table.pk}/resume/")
    table.refresh_from_db()
    assert (table.is_playing, table.planned_rounds) == (True, 2)

    score(owner, table, [1])
    call(api, "post", f"tables/{table.pk}/resume/")
    table.refresh_from_db()
    assert (table.is_playing, table.planned_rounds) == (True, 10)


def test_a_sheet_left_for_later_is_typed_in_after_closing(api, client, owner, season, night, sitting, table):
    client.force_login(owner)
    assert client.get(f"/nights/{night.pk}/close/").context["form"][f"table_{table.pk}"].value() == "later"
    client.post(f"/nights/{night.pk}/close/", {f"table_{each.pk}": "later" for each in sitting.tables.all()})
    assert "Type in the sheet of game 1, table 1" in client.get(night.get_absolute_url()).text
    assert "Playing now" not in client.get(season.get_absolute_url()).text
    assert "no sheet yet" in call(api, "post", f"competitions/{season.pk}/finish/", 400)["detail"]
    url = f"tables/{table.pk}/sheet/"
    assert list(call(api, "put", url, 409, rounds=[[1]])["answers"]) == ["stop", "reopen"]
    assert call(api, "put", url, rounds=[[1]], misfit="reopen")["status"] == "on_paper"
    assert call(api, "put", url, rounds=[[1]] * 10)["status"] == "finished"


def test_the_sheet_of_a_void_game_can_count_it_again_after_closing(api, night, sitting, table):
    call(api, "post", f"nights/{night.pk}/close/", void=[each.pk for each in sitting.tables.all()])
    url = f"tables/{table.pk}/sheet/"
    assert call(api, "put", url, 409, rounds=[[1]] * 10)["field"] == "void"
    assert call(api, "put", url, rounds=[[1]] * 10, void="count")["seats"][0]["place"] == 1


def test_a_shortened_game_can_keep_the_rounds_that_it_played_on(api, night, sitting, table):
    call(api, "post", f"nights/{night.pk}/shorten/", last_round=2)
    call(api, "post", f"nights/{night.pk}/close/", later=[each.pk for each in sitting.tables.all()])
    url = f"tables/{table.pk}/sheet/"
    assert list(call(api, "put", url, 409, rounds=[[1]] * 4)["answers"]) == ["drop", "extend"]
    saved = call(api, "put", url, rounds=[[1]] * 4, misfit="extend")
    assert (saved["status"], saved["rounds_played"]) == ("finished", 4)


def test_a_conflict_can_be_settled_after_closing(api, client, owner, night, sitting, table):
    score(owner, table, [1])
    call(api, "post", f"tables/{table.pk}/rounds/", 409, deal=1, cleared=[2])
    call(api, "post", f"nights/{night.pk}/close/", score=[each.pk for each in sitting.tables.all()])
    client.force_login(owner)
    assert f"/tables/{table.pk}/settle/" in client.get(table.get_absolute_url()).text
    client.post(f"/tables/{table.pk}/settle/", {"conflict": table.conflicts.get().pk, "keep_saved": "false"})
    assert (totals(table)[1], table.conflicts.count()) == ((10, 1), 0)
