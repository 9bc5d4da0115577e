"""Totals go through the same preview, checks and audit as a sheet."""

from random import Random

import pytest
from django.db import transaction
from django.urls import reverse

from league.competitions.nights.closing import call_last_round, shorten_games
from league.competitions.nights.seat_changes import leave
from league.competitions.scoring.totals_only import clear_totals, write_totals
from league.competitions.scoring.typed_results import write_sheet
from league.competitions.seating.tables import tables_of
from league.competitions.sheets.loading import seats_of, sheet_of
from league.competitions.standings.competitions import standings
from league.core.errors import QuestionError, RefusedError
from tests.support.api import call
from tests.support.pages import words_on
from tests.support.tables import champion_names, outcomes, playing, score, seats, totals


@pytest.fixture
def organiser(client, owner):
    client.force_login(owner)
    return client


def typed(table, *points, **more):
    """Return the totals form as someone who opened it just now would post it."""
    table.refresh_from_db()
    return (
        {f"total_{side}": total for side, total in enumerate(points, 1)} | {"revision": table.revision} | more
    )


def totals_page(table):
    return reverse("write_totals", args=[table.pk])


def test_a_correction_shows_the_old_totals_and_the_new_leader_before_it_is_saved(organiser, owner, table):
    write_totals(owner, table, [40, 27, 0, 0])
    first, second, *_ = seats(table)
    page = words_on(organiser.post(totals_page(table), typed(table, 27, 40, 0, 0)))
    assert "Points 27 was 40 40 was 27" in page
    assert f"Leader: {second} , in place of {first}" in page
    assert totals(table)[0] == (40, 1)

    assert "Give a reason" in organiser.post(totals_page(table), typed(table, 27, 40, 0, 0, save="")).text
    saved = organiser.post(
        totals_page(table), typed(table, 27, 40, 0, 0, save="", reason="Swapped"), follow=True
    )
    assert totals(table)[0] == (27, 2)
    assert f"“Swapped” Was: {first} 40, {second} 27" in words_on(saved)


def test_totals_over_a_finals_sheet_announce_the_new_champion(organiser, api, owner, duel):
    final = duel(preset="trash")
    score(owner, final, [1])
    first, second = seats(final)
    page = words_on(organiser.post(totals_page(final), typed(final, 0, 10)))
    assert f"Champion: {second} , in place of {first}" in page
    assert "The 1 saved round will be removed" in page
    shown = call(api, "post", f"tables/{final.pk}/preview/", totals=[0, 10])
    assert (shown["titles"], shown["places"]) == (
        [{"title": "Champion", "kind": "champion", "was": [first], "now": [second]}],
        [2, 1],
    )
    assert champion_names(final.competition) == [first]


def test_the_second_of_two_organisers_is_told_of_the_first(organiser, api, owner, table):
    write_totals(owner, table, [40, 27, 0, 0])
    opened_earlier = typed(table, 40, 27, 10, 0, save="", reason="Mine")
    write_totals(owner, table, [40, 34, 0, 0], reason="Theirs")
    page = words_on(organiser.post(totals_page(table), opened_earlier))
    assert "changed since you opened it" in page
    assert "27 was 34" in page
    stale = {"totals": [40, 27, 10, 0], "reason": "Mine", "revision": opened_earlier["revision"]}
    call(api, "put", f"tables/{table.pk}/totals/", 409, **stale)
    assert totals(table)[1] == (34, 2)


def test_the_audit_trail_has_both_versions_either_way_round_and_names_the_stage(organiser, owner, club, duel):
    final = duel(options={"rounds": 2})
    first, second = seats(final)
    score(owner, final, [1], [1, 2])
    write_totals(owner, final, [10, 19], reason="The phone was wrong")
    write_sheet(owner, final, [[2], [2]], reason="Found the paper")
    page = words_on(organiser.get(reverse("audit_trail", args=[club.pk])))
    as_totals = f"{first} 10, {second} 19"
    old_sheet = f"{first} 19, {second} 10, from a sheet: deal 1, {first}; deal 2, {first}, then {second}"
    new_sheet = f"{first} 0, {second} 19, from a sheet: deal 1, {second}; deal 2, {second}"
    assert f"Was: {old_sheet} Now: {as_totals}" in page
    assert f"Was: {as_totals} Now: {new_sheet}" in page
    assert "Result corrected with totals · Cup" in page
    assert "Sheet corrected · Cup · Stage 1, table 1" in page


