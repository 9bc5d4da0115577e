"""Brackets, fields and ladders in Spanish and French."""

import datetime as dt
import re

import pytest

from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.models.bot_play import Ladder
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.withdrawals import drop_out
from tests.support.bots import house, work_a_little
from tests.support.pages import words_on


@pytest.fixture
def read(client, owner):
    client.force_login(owner)
    return lambda row, language: client.get(row.get_absolute_url(), headers={"Accept-Language": language})


def test_the_parts_and_stages_of_a_bracket_are_named_in_the_readers_language(read, duel):
    knockout = duel(8).competition
    assert "Quarts de finale Demi-finales Finale" in words_on(read(knockout, "fr"))
    double = words_on(read(duel(4, format="double_elimination").competition, "es"))
    assert "Cuadro principal" in double
    assert "Repesca" in double


@pytest.mark.parametrize(
    ("language", "label"), [("en-gb", "Left out: withdrawn"), ("es", "Fuera: se retiró")]
)
def test_a_field_says_why_someone_is_left_out_and_no_note_repeats_it(
    read, owner, club, duel, language, label
):
    league = duel(4, format="round_robin").competition
    drop_out(owner, league.entries.first())
    final = create_competition(owner, club, name="Final", format="knockout", feeds=[Ranks(league)])
    page = read(final, language)
    assert label in words_on(page)
    [(_, shown)] = page.context["field"]
    [barred] = [each for each, _ in shown if each.bar]
    assert barred.bar == "withdrawn"
    assert len(barred.notes) == 1  # that they never came


def test_a_ladders_figures_have_a_decimal_comma_and_its_bars_do_not(read, owner, club):
    ladder = create_competition(owner, club, name="Class", format="ladder", has_bots=True, preset="trash")
    enter_bots(owner, ladder, house("greedy"))
    start_bracket(owner, ladder)
    while not Ladder.objects.get().ratings:
        work_a_little()
    shares = {str(entry.pk): 0.505 for entry in ladder.entries.all()}
    monday = dt.datetime(2026, 1, 5, 9, tzinfo=dt.UTC)
    history = [{"at": (monday + dt.timedelta(days=day)).isoformat(), "shares": shares} for day in range(4)]
    Ladder.objects.update(history=history)
    page = read(ladder, "fr").text
    assert re.search(r"<strong>\d+,\d\xa0%</strong>", page)
    assert ">mar. 09:00<" in page
    bars = "".join(re.findall(r'<svg class="interval".*?>(.*?)</svg>', page, re.DOTALL))
    assert 'x1="62.5%"' in bars
    assert "," not in bars
