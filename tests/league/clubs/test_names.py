import pytest

from league.clubs.names import Name, NameStyle, Order, in_order, lookalike_key
from league.clubs.services import add_players, set_name_orders, update_club, update_player
from league.clubs.short_names import Doubt, shortened
from tests.support.api import call

USUAL = NameStyle(Order.FIRST_NAME_FIRST)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Mary Jane van Dyke", "Mary D."),
        ("Okafor, Ada", "Ada O."),
        ("OKAFOR, ADA", "ADA O."),
        ("van Dyke, Mary", "Mary D."),
        ("Ada Okafor, Jr", "Ada O."),
        ("Zoë 'Évrard'", "Zoë É."),
        ("Ada.Okafor", "Ada O."),
        ("Okafor; Ada", "Ada O."),
        ("Ada Okafor (age 9)", "Ada O."),
        ("Ada Okafor, Year 4", "Ada O."),
        ("Ada Okafor Jr", "Ada O."),
        ("Miss Ada Okafor", "Ada O."),
        ("Ada OKAFOR", "Ada O."),
        ("ANNA WEIß", "ANNA W."),
        ("Sam T", "Sam T."),
        ("ada.okafor@school.example", "ada o."),
    ],
)
def test_a_first_name_and_an_initial(name, shown):
    assert shortened(Name(name), USUAL) == (shown, None)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("WHITFIELD Oscar", "Oscar W."),
        ("WHITFIELD Oscar James", "Oscar W."),
        ("McDONALD Ian", "Ian M."),
        ("VAN DYKE Mary", "Mary D."),
        ("de SOUZA Ana", "Ana S."),
        ("O'NEIL Sam", "Sam O."),
        ("WHITFIELD OSCAR", "W. O."),
        ("LI Wei", "L. W."),
        ("Kim Min-jun", "K. M."),
        ("Nguyễn Văn An", "N. A."),
        ("王小明", "小明"),
        ("王 小明", "小明"),
        ("山田太郎", "太郎"),
        ("김민준", "민준"),
        ("Smith J", "Smith J."),
        ("Ainsworth Jo", "A. J."),
    ],
)
def test_a_name_whose_order_is_in_doubt_is_flagged(name, shown):
    assert shortened(Name(name), USUAL) == (shown, Doubt.ORDER)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Jones Tom H", "Tom J."),
        ("van Dyke Mary", "Mary D."),
        ("Garcia Lopez Maria", "Maria G."),
        ("okafor ada", "ada o."),
        ("Smith John Paul", "John S."),
        ("De La Cruz Ana Maria", "Ana C."),
        ("Nguyen Van An", "An N."),
    ],
)
def test_with_the_family_name_first_no_middle_or_family_name_is_shown(name, shown):
    assert shortened(in_order(name, Order.FAMILY_NAME_FIRST), USUAL).text == shown


@pytest.mark.parametrize(
    ("name", "order"),
    [("Sofía Blanco Rey", Order.FIRST_NAME_FIRST), ("Blanco Rey Sofía Inés", Order.FAMILY_NAME_FIRST)],
)
def test_of_two_family_names_the_first_gives_the_initial(name, order):
    style = NameStyle(order, has_two_family_names=True)
    assert (
        shortened(Name(name), style)
        == shortened(Name(name, "Sofía", "Blanco Rey"), style)
        == ("Sofía B.", None)
    )


def test_a_name_of_one_word_is_whole_unless_it_is_known_to_be_a_family_name():
    assert shortened(Name("Cher"), USUAL) == ("Cher", Doubt.ONE_WORD)
    assert shortened(in_order("Cher", Order.FIRST_NAME_FIRST), USUAL) == ("Cher", None)
    assert shortened(Name("Blenkiron", family="Blenkiron"), USUAL) == ("B.", Doubt.NO_FIRST_NAME)


@pytest.mark.parametrize("other", ["Clint O’Neil", "O'Neil, Clint", "clínt oneil", "ONEIL Clint"])
def test_lookalikes(other):
    assert lookalike_key(other) == lookalike_key("Clint O'Neil") != lookalike_key("Clint Neil")


@pytest.mark.parametrize(
    ("change", "name", "shown"),
    [
        ({"name": "Macallister Ewan"}, "Macallister Ewan", "Ewan M."),
        ({"name": "McAllister Euan"}, "McAllister Euan", "Euan M."),
        ({"name": "Macallister-Bell Ewan"}, "Macallister-Bell Ewan", "Ewan M."),
        ({"name": "Euan Macallister"}, "Euan Macallister", "Euan M."),
        ({"name": "Macallister Lopez, Euan"}, "Macallister Lopez, Euan", "Euan L."),
        ({"name": "Ada Okafor"}, "Ada Okafor", "Ada O."),
        ({"name": "Macallister"}, "Macallister", "M."),
        ({"first_name": "Ewan"}, "Macallister Euan", "Ewan M."),
        ({"email": "kin@example.org"}, "Macallister Euan", "Euan M."),
    ],
)
def test_correcting_a_name_keeps_what_is_known_of_its_order(owner, club, change, name, shown):
    [player] = add_players(owner, club, ["Macallister Euan"])
    set_name_orders(owner, club, {player.pk: Order.FAMILY_NAME_FIRST})
    update_player(owner, player, **change)
    assert (player.name, player.public_name) == (name, shown)


def test_giving_the_missing_first_name(api, club):
    call(api, "post", f"clubs/{club.pk}/roster/", text="Surname,Forename\nBlenkiron,\nHartley,Jo")
    player = call(api, "patch", f"players/{club.players.first().pk}/", first_name="Tom")
    assert (player["name"], player["public_name"]) == ("Tom Blenkiron", "Tom B.")


def test_an_alias_cannot_pass_for_someone_elses_public_name(owner, club):
    add_players(owner, club, ["Sam Tan", "Sam Toms"])
    [other] = add_players(owner, club, ["Ada Okafor"])
    assert update_player(owner, other, alias="Sam T. (2)").public_name == "Sam T. (2) (2)"
    update_club(owner, club, full_names=True)
    assert len({player.public_name for player in club.players.all()}) == 3


def test_one_page_checks_and_corrects_every_public_name(client, owner, club):
    _, player = add_players(owner, club, ["Ada Okafor", "WHITFIELD OSCAR"])
    client.force_login(owner)
    page = client.get(f"/clubs/{club.pk}/names/").text
    assert page.index("WHITFIELD OSCAR") < page.index("may come first") < page.index(">Ada Okafor<")
    page = client.post(
        f"/clubs/{club.pk}/names/", {f"order_{player.pk}": "family_name_first"}, follow=True
    ).text
    assert (club.players.get(pk=player.pk).public_name, "may come first" in page) == ("OSCAR W.", False)


def test_a_walk_in_is_told_what_the_public_sees(client, owner, night):
    client.force_login(owner)
    page = client.post(f"/nights/{night.pk}/attendance/", {"walk_in": "Zed Smith", "add": ""}, follow=True)
    assert "The public sees “Zed S.”" in page.text