@pytest.mark.parametrize(
    ("settings", "points", "is_short"),
    [
        ({"preset": "classic"}, (54, 52), True),
        ({"preset": "classic"}, (55, 52), False),
        ({"preset": "tournament"}, (10, 0), True),
        ({"preset": "tournament"}, (40, 34), True),
        ({"preset": "tournament"}, (45, 34), False),
        ({"options": {"advance": "everyone", "rounds": 3}}, (10, 9), True),
        ({"options": {"advance": "everyone", "rounds": 3}}, (18, 9), False),
    ],
)
def test_totals_that_fall_short_of_a_whole_game_say_so(organiser, duel, settings, points, is_short):
    table = duel(**settings)
    preview = organiser.post(totals_page(table), typed(table, *points)).text
    assert ("fall short of a whole game" in preview) == is_short
    saved = organiser.post(totals_page(table), typed(table, *points, save=""), follow=True)
    assert (totals(table)[0][0], "Ended early" in saved.text) == (points[0], is_short)


def test_a_leaver_who_is_marked_after_the_totals_must_fit_them_and_is_a_correction(owner, table):
    write_totals(owner, table, [55, 45, 34, 19])
    with pytest.raises(RefusedError, match="2 rounds can give at most 19"):
        leave(owner, table, 1, after_round=2)
    leave(owner, table, 4, after_round=2)
    assert (outcomes(table), table.is_corrected) == (["played", "played", "played", "left"], True)


def test_totals_typed_after_clearing_are_a_correction(organiser, owner, table):
    write_totals(owner, table, [40, 27, 0, 0])
    path = reverse("clear_totals", args=[table.pk])
    assert "will have no result" in organiser.post(path, typed(table)).text
    assert totals(table)[0] == (40, 1)
    page = words_on(organiser.post(path, typed(table, save="", reason="Wrong table"), follow=True))
    assert ("Corrected" in page, "Now: no result" in page, totals(table)[0]) == (True, True, (0, None))
    assert "Totals cleared" in organiser.get(reverse("audit_trail", args=[table.club.pk])).text
    with pytest.raises(RefusedError, match="reason"):
        write_totals(owner, table, [0, 0, 27, 40])
    with pytest.raises(RefusedError, match="reason"):
        write_sheet(owner, table, [[3]] * 10)


def test_a_sheet_is_not_cleared_as_if_it_were_totals(owner, table):
    score(owner, table, [1])
    with pytest.raises(RefusedError, match="no totals to clear"):
        clear_totals(owner, table)


def test_two_who_finish_a_race_are_asked_who_was_first(organiser, api, duel):
    final = duel(preset="classic")
    first, second = seats(final)
    question = call(api, "put", f"tables/{final.pk}/totals/", 409, totals=[55, 55])
    assert (question["field"], question["answers"]) == ("first", {"1": first, "2": second})
    assert "Who cleared it first?" in organiser.post(totals_page(final), typed(final, 55, 55)).text
    organiser.post(totals_page(final), typed(final, 55, 55, first=2, save=""))
    assert (totals(final), champion_names(final.competition)) == ([(55, 2), (55, 1)], [second])


def test_equal_totals_share_a_game_of_fixed_length(owner, table):
    write_totals(owner, table, [55, 55, 0, 0])
    assert totals(table)[:2] == [(55, 1), (55, 1)]


def test_two_cannot_clear_the_one_round_of_trash(owner, start):
    [table] = playing(start(3, format="round_robin", table_size=3, planned_sittings=1))
    with pytest.raises(QuestionError, match="take 2 rounds, and the game had 1"):
        write_totals(owner, table, [10, 10, 0])


def test_a_shortened_game_cannot_give_a_full_games_points(owner, night, table):
    shorten_games(owner, night, 5)
    with pytest.raises(QuestionError, match="their 5 rounds can give at most 40"):
        write_totals(owner, table, [55, 0, 0, 0])


