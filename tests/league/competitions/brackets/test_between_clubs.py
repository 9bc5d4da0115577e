"""A final between clubs."""

import datetime as dt

import pytest
from django.core.exceptions import PermissionDenied

from league.clubs import sharing
from league.clubs.models import User
from league.clubs.services import add_players, create_club, update_player
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.nights import drafts, publishing
from league.competitions.nights.schedule import schedule_night
from league.competitions.scoring.totals_only import write_totals
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.between_clubs import invite_clubs, send_players, take_players_back
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.withdrawals import drop_out
from league.competitions.standings.honours import records
from league.core.errors import RefusedError
from league.identities.erasing import erase_player
from league.identities.leaving import delete_club
from league.identities.merging import merge_players
from league.publishing.rendering import published_files
from tests.support.api import call
from tests.support.moving import copy_of, exported, parts_of, what_visitors_read
from tests.support.pages import crawl, words_on
from tests.support.tables import playing, qualifiers, seats, wins

SECRETS = ["Quill", "Marsh", "Thorn", "Secret league"]


@pytest.fixture
def guest(outsider):
    """A private club's season, in which Ivy is first, Oscar second and Zed third."""
    club = create_club(outsider, name="The Anchor", visibility="private", name_order="first_name_first")
    players = add_players(outsider, club, ["Ivy Quill", "Oscar Marsh", "Zed Thorn"])
    season = create_competition(outsider, club, name="Secret league", format="season")
    night = schedule_night(outsider, season, dt.date(2026, 1, 6), dt.time(19))
    drafts.set_draft(outsider, night, [[player.pk for player in players]])
    write_totals(outsider, publishing.publish(outsider, night).tables.get(), [45, 34, 19], odd="keep")
    return season


@pytest.fixture
def final(owner, club):
    final = create_competition(owner, club, name="County final", format="knockout", table_size=2)
    invite_clubs(owner, final, places=2)
    return final


@pytest.fixture
def started(owner, outsider, guest, final):
    send_players(outsider, guest, final.invitation_key)
    start_bracket(owner, final)
    return final


def at_home(guest, name):
    return guest.club.players.get(name__startswith=name)


def names(final):
    return [entry.name for entry in final.entries.all()]


def test_only_a_clubs_owner_can_send_its_players(api, outsider, guest, final):
    deputy = User.objects.create_user("deputy")
    sharing.accept_invitation(deputy, sharing.invite_deputy(outsider, guest.club))
    with pytest.raises(PermissionDenied):
        send_players(deputy, guest, final.invitation_key)
    feeds = [{"competition": guest.pk, "from_rank": 1, "to_rank": 2}]
    assert "no competition" in call(api, "patch", f"competitions/{final.pk}/", 400, feeds=feeds)["detail"]
    guest.club.visibility = "listed"
    guest.club.save()
    assert "must accept" in call(api, "patch", f"competitions/{final.pk}/", 400, feeds=feeds)["detail"]
    assert qualifiers(final) == []


def test_the_host_cannot_widen_what_was_agreed(api, outsider, guest, final):
    send_players(outsider, guest, final.invitation_key)
    assert "must accept" in call(api, "patch", f"competitions/{final.pk}/", 400, qualifiers=3)["detail"]


def test_the_owner_sees_the_names_before_agreeing_and_can_take_them_back(client, outsider, guest, final):
    client.force_login(outsider)
    path = f"/invitations/final/{final.invitation_key}/"
    assert "these would go: Ivy Q. and Oscar M." in words_on(client.post(path, {"source": guest.pk}))
    assert qualifiers(final) == []
    for _ in range(2):
        client.post(path, {"source": guest.pk, "places": 2, "agree": ""})
    assert qualifiers(final) == ["Ivy Q.", "Oscar M."]
    take_players_back(outsider, final.feeds.get())
    assert qualifiers(final) == []


@pytest.mark.slow
def test_the_host_sees_only_public_names(client, api, owner, outsider, club, guest, final):
    def everything_shown():
        pages = [page.getvalue().decode(errors="replace") for page in crawl(client).values()]
        paths = [
            "players/",
            "entries/",
            "competitions/",
            f"competitions/{final.pk}/field/",
            f"clubs/{club.pk}/audit/",
        ]
        published = [file.content.decode() for file in published_files(club) if file.name.endswith(".html")]
        return " ".join(
            [
                *pages,
                *published,
                *(str(call(api, "get", path)) for path in paths),
                str(parts_of(exported(club))),
            ]
        )

    client.force_login(owner)
    send_players(outsider, guest, final.invitation_key)
    call(
        api,
        "put",
        f"competitions/{final.pk}/absent/",
        entries=[guest.entries.get(player=at_home(guest, "Zed")).pk],
    )
    before = everything_shown()
    start_bracket(owner, final)
    after = everything_shown()
    assert "Ivy Q." in before and "Ivy Q. (The Anchor)" in after
    assert [secret for secret in SECRETS if secret in before + after] == []
    assert "Ivy" not in words_on(client.get(f"/clubs/{club.pk}/players/"))


