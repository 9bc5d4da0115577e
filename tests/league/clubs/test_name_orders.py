"""Which part of a whole name is the first name: asked once for a club, and again when a list seems to differ."""

import pytest

from league.clubs.models import Club, Player
from league.clubs.services import add_players, create_club, update_club, update_player
from league.clubs.sharing import accept_invitation, invite_deputy
from tests.league.clubs.test_importing import Preview
from tests.support.api import call

REGISTER = "Pupil,Class\nAinsworth Jo,4B\nDunmore Amy Rose,4B\nZhang Wei,4B"
SHOWN = ["Amy D.", "Jo A.", "Wei Z."]


@pytest.fixture
def club(owner):
    return create_club(owner, name="Year 4", visibility="listed")


@pytest.fixture
def preview(client, owner, club):
    client.force_login(owner)
    return lambda text: Preview(client, club, text)


def public_names(club):
    return [player.public_name for player in club.players.all()]


def order_of(club):
    return Club.objects.get(pk=club.pk).name_order


def test_whole_names_are_initials_until_the_club_gives_its_order(api, api_as, club):
    reply = call(api, "post", f"clubs/{club.pk}/roster/", text=REGISTER)
    assert [row["public_name"] for row in reply["rows"]] == ["A. J.", "D. R.", "Z. W."]
    assert call(api, "post", "players/", 201, club=club.pk, name="Bell Tom")["public_name"] == "B. T."
    assert call(api, "get", f"clubs/{club.pk}/")["name_order"] is None
    call(api, "patch", f"clubs/{club.pk}/", name_order="family_name_first")
    seen = [player["name"] for player in call(api_as(None), "get", "players/")["results"]]
    assert seen == ["Amy D.", "Jo A.", "Tom B.", "Wei Z."]
    call(api, "patch", f"clubs/{club.pk}/", 400, name_order="")


def test_the_first_import_asks_with_nothing_preselected_and_one_answer_settles_it(preview, club):
    form = preview(REGISTER)
    assert "Which is the first name in “Ainsworth Jo”?" in form.page.text
    assert form.page.context["choices"]["order"].value() is None
    assert [row.shown for row in form.page.context["rows"]] == ["A. J.", "D. R.", "Z. W."]
    assert form.post(order="family_name_first") == 302
    assert (public_names(club), order_of(club)) == (SHOWN, "family_name_first")
    assert preview("Okafor Ada").page.context["choices"]["order"].value() == "family_name_first"


def test_an_answer_that_is_not_followed_by_an_import_is_not_kept(preview, club):
    preview(REGISTER).post(order="family_name_first", update="")
    assert order_of(club) is None


def test_a_wrong_answer_can_be_put_right(preview, client, club):
    preview("Zhang Wei\nOkonkwo Chidi").post(order="first_name_first")
    client.post(f"/clubs/{club.pk}/names/order/", {"name_order": "family_name_first"})
    assert public_names(club) == ["Chidi O.", "Wei Z."]


@pytest.mark.parametrize(
    ("order", "text"),
    [
        ("first_name_first", REGISTER),
        ("first_name_first", "Abara Chidi\nBello Ngozi\nEze Kelechi\nOkonkwo Adaeze"),
        ("first_name_first", "ABARA Chidi\nEZE Kelechi"),
        ("first_name_first", "Yeo Xanthe\nEze Kelechi"),  # the first is on the roster, the other way round
        ("family_name_first", "Amy Dunmore\nWei Zhang"),
    ],
)
def test_a_list_with_a_sign_of_the_other_order_is_asked_about(preview, api, owner, club, order, text):
    update_club(owner, club, name_order=order)
    add_players(owner, club, ["Xanthe Yeo"])
    form = preview(text)
    assert form.page.context["choices"]["order"].value() is None
    assert all(len(row.shown) == len("A. B.") for row in form.page.context["rows"])
    assert form.post() == 200
    assert call(api, "post", f"clubs/{club.pk}/roster/", 409, text=text)["field"] == "family_name_first"
    assert club.players.count() == 1


def test_a_list_in_the_other_order_leaves_the_club_and_its_names_alone(preview, owner, club):
    update_club(owner, club, name_order="first_name_first")
    add_players(owner, club, ["Xanthe Yeo"])
    assert preview(REGISTER).post(order="family_name_first") == 302
    assert (public_names(club), order_of(club)) == ([*SHOWN, "Xanthe Y."], "first_name_first")


def test_a_list_sorted_by_ordinary_first_names_is_not_asked_about(api, owner, club):
    update_club(owner, club, name_order="first_name_first")
    call(api, "post", f"clubs/{club.pk}/roster/", text="Ada Okafor\nBao Nguyen\nCarys Bevan\nDev Malhotra")
    assert public_names(club) == ["Ada O.", "Bao N.", "Carys B.", "Dev M."]


def test_a_name_typed_the_other_way_round_shows_only_initials(owner, club):
    update_club(owner, club, name_order="family_name_first")
    [walk_in] = add_players(owner, club, ["Ada Okafor"])
    assert walk_in.public_name == "A. O."


@pytest.mark.parametrize("family_name_first", [False, True])
def test_a_lists_order_does_not_apply_to_names_in_east_asian_scripts(api, club, family_name_first):
    text = "张伟\n山田 太郎\n김민준"
    reply = call(api, "post", f"clubs/{club.pk}/roster/", text=text, family_name_first=family_name_first)
    assert [row["public_name"] for row in reply["rows"]] == ["伟", "太郎", "민준"]


def test_a_second_word_that_may_be_a_family_name_is_flagged(api, club):
    text = "Surname Forename\nBaker Smith Tom\nGarcia Martin Lucia\nDunmore Amy Rose"
    reply = call(api, "post", f"clubs/{club.pk}/roster/", text=text)
    assert [bool(row["doubt"]) for row in reply["rows"]] == [True, True, False]


def test_a_corrected_name_keeps_its_own_order(owner, club):
    update_club(owner, club, name_order="family_name_first")
    [player] = add_players(owner, club, ["Okonkwo Chidi"])
    assert update_player(owner, player, name="Chidi Okonkwo").public_name == "Chidi O."
    assert update_player(owner, player, name="Chidie Okonkwo").public_name == "Chidie O."


def test_a_club_can_have_two_family_names(preview, club):
    form = preview("Nombre\nSofía García López\nMaría José Pérez Gómez\nAna de la Cruz Ruiz\nLuis Paz")
    assert form.post(order="first_name_first", two_family_names="on") == 200
    assert form.post() == 302
    assert public_names(club) == ["Ana C.", "Luis P.", "María P.", "Sofía G."]


@pytest.mark.parametrize(
    ("answer", "shown"), [("first_name_first", "Zhang W."), ("family_name_first", "Wei Z.")]
)
def test_an_upgraded_club_keeps_its_names_and_is_asked_once(client, owner, outsider, club, answer, shown):
    add_players(owner, club, ["Zhang Wei"])
    Player.objects.update(public_name="Zhang W.", kept_short_name="Zhang W.")
    assert "Which is the first name" not in client.get(club.get_absolute_url()).text
    accept_invitation(outsider, invite_deputy(owner, club))
    client.force_login(outsider)
    # An answer about another list says nothing of the names that the club has.
    Preview(client, club, "Ada Okafor").post(order="first_name_first")
    assert "Which is the first name in “Zhang Wei”?" in client.get(club.get_absolute_url()).text
    page = client.post(
        f"/clubs/{club.pk}/names/order/", {"name_order": answer, "back": club.get_absolute_url()}, follow=True
    )
    assert (public_names(club), "Which is the first name" in page.text) == (["Ada O.", shown], False)
