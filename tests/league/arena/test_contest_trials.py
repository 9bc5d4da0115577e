"""A bot is tried under the rules and table sizes of what it enters."""

import pytest

from league.arena.sweeping import sweep
from league.bots.models import Trial, Version
from league.bots.services import add_version, create_bot
from league.competitions.brackets.entrants import join, open_registration
from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.ladder_closing import close_ladder
from league.competitions.setup.settings import update_competition
from tests.support.api import call
from tests.support.bots import GREEDY, do_all_work, entrant, house
from tests.support.tables import by_name

pytestmark = pytest.mark.slow

NEEDS_THREE_RIVALS = 'def choose(view):\n    view["rivals"][2]\n    return view["moves"][-1]\n'
NEEDS_ONE_RIVAL = 'def choose(view):\n    [rival] = view["rivals"]\n    return view["moves"][-1]\n'
NEEDS_JACKS_WILD = (
    'def choose(view):\n    assert view["rules"]["wild"] == "J"\n    return view["moves"][-1]\n'
)


@pytest.fixture
def contest(owner, club):
    def make(format, table_size=4):
        settings = {"has_bots": True, "preset": "trash", "table_size": table_size, "daily_games": 2000}
        made = create_competition(owner, club, name="Class", format=format, **settings)
        open_registration(owner, made)
        return made

    return make


def status(version):
    do_all_work()
    return Version.objects.get(pk=version.pk).status


def upload_then_enter(user, contest, source):
    version = create_bot(user, "Mine", source=source)
    before = status(version)
    join(user, contest.join_code)
    enter_bots(user, contest, [version])
    return version, before


def test_a_bot_that_needs_three_rivals_plays_in_a_ladder_of_four(owner, outsider, contest):
    ladder = contest("ladder")
    start_bracket(owner, ladder)
    version, before = upload_then_enter(outsider, ladder, NEEDS_THREE_RIVALS)
    assert (before, status(version)) == ("faulty", "working")
    assert by_name(ladder)["Mine v1"].played >= 1000


def test_a_pupil_who_has_joined_is_tried_at_that_contests_table_from_the_first(outsider, contest):
    join(outsider, contest("ladder").join_code)
    assert status(create_bot(outsider, "Mine", source=NEEDS_THREE_RIVALS)) == "working"


def test_a_bot_that_assumes_one_rival_is_faulty_on_every_page(client, api, owner, outsider, contest):
    ladder = contest("ladder")
    start_bracket(owner, ladder)
    version, before = upload_then_enter(outsider, ladder, NEEDS_ONE_RIVAL)
    assert (before, status(version)) == ("working", "faulty")
    assert by_name(ladder)["Mine v1"].notes == ["No working version yet"]
    for user, pages in ((outsider, [version.bot, ladder, version]), (owner, [ladder, version])):
        client.force_login(user)
        for page in pages:
            text = client.get(page.get_absolute_url()).text
            assert ">Faulty<" in text and ">Working<" not in text
    assert "A table of 4, with the rules <code>trash</code>" in text and "too many values to unpack" in text
    reply = call(api, "get", f"versions/{version.pk}/")
    assert (reply["status"], reply["trial"]["faults"][0]["line"]) == ("faulty", 2)


def test_each_contest_goes_by_its_own_tables(client, owner, outsider, contest):
    ladder, duel = contest("ladder"), contest("knockout", table_size=2)
    start_bracket(owner, ladder)
    version, _ = upload_then_enter(outsider, ladder, NEEDS_THREE_RIVALS)
    join(outsider, duel.join_code)
    enter_bots(outsider, duel, [version])
    assert status(version) == "faulty"
    assert by_name(ladder)["Mine v1"].played >= 1000
    client.force_login(owner)
    assert "1 of 1 has a working bot" in client.get(ladder.get_absolute_url()).text
    assert "0 of 1 have a working bot" in client.get(duel.get_absolute_url()).text


def test_a_swiss_tries_only_its_full_table_since_house_bots_fill_the_short_ones(owner, contest):
    swiss = contest("swiss")
    enter_bots(owner, swiss, house("greedy", "greedy", "greedy", "greedy", "greedy", "greedy"))
    _, version = entrant(owner, swiss, "kim", NEEDS_THREE_RIVALS)
    assert status(version) == "working"
    assert [(each["players"], each["passed"]) for each in Trial.objects.get().tables] == [(4, True)]


def test_a_change_of_rules_has_the_entries_tried_again(owner, contest):
    cup = contest("knockout")
    _, version = entrant(owner, cup, "kim", NEEDS_JACKS_WILD)
    sweep()
    assert status(version) == "working"
    update_competition(owner, cup, options={"wild": "K"})
    sweep()
    assert status(version) == "faulty"


def test_a_ladder_finds_an_older_version_that_works_at_its_table(owner, outsider, contest):
    ladder = contest("ladder")
    start_bracket(owner, ladder)
    first = create_bot(outsider, "Mine", source=GREEDY)
    second = add_version(outsider, first.bot, source=NEEDS_ONE_RIVAL)
    do_all_work()
    join(outsider, ladder.join_code)
    enter_bots(outsider, ladder, [second])
    assert status(second) == "faulty"
    assert by_name(ladder)["Mine v1"].played >= 1000


def test_a_bot_that_was_on_a_ladder_before_the_upgrade_keeps_its_place_while_it_is_tried(owner, contest):
    ladder = contest("ladder")
    start_bracket(owner, ladder)
    _, version = entrant(owner, ladder, "kim")
    do_all_work()
    games = by_name(ladder)["kim bot v1"].played
    Trial.objects.update(tables=[])
    update_competition(owner, ladder, name="Renamed")
    assert status(version) == "working"
    assert (Trial.objects.get().tables[0]["players"], by_name(ladder)["kim bot v1"].played) == (4, games)


def test_a_final_at_other_tables_tries_its_qualifiers_and_warns_before_the_start(
    client, owner, club, contest
):
    ladder = contest("ladder")
    start_bracket(owner, ladder)
    entrant(owner, ladder, "kim", NEEDS_THREE_RIVALS)
    entrant(owner, ladder, "lee")
    close_ladder(owner, ladder)
    do_all_work()
    final = create_competition(
        owner, club, name="Final", format="knockout", feeds=[Ranks(ladder)], table_size=3
    )
    sweep()
    do_all_work()
    client.force_login(owner)
    assert 'id="start-warning">Faulty: kim bot v1.<' in client.get(final.get_absolute_url()).text