def test_a_visitor_plays_in_that_final_alone(owner, club, started):
    other = create_competition(owner, club, name="Cup", format="knockout")
    visitor = started.entries.first().player
    with pytest.raises(RefusedError, match="not on this club's roster"):
        enter_players(owner, other, [visitor])
    with pytest.raises(RefusedError, match="only their own club"):
        update_player(owner, visitor, alias="Other")


def test_a_reserve_comes_from_the_same_club(owner, club, started, client):
    drop_out(owner, started.entries.first())
    assert names(started) == ["Zed T. (The Anchor)", "Oscar M. (The Anchor)"]
    public = words_on(client.get(started.get_absolute_url()))
    assert "Not everyone who qualified from The Anchor could play" in public
    client.force_login(owner)
    trail = words_on(client.get(f"/clubs/{club.pk}/audit/"))
    assert "Zed T. (The Anchor) took the seat of Ivy Q. (The Anchor)" in trail


def test_the_guest_clubs_page_leads_to_the_final_once_it_starts(owner, outsider, guest, final, client):
    send_players(outsider, guest, final.invitation_key)
    client.force_login(outsider)
    before = client.get(guest.get_absolute_url())
    start_bracket(owner, final)
    after = client.get(guest.get_absolute_url(), headers={"If-None-Match": before["ETag"]})
    assert "Do not send them" in before.text
    assert f'<a href="{final.get_absolute_url()}">County final</a>' in after.text


def test_a_visitor_holds_none_of_the_hosts_records(owner, club, started):
    [table] = playing(started)
    wins(owner, table, seats(table)[0])
    assert records(club) == []


def test_an_alias_a_merge_and_an_erasure_at_home_reach_the_final(outsider, owner, club, guest, started):
    [table] = playing(started)
    wins(owner, table, seats(table)[0])
    [twin] = add_players(outsider, guest.club, ["Oz Marsh"])
    merge_players(outsider, twin, at_home(guest, "Oscar"))
    update_player(outsider, at_home(guest, "Ivy"), alias="Sparrow")
    assert names(started) == ["Sparrow (The Anchor)", "Oz M. (The Anchor)"]
    erase_player(outsider, at_home(guest, "Ivy"))
    assert names(started) == ["Erased player", "Oz M. (The Anchor)"]
    stored = str(parts_of(exported(club)))
    assert "Ivy" not in stored and "Sparrow" not in stored


def test_deleting_a_club_erases_its_players_from_the_final(outsider, owner, guest, started):
    [table] = playing(started)
    wins(owner, table, seats(table)[0])
    delete_club(outsider, guest.club, "The Anchor")
    assert sorted(names(started)) == ["Erased player", "Erased player (2)"]


def test_the_hosts_club_moves_with_its_visitors(owner, club, started):
    assert what_visitors_read(copy_of(club, owner)) == what_visitors_read(club)


def test_missing_results_at_home_are_not_described_to_the_host(owner, outsider, guest, final):
    send_players(outsider, guest, final.invitation_key)
    publishing.publish(outsider, guest.nights.get())
    with pytest.raises(RefusedError, match=r"^The Anchor has results still to come"):
        start_bracket(owner, final)


def test_deleting_a_club_before_its_players_have_played_brings_in_no_reserve(outsider, guest, started):
    delete_club(outsider, guest.club, "The Anchor")
    assert not started.club.players.filter(is_erased=False).exists()


def test_marking_visitors_absent_brings_out_no_more_names_than_were_agreed(api, outsider, guest, final):
    more = add_players(outsider, guest.club, [f"Player{letter} Lee" for letter in "abcde"])
    adjust(outsider, guest, "brought_forward", "Autumn", {player.pk: 1 for player in more})
    send_players(outsider, guest, final.invitation_key)

    def named():
        [places] = call(api, "get", f"competitions/{final.pk}/field/")["places"]
        return [row["entries"][0] for row in places["qualifiers"] + places["reserves"]]

    agreed = named()
    assert len(agreed) == 6
    call(api, "put", f"competitions/{final.pk}/absent/", entries=agreed)
    assert named() == []


def test_a_visitor_is_not_fed_into_the_hosts_other_brackets(owner, club, started):
    [table] = playing(started)
    wins(owner, table, seats(table)[0])
    assert (
        qualifiers(create_competition(owner, club, name="Next", format="knockout", feeds=[Ranks(started)]))
        == []
    )
