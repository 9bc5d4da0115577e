import base64

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from league.clubs.models import Club, Invitation, User
from league.clubs.services import create_club, update_club
from tests.support.api import call


def test_a_new_club_is_unlisted_and_read_by_a_link_that_can_be_revoked(api, api_as, client, owner):
    club = Club.objects.get(pk=call(api, "post", "clubs/", 201, name="Quiet")["id"])
    link = call(api, "get", f"clubs/{club.pk}/link/")
    assert (club.visibility, client.get(club.get_absolute_url()).status_code) == ("unlisted", 404)
    assert '<meta name="robots" content="noindex' in client.get(link["url"], follow=True).text
    call(api_as(None), "get", f"clubs/{club.pk}/?key={link['key']}")
    link = call(api, "post", f"clubs/{club.pk}/link/")
    assert client.get(club.get_absolute_url()).status_code == 404
    client.get(link["url"])
    update_club(owner, club, visibility="private")
    assert [client.get(url).status_code for url in (link["url"], club.get_absolute_url())] == [404, 404]


def test_an_invitation_makes_one_deputy_of_one_club(api, api_as, client, owner, outsider, club):
    other = create_club(owner, name="Another", visibility="listed")
    link = call(api, "post", f"clubs/{club.pk}/invitations/", 201)
    client.force_login(outsider)
    assert client.post(link["url"]).url == club.get_absolute_url()
    call(api_as(User.objects.create_user("late")), "post", "clubs/accept/", 400, key=link["key"])

    deputy = api_as(outsider)
    call(deputy, "post", "players/", 201, club=club.pk, name="Ada")
    call(deputy, "post", "players/", 403, club=other.pk, name="Ada")
    call(deputy, "patch", f"clubs/{club.pk}/", 403, full_names=True)
    call(deputy, "post", f"clubs/{club.pk}/invitations/", 403)
    role = call(api, "get", f"organisers/?club={club.pk}")["results"][1]["id"]
    call(api, "delete", f"organisers/{role}/", 204)
    call(deputy, "post", "players/", 403, club=club.pk, name="Bao")


def test_an_invitation_expires(api, api_as, outsider, club):
    key = call(api, "post", f"clubs/{club.pk}/invitations/", 201)["key"]
    Invitation.objects.update(expires_at=timezone.now())
    call(api_as(outsider), "post", "clubs/accept/", 400, key=key)


ROSTER = "Name;Email\nSam Lee;\nSam Lee;sam@example.com\nZoë Lee;sam@example.com\n".encode("cp1252")


def test_a_roster_is_previewed_and_uploading_it_again_adds_nobody(client, owner, club):
    client.force_login(owner)
    for new in (3, 0):
        count = club.players.count()
        preview = client.post(
            reverse("add_players", args=[club.pk]), {"file": SimpleUploadedFile("a.csv", ROSTER)}
        )
        assert (preview.context["new"], club.players.count()) == (new, count)
        for _ in range(2):
            client.post(reverse("import_players", args=[club.pk]), {"roster": preview.context["signed"]})
    assert sorted(club.players.values_list("name", flat=True)) == ["Sam Lee", "Sam Lee", "Zoë Lee"]


@pytest.mark.parametrize(
    ("text", "new"), [("sam lee\nSAM LEE\nZoë Lee", []), ("Sam Lee\nSam Lee\nSam Lee", ["Sam Lee"])]
)
def test_the_api_imports_and_matches_by_name(api, club, text, new):
    call(api, "post", f"clubs/{club.pk}/roster/", file=base64.b64encode(ROSTER).decode())
    assert call(api, "post", f"clubs/{club.pk}/roster/", text=text, preview=True)["new"] == new
    call(api, "post", f"clubs/{club.pk}/roster/", 400, text="New Person\n" + "x" * 99)
    assert club.players.count() == 3
