import csv
import io
from zipfile import ZipFile

import pytest
from rest_framework.test import APIClient

from league.arena.models import Chunk
from league.bots.models import Bot, Trial, Version
from league.clubs.models import Club, Player, User
from league.clubs.services import create_club
from league.competitions.brackets.entries import enter_players
from league.competitions.models import Seat, Table
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.standings.competitions import standings
from league.core.errors import RefusedError
from league.identities.leaving import delete_account
from league.keys.tables import key_of
from tests.support import world
from tests.support.api import call
from tests.support.pages import all_pages_open
from tests.support.tables import play_all


@pytest.fixture
def w(db):
    return world.build("listed", "Secret")


@pytest.mark.slow
def test_the_download_has_the_results_and_no_secret(w, client):
    client.force_login(w.owner)
    archive = ZipFile(io.BytesIO(client.get(f"/clubs/{w.club.pk}/download/").getvalue()))
    texts = {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}
    assert len(list(csv.DictReader(io.StringIO(texts["seats.csv"])))) == Seat.objects.count()
    assert all(player.name in texts["players.csv"] for player in w.club.players.all())
    secrets = [
        w.club.share_key,
        w.season.seed,
        w.played.seed,
        w.cup.join_code,
        w.version.bot.secret,
        key_of(w.table),
    ]
    assert [
        secret for secret in (*secrets, w.version.source.strip()) if secret in "".join(texts.values())
    ] == []


@pytest.mark.slow
def test_a_club_is_deleted_whole_and_only_on_purpose(w, api_as):
    create_competition(w.owner, w.club, name="Final", format="knockout", feeds=[Ranks(w.season)])
    pairs = create_competition(w.owner, w.club, name="Pairs", format="knockout", preset="team")
    enter_players(w.owner, pairs, w.players[:4])
    other = create_club(w.owner, name="Another")
    call(api_as(w.owner), "post", f"clubs/{w.club.pk}/delete/", 400, name="Another")
    call(api_as(w.owner), "post", f"clubs/{w.club.pk}/delete/", 204, name=w.club.name)
    assert (list(Club.objects.all()), Player.objects.count(), Table.objects.count()) == ([other], 0, 0)


@pytest.mark.slow
def test_an_owner_hands_over_before_leaving(w, client, api_as):
    with pytest.raises(RefusedError, match="First hand each club over"):
        delete_account(w.owner)
    call(api_as(w.owner), "post", f"organisers/{w.role.pk}/make-owner/")
    call(api_as(w.owner), "patch", f"clubs/{w.club.pk}/", 403, name="Mine")
    w.owner.set_password("three blind mice")
    w.owner.save()
    client.force_login(w.owner)
    assert "not your password" in client.post("/account/delete/", {"password": "wrong"}).text
    assert (
        "Your account is deleted"
        in client.post("/account/delete/", {"password": "three blind mice"}, follow=True).text
    )
    assert [(role.user, role.is_owner) for role in w.club.organisers.all()] == [(w.deputy, True)]
    call(APIClient(headers={"Authorization": f"Bearer {w.tokens['owner']}"}), "get", "versions/", 401)


@pytest.mark.slow
def test_a_deleted_authors_bot_is_forgotten_and_others_results_stay(w, client):
    def results():
        w.played.refresh_from_db()
        return [(row.entry.pk, row.rank, row.wins) for row in standings(w.played)]

    before = results()
    gone = [w.entrant.username, w.version.source.strip(), w.version.bot.secret, w.version.bot.name]
    delete_account(w.entrant)
    stored = str([list(model.objects.values()) for model in (User, Bot, Version, Trial, Chunk)])
    assert ([each for each in gone if repr(each)[1:-1] in stored], results()) == ([], before)
    assert all_pages_open(client, w.owner)
    assert client.get(f"/tables/{w.seat.table_id}/games/1/record.json").status_code == 200


def test_a_finished_bracket_can_be_renamed_and_deleted(api, client, owner, start):
    cup = start(2, format="knockout")
    call(api, "delete", f"competitions/{cup.pk}/", 400)
    play_all(api, owner, cup)
    call(api, "patch", f"competitions/{cup.pk}/", 400, table_size=3)
    client.force_login(owner)
    assert "Shield" in client.post(f"/competitions/{cup.pk}/settings/", {"name": "Shield"}, follow=True).text
    call(api, "delete", f"competitions/{cup.pk}/", 204)
    assert not Table.objects.exists()