def test_the_form_asks_about_an_odd_total_and_then_saves_it(organiser, table):
    assert (
        "Save the totals as they are" in organiser.post(totals_page(table), typed(table, 42, 27, 0, 0)).text
    )
    saved = organiser.post(totals_page(table), typed(table, 42, 27, 0, 0, odd="keep", save=""), follow=True)
    assert "The totals are saved" in saved.text
    assert "Carry on playing" not in saved.text


def test_a_leaver_from_a_brackets_table_of_totals_is_placed_last(owner, start):
    [table] = playing(start(3, format="round_robin", table_size=3, planned_sittings=1, preset="tournament"))
    leave(owner, table, 1, after_round=6)
    write_totals(owner, table, [45, 27, 10])
    assert (outcomes(table), totals(table)) == (["left", "played", "played"], [(45, 3), (27, 1), (10, 2)])


def test_a_sheet_typed_after_call_last_round_ends_the_game(owner, night, sitting):
    ended, corrected, carried_on = sitting.tables.all()
    score(owner, corrected, [1])
    call_last_round(owner, night)
    write_sheet(owner, ended, [[1], [2], [1]])
    write_sheet(owner, corrected, [[2]], reason="Misheard")
    write_sheet(owner, carried_on, [[1]], misfit="reopen")
    assert [table.status for table in sitting.tables.all()] == ["finished", "playing", "playing"]
    assert totals(ended)[:2] == [(19, 1), (10, 2)]


def rows_of(competition):
    competition.refresh_from_db()
    return [
        (row.entry.name, row.rank, row.score, row.wins, row.tournament_points, row.is_champion, row.notes)
        for row in standings(competition)
    ]


RULES = [
    {"preset": "tournament"},
    {"preset": "classic", "options": {"first_layout": 3}},
    {"preset": "reverse", "options": {"last_layout": 3}},
    {"preset": "trash"},
    {"preset": "tournament", "options": {"rounds": 4, "advance": "everyone", "final_turn": False}},
    {"preset": "tournament", "options": {"rounds": 3, "teams": True}},
]


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.slow
def test_totals_and_the_equivalent_sheet_give_the_same_standings(owner, start, rules):
    bracket = start(
        8, format="round_robin", table_size=4, planned_sittings=3, ranking="league_points", **rules
    )
    draw = Random(str(rules))
    for table in tables_of(bracket):
        if table.rules.rounds == 10 and draw.random() < 0.5:
            leave(owner, table, draw.randint(1, 4), after_round=draw.choice([0, 4, 10]))

    games = {}
    with transaction.atomic():
        for table in tables_of(bracket):
            rounds = [[seat + 1 for seat in row.cleared] for row in random_sheet(table, draw).rows]
            write_sheet(owner, table, rounds)
            sheet = sheet_of(table, seats_of(table))
            points = [None if seat.is_absent else seat.points for seat in seats_of(table)]
            games[table.pk] = (points, sheet.places().index(1) + 1)
        by_sheets = rows_of(bracket)
        transaction.set_rollback(True)

    for table in tables_of(bracket):
        points, winner = games[table.pk]
        write_totals(owner, table, points, first=winner)
    assert rows_of(bracket) == by_sheets
    assert any(is_champion for *_, is_champion, _ in by_sheets)


def random_sheet(table, draw):
    """Return a whole game in which any who are there can clear, with as many as the rules allow in each round."""
    rounds = []
    while not (sheet := sheet_of(table, seats_of(table), rounds)).over:
        there = [side + 1 for side in range(sheet.sides) if sheet.layouts[side]]
        first = draw.randrange(len(there))
        others = there[first + 1 :] + there[:first] if table.rules.final_turn else []
        rounds.append([there[first], *(side for side in others if draw.random() < 0.5)])
    return sheet


def test_a_correction_whose_author_has_gone_names_nobody(organiser, owner, table):
    write_totals(owner, table, [40, 27, 0, 0])
    write_totals(owner, table, [27, 40, 0, 0], reason="Swapped")
    table.club.audit_entries.update(actor=None)
    page = words_on(organiser.get(table.get_absolute_url()))
    assert "Corrected on" in page
    assert "None" not in page
