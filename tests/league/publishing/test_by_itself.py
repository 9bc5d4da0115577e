"""With a destination set, a worker keeps the pages up to date."""

from functools import partial

import pytest
from django.utils import timezone

from league.clubs.services import add_players, update_club
from league.clubs.sharing import hand_over
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.nights.closing import close_night
from league.competitions.scoring.typed_results import write_sheet
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import finish_season
from league.core.errors import RefusedError
from league.identities.erasing import erase_player, remove_player
from league.publishing import credentials, sending, services
from league.publishing.changes import hold_after_a_restore, still_to_go
from league.publishing.models import Credentials, Publication
from tests.support.bots import do_all_work
from tests.support.published import files_in
from tests.support.tables import at, score


@pytest.fixture
def folder(owner, club, players, tmp_path):
    owner.is_host = True
    (folder := tmp_path / "results").mkdir()
    services.choose_folder(owner, club, folder, agrees=False)
    do_all_work()
    return folder


@pytest.fixture
def deputy(outsider, club):
    club.organisers.create(user=outsider)
    return outsider


def to_go(club):
    return still_to_go(services.publication_of(club))


def everything_in(folder):
    return b"".join(files_in(folder).values())


def close(owner, sitting):
    for table in sitting.tables.all():
        score(owner, table, [1], stop=True)
    close_night(owner, sitting.night, {})


def test_it_publishes_at_the_close_and_after_a_correction_but_not_during_play(
    owner, club, sitting, table, folder
):
    score(owner, table, [1])
    write_sheet(owner, table, rounds=[[2]], reason="Slip")
    add_players(owner, club, ["Newcomer"])
    assert to_go(club) == []
    close(owner, sitting)
    assert "night closed" in to_go(club)
    do_all_work()
    page = folder / f"tables/{table.pk}.html"
    assert (to_go(club), page.read_text().count("+10")) == ([], 2)
    write_sheet(owner, table, rounds=[[1, 2, 3]], reason="Misread")
    do_all_work()
    assert page.read_text().count("+10") == 3


def test_it_publishes_when_a_bracket_has_its_champion(owner, club, players, folder):
    cup = create_competition(owner, club, name="Cup", format="knockout", table_size=2, options={"rounds": 1})
    enter_players(owner, cup, players[:2])
    start_bracket(owner, cup)
    score(owner, at(cup, 1, 1), [1])
    do_all_work()
    assert "Champion" in (folder / f"competitions/{cup.pk}.html").read_text()


def test_an_erased_or_removed_name_leaves_every_page(owner, club, players, sitting, folder):
    [visitor] = add_players(owner, club, ["Visitor"])
    close(owner, sitting)
    do_all_work()
    assert b"Keiko" in everything_in(folder)
    page = folder / f"players/{visitor.pk}.html"
    assert page.exists()
    erase_player(owner, players[-1])
    remove_player(owner, visitor)
    do_all_work()
    assert (b"Keiko" in everything_in(folder), page.exists()) == (False, False)


def test_a_change_that_comes_while_pages_are_being_made_is_sent_next(
    owner, club, players, folder, monkeypatch
):
    real = sending.published_files

    def erasing_meanwhile(*arguments):
        yield from real(*arguments)
        erase_player(owner, players[-1])

    services.publish_now(owner, club, agrees=False)
    with monkeypatch.context() as patch:
        patch.setattr(sending, "published_files", erasing_meanwhile)
        sending.send(club.publication.pk)
    assert to_go(club) == ["player erased"]


def test_while_the_place_is_away_it_waits_and_the_clubs_page_says_what_for(
    owner, club, sitting, folder, client
):
    away = folder.rename(folder.with_name("away"))
    close(owner, sitting)
    do_all_work()
    assert "Still to be published" not in client.get(club.get_absolute_url()).text
    client.force_login(owner)
    page = client.get(club.get_absolute_url()).text
    assert ("Still to be published:</strong> night closed" in page, "is not there" in page) == (True, True)
    assert not folder.exists()
    away.rename(folder)
    Publication.objects.update(try_at=timezone.now())
    do_all_work()
    assert "Still to be published" not in client.get(club.get_absolute_url()).text


def test_a_club_that_goes_private_publishes_nothing_until_its_owner_says(owner, club, folder, client):
    before = files_in(folder)
    update_club(owner, club, visibility="private", name="Hidden")
    do_all_work()
    assert files_in(folder) == before
    client.force_login(owner)
    assert "Publish it all the same?" in client.post(f"/clubs/{club.pk}/publish/action/").text
    client.post(f"/clubs/{club.pk}/publish/action/", {"agree": "yes"})
    do_all_work()
    assert b"Hidden" in everything_in(folder)


