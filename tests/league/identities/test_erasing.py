import pytest

from league.clubs.models import Club, Division, Player
from league.clubs.services import add_players, update_club, update_player
from league.competitions.models import Competition
from league.competitions.nights.drafts import set_draft
from league.competitions.nights.publishing import publish
from league.competitions.scoring.typed_results import write_sheet
from league.competitions.setup.wishes import add_wish
from league.identities.erasing import erase_player
from tests.support.api import call
from tests.support.tables import score


def test_someone_who_has_only_sat_out_can_be_erased(client, owner, night, players):
    set_draft(owner, night, [[players[0].pk, players[1].pk]], [players[2].pk])
    publish(owner, night)
    client.force_login(owner)
    page = client.get(f"/players/{players[2].pk}/edit/").text
    assert ("Erase this player" in page, "Remove this player" in page) == (True, False)


@pytest.mark.parametrize(
    ("reason", "after"),
    [
        ("We will check the paper sheet", "We will check the paper sheet"),
        ("Will says that Ada cleared", "[…] says that Ada cleared"),
        ("will stone saw it", "[…] saw it"),
        ("Wíll's sheet, says stone", "[…]'s sheet, says […]"),
    ],
)
def test_reasons_about_other_games_lose_only_the_name(owner, club, table, reason, after):
    [will] = add_players(owner, club, ["Will Stone"])
    score(owner, table, [1])
    write_sheet(owner, table, [[2]], reason=reason)
    erase_player(owner, will)
    assert club.audit_entries.get(action="sheet corrected").details["reason"] == after


@pytest.mark.parametrize(
    "form",
    [
        "Poppy Thistlewood",
        "Thistlewood, Poppy",
        "THISTLEWOOD Poppy",
        "poppy  thistlewood",
        "Póppy\nThistlewood",
        "Poppy Anne Thistlewood",
        "Poppy T.",
        "Poppy T",
        "Poppy T. (2)",
        "P. Thistlewood",
        "Poppy Bell",
        "Popsicle",
        "Pops",
        "KIN@example.org",
    ],
)
def test_every_form_of_the_name_goes_from_the_clubs_own_words(owner, club, season, form):
    [poppy] = add_players(owner, club, ["Bell, Poppy"])
    update_player(owner, poppy, alias="Pops")
    update_player(owner, poppy, name="Thistlewood, Poppy Anne", alias="Popsicle", email="kin@example.org")
    text = f"Captain: {form} of 4B"
    update_club(owner, club, name=text, description=text, venue=text, notice=text)
    Competition.objects.update(name=text)
    Division.objects.create(club=club, name=text)
    assert erase_player(owner, poppy).leftovers == []
    stored = [*Club.objects.values_list("name", "description", "venue", "notice").get()]
    stored += [Competition.objects.get().name, Division.objects.get().name]
    assert set(stored) == {"Captain: […] of 4B"}
    assert Club.objects.get().sort_key == "captain0of04b"


@pytest.mark.parametrize("order", [None, "family_name_first"])
def test_a_whole_name_goes_in_either_order(owner, club, order):
    update_club(owner, club, name_order=order)
    [poppy] = add_players(owner, club, ["Thistlewood Poppy"])
    update_club(owner, club, notice=f"Poppy Thistlewood's mum, and {poppy}")
    erase_player(owner, poppy)
    assert Club.objects.get().notice == "[…]'s mum, and […]"


@pytest.mark.parametrize(
    ("names", "notice"),
    [
        (["May Hall"], "Parents in the hall may watch"),
        (["Will Green"], "Team Green will play"),
        (["Poppy Thistlewood", "Tom Thistlewood", "Poppy Turner"], "Tom Thistlewood, Poppy Turner"),
        (["王明"], "明天见"),
        (["Ben Jones"], "Write to benjones2016@example.org"),
        (["Анна Орлова"], "Поздравляем Орлову"),
    ],
)
def test_what_may_be_about_something_else_is_left_and_reported(owner, club, names, notice):
    erased, *_ = add_players(owner, club, names)
    update_club(owner, club, notice=notice)
    assert [each.text for each in erase_player(owner, erased).leftovers] == [notice]


@pytest.mark.parametrize(("index", "after"), [(0, "[…] beat Amy S. (2)"), (1, "Amy S. beat […]")])
def test_a_namesake_keeps_their_public_name(owner, club, index, after):
    add_players(owner, club, ["Amy Smith", "Amy Stone"])
    update_club(owner, club, notice="Amy S. beat Amy S. (2)")
    erase_player(owner, club.players.all()[index])
    assert Club.objects.get().notice == after


def test_text_that_has_only_part_of_the_name_is_left_and_shown_to_the_owner(client, api, owner, club):
    may, _, _, other = add_players(owner, club, ["May Hall", "Tom Hall", "Hall, May", "Zed Young"])
    notice = "We meet in the hall, May to July. Ask Tom Hall."
    update_club(owner, club, notice=notice, venue="Zed's house")
    client.force_login(owner)
    page = client.post(f"/players/{may.pk}/erase/", follow=True).text
    assert (Club.objects.get().notice, page.count("Part of the name is still in")) == (notice, 2)
    assert (f"“{notice}”" in page, "“Hall, May”" in page) == (True, True)
    leftovers = call(api, "post", f"players/{other.pk}/erase/")["leftovers"]
    assert leftovers == [{"where": "the club's venue", "text": "Zed's house"}]


def test_a_name_with_no_spaces_around_it_goes_too_and_so_do_wishes(owner, club, season, table, players):
    [child] = add_players(owner, club, ["王小明"])
    add_wish(owner, season, "apart", child, players[0])
    score(owner, table, [1])
    write_sheet(owner, table, [[2]], reason="王小明说第二局记错了")
    erase_player(owner, child)
    stored = str(list(club.audit_entries.values("details")))
    assert [word for word in ("王", "小明", "apart") if word in stored] == []


def test_nobody_inherits_an_erased_players_public_name(owner, club):
    add_players(owner, club, ["Sam Tan", "Sam Toms"])
    first, second = club.players.all()
    erase_player(owner, first)
    update_club(owner, club, name="The Anchor")
    update_player(owner, second, email="kin@example.org")
    assert club.players.get(pk=second.pk).public_name == "Sam T. (2)"


def test_erasing_again_finishes_the_job(owner, club, players):
    Player.objects.filter(pk=players[0].pk).update(is_erased=True)
    erase_player(owner, players[0])
    assert str(club.players.get(pk=players[0].pk)) == "Erased player"


def test_the_name_is_gone_from_the_sqlite_file_and_its_log(new_site):
    site = new_site().start("--workers", "0")
    api = site.api("pat")
    club = api.post("clubs/", name="The Crown")["id"]
    api.post(f"clubs/{club}/roster/", text="\n".join(f"Sam Other{number}" for number in range(300)))
    player = api.post("players/", club=club, name="Perpetua Quillon", email="quillon@example.org")["id"]
    api.post(f"clubs/{club}/roster/", text="\n".join(f"Bo Other{number}" for number in range(300)))

    def stored():
        return b"".join(path.read_bytes() for path in site.folder.rglob("league.sqlite3*")).lower()

    assert b"quillon" in stored()
    api.post(f"players/{player}/erase/")
    assert (b"quillon" in stored(), b"perpetua" in stored()) == (False, False)
