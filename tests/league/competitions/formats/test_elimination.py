import pytest

from league.competitions.models import Competition
from tests.support.api import call, pad_of
from tests.support.tables import at, by_name, champion_at, champion_names, play_all, score, seats


def test_a_tie_goes_to_who_cleared_first_and_then_to_a_play_off(api, owner, start):
    bracket = start(8, format="knockout", advancing=2, preset="tournament")
    first, second = at(bracket, 1, 1), at(bracket, 1, 2)
    score(owner, first, [1], [1], [3, 2], stop=True)
    assert seats(at(bracket, 2, 1)) == [seats(first)[0], seats(first)[2]]
    score(owner, second, [1], stop=True)
    assert call(api, "get", f"tables/{second.pk}/")["level"] == [2, 3, 4]
    final = at(bracket, 2, 1)
    assert "stage 1 table 2" in call(api, "post", f"tables/{final.pk}/rounds/", 400, cleared=[1])["detail"]
    call(api, "post", f"tables/{second.pk}/play-off/", 400, through=[1])
    call(api, "post", f"tables/{second.pk}/play-off/", through=[4])
    assert seats(second)[3] in seats(at(bracket, 2, 1))


def test_somebody_who_does_not_turn_up_loses(api, start):
    bracket = start(4, format="knockout", table_size=2)
    call(api, "post", f"tables/{at(bracket, 1, 1).pk}/leave/", seat=1)
    assert seats(at(bracket, 2, 1)) == ["Dev"]


def test_the_unbeaten_finalist_has_to_lose_twice(owner, start):
    bracket = start(2, format="double_elimination")
    for sitting, winner in [(1, 1), (2, 2), (3, 2)]:
        assert not Competition.objects.get(pk=bracket.pk).is_finished
        score(owner, at(bracket, sitting, 1), [winner])
    bracket.refresh_from_db()
    assert champion_names(bracket) == ["Ada"]


def test_a_correction_carries_forward_into_a_table_not_yet_played(api, owner, start):
    bracket = start(4, format="knockout", table_size=2)
    for number in (1, 2):
        score(owner, at(bracket, 1, number), [1])
    call(api, "put", f"tables/{at(bracket, 1, 1).pk}/sheet/", rounds=[[2]], reason="Misread")
    assert seats(at(bracket, 2, 1)) == ["Dev", "Bao"]


@pytest.mark.parametrize(
    ("played", "final", "status"), [("keep", "Ada", "finished"), ("replay", "Dev", "running")]
)
def test_for_tables_already_played_the_organiser_chooses(api, owner, start, played, final, status):
    bracket = start(4, format="knockout", table_size=2)
    play_all(api, owner, bracket)
    url, change = f"tables/{at(bracket, 1, 1).pk}/sheet/", {"rounds": [[2]], "reason": "Misread"}
    question = call(api, "put", url, 409, **change)
    assert (question["field"], "stage 2 table 1" in question["detail"]) == ("played", True)
    assert at(bracket, 1, 1).rounds.get().cleared == [1]
    assert call(api, "put", url, played=played, **change)["seats"][1]["place"] == 1
    assert (seats(at(bracket, 2, 1))[0], call(api, "get", f"competitions/{bracket.pk}/")["status"]) == (
        final,
        status,
    )


def test_a_slip_that_ends_a_bracket_can_be_taken_back(api, owner, duel):
    final = duel(options={"rounds": 2})
    call(api, "post", f"tables/{final.pk}/leave/", seat=1)
    assert champion_at(final) == "Bao"
    call(api, "put", f"tables/{final.pk}/presence/", seat=1, left_after=None)
    pad = pad_of(api, final)
    for deal in (1, 2):
        call(pad, "post", "pad/rounds/", deal=deal, cleared=[1])
    call(pad, "post", "pad/undo/", deal=2, cleared=[1])
    assert champion_at(final) == "None"
    call(pad, "post", "pad/rounds/", deal=2, cleared=[2])
    for seat, name in [(2, "Bao"), (1, "Ada")]:
        call(api, "post", f"tables/{final.pk}/play-off/", through=[seat])
        assert champion_at(final) == name


def test_a_tie_at_a_table_gives_its_reason(client, owner, start):
    cup = start(2, format="knockout", preset="tournament")
    final = at(cup, 1, 1)
    score(owner, final, [2, 1], [2, 1], [1, 2], stop=True)
    assert by_name(cup)["Ada"].notes == ["Level in their last game, but first to clear in fewer rounds"]
    assert "Ada 1, Bao 2." in " ".join(client.get(final.get_absolute_url()).text.split())
    assert "first to clear in more rounds" in client.get(cup.get_absolute_url() + "rules/").text