def test_taking_the_pages_down_leaves_only_what_was_not_ours(owner, club, folder):
    (folder / "photo.jpg").touch()
    update_club(owner, club, visibility="private")
    services.take_down(owner, club)
    do_all_work()
    assert ([path.name for path in folder.iterdir()], Publication.objects.count()) == (["photo.jpg"], 0)


def test_a_server_does_not_write_to_the_folder_in_a_laptops_backup(owner, club, folder, settings):
    settings.PRODUCTION = True
    update_club(owner, club, name="Renamed")
    do_all_work()
    assert b"Renamed" not in everything_in(folder)
    assert "cannot publish to a folder" in str(services.publication_of(club).why_it_failed)


def test_someone_who_publishes_by_hand_is_reminded_after_an_erasure(owner, club, players, client):
    client.force_login(owner)
    client.post(f"/clubs/{club.pk}/publish/zip/")
    erase_player(owner, players[0])
    assert (
        "Since the pages were downloaded:</strong> player erased" in client.get(club.get_absolute_url()).text
    )
    client.post(f"/clubs/{club.pk}/publish/zip/")
    assert "Since the pages" not in client.get(club.get_absolute_url()).text


def test_a_brackets_game_is_published_when_it_ends(owner, club, players, folder):
    cup = create_competition(owner, club, name="Cup", format="knockout", table_size=2, options={"rounds": 2})
    enter_players(owner, cup, players[:4])
    start_bracket(owner, cup)
    do_all_work()
    score(owner, at(cup, 1, 1), [1])
    assert to_go(club) == []
    score(owner, at(cup, 1, 1), [1])
    assert to_go(club) == ["round recorded"]


def test_a_correction_in_a_finished_season_does_not_wait_for_its_night_to_close(
    owner, club, sitting, table, folder
):
    for each in sitting.tables.all():
        score(owner, each, [1], stop=True)
    finish_season(owner, sitting.competition)
    do_all_work()
    write_sheet(owner, table, rounds=[[2]], reason="Misread")
    assert "sheet corrected" in to_go(club)


def test_a_club_that_goes_private_and_back_still_publishes_an_erasure(owner, club, players, folder):
    update_club(owner, club, visibility="private")
    do_all_work()
    update_club(owner, club, visibility="unlisted")
    erase_player(owner, players[-1])
    do_all_work()
    assert b"Keiko" not in everything_in(folder)


def test_a_listed_club_that_turns_on_full_names_is_asked_first(owner, club, folder):
    update_club(owner, club, visibility="listed", full_names=True)
    do_all_work()
    assert "Its owner must choose" in str(services.publication_of(club).why_it_failed)


def test_a_deputy_cannot_call_off_a_take_down(owner, deputy, club, folder):
    services.take_down(owner, club)
    with pytest.raises(RefusedError, match="taking the pages down"):
        services.publish_now(deputy, club, agrees=True)


def test_a_new_owner_does_not_get_the_old_owners_password(owner, deputy, club, folder):
    credentials.store(services.publication_of(club), credentials.Login("secret"))
    hand_over(owner, club.organisers.get(user=deputy))
    assert not Credentials.objects.exists()


def test_after_a_restore_it_waits_for_an_organiser(owner, club, folder):
    hold_after_a_restore()
    update_club(owner, club, name="Renamed")
    do_all_work()
    assert (to_go(club)[0], b"Renamed" in everything_in(folder)) == ("backup restored", False)
    services.publish_now(owner, club, agrees=False)
    do_all_work()
    assert b"Renamed" in everything_in(folder)


@pytest.mark.parametrize("old_site_does", [services.take_down, partial(services.publish_now, agrees=False)])
def test_the_site_that_a_club_has_left_leaves_its_pages_alone(owner, club, folder, old_site_does):
    old = services.publication_of(club)
    services.stop_publishing(owner, club)
    services.choose_folder(owner, club, folder, agrees=False)
    do_all_work()
    taken_over = files_in(folder)
    Publication.objects.update(claim=old.claim)
    old_site_does(owner, club)
    do_all_work()
    assert (files_in(folder), "Another site" in str(services.publication_of(club).why_it_failed)) == (
        taken_over,
        True,
    )


def test_an_erasure_says_when_the_name_stays_published(owner, club, players, folder, client):
    client.force_login(owner)
    update_club(owner, club, visibility="private")
    assert "still on the published pages" in client.post(f"/players/{players[0].pk}/erase/", follow=True).text
    services.stop_publishing(owner, club)
    assert "keep the name" in client.post(f"/players/{players[1].pk}/erase/", follow=True).text
