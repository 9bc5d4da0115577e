import pytest

from league.clubs.models import FormerName
from league.clubs.services import add_players, update_player
from league.identities.erasing import erase_player, remove_player
from league.identities.merging import merge_players
from tests.support.api import call


@pytest.fixture
def send(api, club):
    return lambda text, **body: call(api, "post", f"clubs/{club.pk}/roster/", text=text, **body)


def likenesses(reply):
    return [row["likeness"] for row in reply["rows"]]


def test_a_row_that_looks_like_someone_here_is_flagged(send, club):
    send("Name,Email\nSam O'Neil\nClint Eastwood\nÉmile Roux\nAnn Lee,ann@example.org\nJosé Paz")
    again = 'Name,Email\nSam O’Neil\n"Eastwood, Clint"\némile roux\nAnn Lee,lee@example.org\nJose Paz\nBo Park\nBo Park'
    reply = send(again, preview=True)
    assert likenesses(reply) == [
        "already_here",
        "lookalike",
        "already_here",
        "other_email",
        "lookalike",
        "new",
        "namesake",
    ]
    assert send(again, skip=[3])["new"] == ["Jose Paz", "Bo Park", "Bo Park"]
    assert (club.players.count(), club.players.get(name="Ann Lee").email) == (8, "ann@example.org")


@pytest.mark.parametrize("second", ["Samuel Tan", "Sam Tan"])
def test_importing_again_does_not_undo_a_merge(send, owner, club, second):
    text = f"Sam Tan\n{second}"
    send(text)
    keep, duplicate = club.players.order_by("pk")
    merge_players(owner, keep, duplicate)
    assert (send(text)["new"], club.players.count()) == ([], 1)
    erase_player(owner, keep)
    assert not FormerName.objects.exists()


def test_a_renamed_player_is_found_by_the_old_list(send, owner, club):
    send("Sam Tan")
    player = update_player(owner, club.players.get(), name="Samira Tan-Bell")
    assert (send("Sam Tan")["new"], send("Samira Tan-Bell")["new"]) == ([], [])
    update_player(owner, player, name="Sam Tan")
    assert likenesses(send("Sam Tan\nSam Tan")) == ["already_here", "namesake"]
    erase_player(owner, player)
    assert not FormerName.objects.exists()


def test_a_pupil_is_found_by_their_legal_name_and_by_the_one_they_prefer(send):
    legal = "Surname,Forename\nHolloway,Benjamin\nIqbal,Sanaa"
    preferred = "Surname,Forename,Preferred name\nHolloway,Benjamin,Ben\nIqbal,Sanaa,Sana"
    send("Surname,Forename\nHolloway,Benjamin")
    assert (send(preferred)["new"], send(legal)["new"]) == (["Sana Iqbal"], [])


def test_a_former_player_is_offered_back(send, owner, club):
    send("Ann Lee")
    update_player(owner, club.players.get(), is_active=False)
    assert (likenesses(send("Ann Lee")), club.players.get().is_active) == (["former"], False)
    send("Ann Lee", add=[1])
    assert club.players.get().is_active


class Preview:
    """The preview's form, as a browser would send it."""

    def __init__(self, client, club, text):
        self.client = client
        self.url = f"/clubs/{club.pk}/players/import/"
        self.page = client.post(f"/clubs/{club.pk}/players/add/", {"names": text})

    def post(self, **changes):
        context = self.page.context
        rows = context["rows"]
        data = {field.name: field.value() for field in context["choices"] if field.value()} | {
            "roster": context["signed"],
            "usual": [row.match.person.row for row in rows if row.match.is_added_unless_told],
            "add": [row.match.person.row for row in rows if row.is_ticked],
        }
        data |= {f"order_{row.match.person.row}": row.order for row in rows if row.order}
        answer = self.client.post(self.url, data | changes)
        if answer.status_code == 200:
            self.page = answer
        return answer.status_code


@pytest.fixture
def preview(client, owner, club):
    client.force_login(owner)
    return lambda text: Preview(client, club, text)


def test_a_changed_choice_is_shown_before_anyone_is_added(preview, club):
    form = preview("Nome,Sobrenome\nAna,Silva\nAna,Costa")
    assert (form.post(column_0="first_name", column_1="family_name"), club.players.count()) == (200, 0)
    assert "Ana S." in form.page.text
    assert form.post() == 302
    assert [player.name_parts for player in club.roster] == [
        ("Ana Costa", "Ana", "Costa"),
        ("Ana Silva", "Ana", "Silva"),
    ]


