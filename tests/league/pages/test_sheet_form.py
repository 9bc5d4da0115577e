"""Typing in a sheet as the paper has it."""

import pytest

from league.competitions.nights import publishing
from league.competitions.nights.closing import call_last_round, shorten_games
from league.competitions.setup.settings import update_competition
from league.competitions.sheets.loading import rounds_of
from tests.support.tables import at, playing, score, seats


@pytest.fixture
def post(client, owner):
    """Posts the form as it was opened, with lines such as "21.." under the seats. A line of "x" is blocked."""
    client.force_login(owner)

    def open_form(table):
        table.refresh_from_db()
        ids = list(table.seats.values_list("pk", flat=True))
        fixed = {"revision": table.revision, "line_count": 12}

        def post(*lines, **fields):
            marks = {f"blocked_{number}": "on" for number, line in enumerate(lines, 1) if "x" in line}
            for number, line in enumerate(lines, 1):
                marks |= {
                    f"cell_{number}_{pk}": mark
                    for pk, mark in zip(ids, line, strict=False)
                    if mark not in ".x"
                }
            return client.post(f"/tables/{table.pk}/sheet/", fixed | marks | fields)

        return post

    return open_form


def test_the_numbers_are_the_order_of_clearing_under_each_player(post, table):
    post(table)("..12", "x", "2..1", save="")
    assert rounds_of(table) == [[3, 4], [], [4, 1]]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["11.."], "Line 1 has 1 and 1."),
        (["1...", ".2.."], "Line 2 has 2."),
        (["....", "1..."], "Line 1 is empty"),
        (["1x"], "Line 1 is ticked as blocked"),
        (["132."], "Line 1: Final turns go clockwise"),
    ],
)
def test_a_bad_line_is_named_and_what_was_typed_is_kept(post, table, lines, cause):
    page = post(table)(*lines, save="").text
    assert (cause in page, 'value="1"' in page, rounds_of(table)) == (True, True, [])


def test_calls_from_the_organiser_do_not_spoil_a_sheet_being_typed(post, owner, night, table):
    send = post(table)
    call_last_round(owner, night)
    shorten_games(owner, night, 5)
    send("1...", save="")
    assert rounds_of(table) == [[1]]


def test_a_sheet_that_a_pad_overtook_is_kept_and_previewed_again(post, owner, table):
    send = post(table)
    score(owner, table, [2])
    shown = send("1...", save="", reason="From the paper")
    assert ("have changed since" in shown.text, rounds_of(table)) == (True, [[2]])
    send("1...", save="", reason="From the paper", revision=shown.context["revision"])
    assert rounds_of(table) == [[1]]


def test_an_unchanged_line_keeps_which_partner_finished(post, owner, season, night):
    update_competition(owner, season, preset="team")
    table = publishing.publish(owner, night).tables.first()
    score(owner, table, [3])
    post(table)("1.", ".1", save="")
    assert rounds_of(table) == [[3], [2]]


def test_a_swiss_correction_previews_its_new_tables(post, owner, start):
    swiss = start(4, format="swiss", table_size=2)
    first, second = playing(swiss)
    for table in (first, second):
        score(owner, table, [1])
    [top, _] = post(first)(".1").context["preview"].reseated
    assert (top.sitting, set(top.names)) == (2, {seats(first)[1], seats(second)[0]})


def test_a_knockouts_preview_has_no_score_column(post, start):
    page = post(at(start(2, format="knockout"), 1, 1))(".1").text
    assert ('id="moves"' in page, ">Score<" in page) == (True, False)