def test_a_row_can_be_flipped_or_unticked(preview, club):
    preview("Red Lion\nMacallister Euan\nAda Okonkwo").post(add=[2, 3], order_2="family_name_first")
    assert [player.public_name for player in club.players.all()] == ["Ada O.", "Euan M."]


def test_choices_outlast_other_choices_and_a_changed_roster(preview, owner, club):
    form = preview("Nazwisko,Imię\nKowalski,Jan\nOla,Nowak\nZając,Ewa")
    form.post(column_0="family_name", column_1="first_name")
    form.post(header_row=1, add=[1, 2, 3], order_3="family_name_first")
    add_players(owner, club, ["Zed"])
    assert form.post() == 200
    assert form.post() == 302
    assert [player.public_name for player in club.players.all()] == ["Jan K.", "Ola N.", "Zed"]


def test_of_several_columns_of_single_words_none_is_preselected(preview):
    form = preview("Nazwisko,Imię\nKowalski,Jan")
    form.post(header_row=1)
    assert form.page.context["rows"] == []


def test_typed_names_with_commas_are_offered_as_one_person_each(preview):
    page = preview("Ada Okafor\nTaylor, Sam\nThomas, Sam").page
    assert sorted(row.shown for row in page.context["rows"]) == ["Ada O.", "Sam T.", "Sam T. (2)"]
    assert "could be one person or several" in page.text


def test_what_lies_outside_the_list_is_offered_unticked(preview, send, club):
    text = "Name,Points\nUna Pellew,14\nRafe Dunmore,10\n\nKitty,60\nRaffle Fund,10\nUna Pellew,1"
    form = preview(text)
    assert [row.is_ticked for row in form.page.context["rows"]] == [True, True, False, False, False]
    assert send(text, add=[5], preview=True)["new"] == ["Una Pellew", "Rafe Dunmore", "Kitty"]
    form.post(add=[2, 3, 5])
    assert [player.name for player in club.roster] == ["Kitty", "Rafe Dunmore", "Una Pellew"]


def test_a_changed_email_does_not_tick_a_child_as_a_second_person(preview, send):
    send("Ann Lee,old@example.org")
    [row] = preview("Ann Lee,new@example.org").page.context["rows"]
    assert (row.is_ticked, row.needs_a_look) == (False, True)


@pytest.mark.parametrize("forget", [erase_player, remove_player])
def test_after_an_erasure_the_new_names_are_to_be_checked(preview, send, owner, club, forget):
    others = "Ann Lee\nBo Park\nCy Young\nDi Fox"
    the_list = f"{others}\nPoppy Thistlewood"

    def is_asked(text):
        return "has been erased" in preview(text).page.text

    assert not is_asked(the_list)
    send(the_list)
    forget(owner, club.players.get(name="Poppy Thistlewood"))
    assert "has been erased" in send(the_list, preview=True)["notes"][-2]
    assert [row.needs_a_look for row in preview(the_list).page.context["rows"]] == [False] * 4 + [True]
    # Neither another list nor unticking her has taken her off the school's list.
    send("Eve Late")
    send("\n".join(f"Sam Other{number}" for number in range(20)))
    preview(the_list).post(add=[])
    assert is_asked(the_list)
    send(others)
    assert not is_asked("Zed New")


def test_a_second_tap_adds_no_second_namesake(preview, owner, club):
    add_players(owner, club, ["Ann Lee"])
    form = preview("Ann Lee")
    assert [form.post(add=[1]) for _ in range(2)] == [302, 200]
    assert club.players.count() == 2


def test_an_unreadable_row_does_not_stop_the_preview(preview, club):
    form = preview("Name,Email\nAnn Lee,ann@example\nBo Park,")
    assert "Row 2: cannot read an email" in form.page.text
    form.post()
    assert [player.name for player in club.players.all()] == ["Bo Park"]


def test_the_likely_column_is_preselected_when_the_named_one_is_empty(preview):
    form = preview("identifier,github_username,name\nAnn Lee,annl,\nBao Tran,,")
    assert [row.shown for row in form.page.context["rows"]] == ["Ann L.", "Bao T."]


@pytest.mark.slow
def test_an_import_takes_the_same_few_queries_however_long_it_is(send, django_assert_max_num_queries):
    with django_assert_max_num_queries(30):
        send("\n".join(f"Sam Tan{number}" for number in range(2000)))
